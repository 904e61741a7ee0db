"""What a path names for import: one file, the files of a folder, or the rows of an index."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from datetime import date
from pathlib import Path

from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.urls import is_web_url
from orbench_etl.inputs.csv_file import CsvRow, read_csv
from orbench_etl.inputs.text import decode

_HEADER_BYTES = 1024
INDEX_SUFFIXES = (".csv", ".tsv")
_FILE_COLUMN = {"file": ("path", "filename", "file path")}
_OTHER_COLUMNS = {
    "lab": ("lab_id",),
    "kind": ("type", "document_kind"),
    "title": (),
    "published": ("date", "publication date", "published date"),
    "url": ("link", "source url"),
}
# What file managers, editors and browsers leave beside documents.
_LITTER = re.compile(r"^[.~]|^(?:thumbs\.db|desktop\.ini|__macosx)$|\.(?:crdownload|part|download|tmp)$|~$", re.I)
# Browsers name a saved page's folder in their own language.
_SAVED_PAGE_ENDINGS = ("_files", "-Dateien", "_fichiers", "_archivos", "_arquivos", "_bestanden", "_file", ".files")


@dataclass(frozen=True)
class ImportMetadata:
    """What a person says about a document."""

    lab: str | None = None
    kind: DocumentKind | None = None
    title: str | None = None
    published: date | None = None
    url: str | None = None

    def over(self, defaults: "ImportMetadata") -> "ImportMetadata":
        return replace(defaults, **{each.name: value for each in fields(self) if (value := getattr(self, each.name))})


@dataclass(frozen=True)
class Item:
    path: Path
    facts: ImportMetadata
    origin: str | None = None
    """The index and the line that name it."""


@dataclass(frozen=True)
class IndexFault:
    """A row or an index that cannot be used."""

    message: str
    path: Path | None = None


def parse_kind(text: str | None) -> DocumentKind | None:
    if not text:
        return None
    kinds = [kind for kind in DocumentKind if kind is not DocumentKind.LEADERBOARD]
    wanted = re.sub(r"[\s-]+", "_", text.strip().lower())
    if wanted == DocumentKind.LEADERBOARD or wanted in kinds:
        return DocumentKind(wanted)
    raise InputError(f"'{text}' is not a kind of document. Use one of: {', '.join(kinds)}.")


def parse_url(text: str | None) -> str | None:
    if text and not is_web_url(text.strip()):
        raise InputError(f"'{text}' is not a URL. Write a whole address that starts with http:// or https://.")
    return text.strip() if text else None


def items_at(path: Path, given: ImportMetadata) -> list[Item | IndexFault]:
    """An index's own cells win over `given`, which fills their gaps."""
    if not path.exists():
        is_address = re.match(r"https?:/", str(path))
        remedy = (
            "Import fetches nothing: save the file, then give its address as --url."
            if is_address
            else "Check the path."
        )
        raise InputError(f"{path} does not exist. {remedy}")
    if not path.is_dir() and not is_index(path):
        return [Item(path, given)]
    items = folder_items(list(files_in(path)), given) if path.is_dir() else list(index_items(path, given))
    if not items:
        raise InputError(f"{path} holds no document to import.")
    if (given.url or given.title) and len(items) > 1:
        raise InputError(
            f"--url and --title describe one document, and {path} has {len(items)}. Give them in an index."
        )
    return items


def folder_items(files: list[Path], given: ImportMetadata) -> list[Item | IndexFault]:
    """An index among the files describes those that it names."""
    described: list[Item | IndexFault] = []
    for index in filter(is_index, files):
        try:
            described += index_items(index, given)
        except InputError as error:
            described.append(IndexFault(str(error)))
    named = {os.path.realpath(item.path) for item in described if item.path}
    return described + [
        Item(file, given) for file in files if not is_index(file) and os.path.realpath(file) not in named
    ]


def index_items(index: Path, given: ImportMetadata) -> Iterator[Item | IndexFault]:
    for row in read_csv(index, _FILE_COLUMN, _OTHER_COLUMNS):
        path = _located(index.parent, row["file"]) if row["file"] and "\x00" not in row["file"] else None
        try:
            if path is None:
                raise row.error("the row names no file. Fill in the column 'file'.")
            yield Item(path, _facts(row).over(given), f"{index}, line {row.line}")
        except InputError as error:
            yield IndexFault(str(error), path)


def is_index(path: Path) -> bool:
    """A spreadsheet's "Unicode text" is an index with tabs under the name of a text file."""
    if path.suffix.lower() == ".txt" and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            cells = {
                cell.strip('" ') for cell in decode(file.read(_HEADER_BYTES)).lower().partition("\n")[0].split("\t")
            }
            return "file" in cells and bool(cells & set(_OTHER_COLUMNS))
    return path.suffix.lower() in INDEX_SUFFIXES


def files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder, onerror=_refuse_folder):
        pages = {each.name for name in names for each in saved_page_folders(Path(name))}
        folders[:] = sorted(name for name in folders if not _LITTER.search(name) and name not in pages)
        yield from (Path(parent, name) for name in sorted(names) if not _LITTER.search(name))


def saved_page_folders(page: Path) -> list[Path]:
    """Where a browser may have put the page's pictures, scripts and styles."""
    return [page.with_name(page.stem + ending) for ending in _SAVED_PAGE_ENDINGS]


def _refuse_folder(error: OSError) -> None:
    raise InputError(f"Cannot read {error.filename}: {error.strerror}. Check its permissions.") from error


def _facts(row: CsvRow) -> ImportMetadata:
    published = row.date("published")
    try:
        return ImportMetadata(
            row["lab"] or None, parse_kind(row["kind"]), row["title"] or None, published, parse_url(row["url"])
        )
    except InputError as error:
        raise row.error(str(error)) from error


def _located(folder: Path, name: str) -> Path:
    """An index made on Windows has backslashes, and macOS stores accents apart from their letters."""
    forward = name.replace("\\", "/")
    spellings = [folder / each for each in (name, forward, unicodedata.normalize("NFD", forward))]
    return next((path for path in spellings if os.path.exists(path)), spellings[1])  # noqa: PTH110 (never raises)
