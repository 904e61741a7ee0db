"""Takes in documents that a person saved, then extracts and resolves their claims. Fetches nothing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from sqlmodel import Session

from orbench_etl.catalog.labs import lab_id_for, load_labs
from orbench_etl.crawl.protocol import Role
from orbench_etl.documents.limits import MAX_BYTES, MEGABYTE
from orbench_etl.documents.metadata.describe import Hints, describe
from orbench_etl.domain.arrivals import Arrival
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.sources import Lab
from orbench_etl.domain.urls import canonical_url
from orbench_etl.inputs.text import read_bytes
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.ingest.bulk import ingest_all
from orbench_etl.pipeline.ingest.import_summary import ImportSummary, add_outcomes, report
from orbench_etl.pipeline.ingest.index import ImportMetadata, IndexFault, Item
from orbench_etl.pipeline.ingest.metadata import MetadataReader
from orbench_etl.pipeline.ingest.precedence import ByHand
from orbench_etl.pipeline.ingest.saved_pages import saved_pictures
from orbench_etl.review.decisions import Step
from orbench_etl.store.home import Home
from orbench_etl.store.tables.sources import UrlState

Progress = Callable[[int, int], None]

_UNNAMED = "import"
_FILES_A_TRANSACTION = 50


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    facts: ImportMetadata
    folder: Path | None = None
    """Where a saved page's pictures are looked for."""


def import_items(
    home: Home, items: Sequence[Item | IndexFault], progress: Progress | None = None, *, by: str = _UNNAMED
) -> ImportSummary:
    """One bad file or row is reported in the summary, and the rest go on."""
    summary = archive_items(home, items, by=by)
    _extract(home, summary, progress)
    return summary


def archive_items(home: Home, items: Iterable[Item | IndexFault], *, by: str = _UNNAMED) -> ImportSummary:
    """The first half of an import, which alone needs the files. Any machine can do the reading later."""
    summary = ImportSummary()
    _archive(home, _loaded(items, summary), summary, Step.by(by), ByHand(corrects=True))
    return summary


def upload(
    home: Home, data: bytes, name: str, facts: ImportMetadata, step: Step, *, edition_of: str | None = None
) -> ImportSummary:
    """One document. It changes no fact that is known already. `name` is only shown, and is never used as a path."""
    _check_size(len(data), name)
    summary = ImportSummary()
    _archive(home, [File(name, data, facts)], summary, step, ByHand(edition_of=edition_of))
    _extract(home, summary, None)
    return summary


def _loaded(items: Iterable[Item | IndexFault], summary: ImportSummary) -> Iterator[File]:
    for item in items:
        if isinstance(item, IndexFault):
            summary.problems.append(item.message)
            continue
        try:
            yield File(str(item.path), _contents(item.path), item.facts, item.path.parent)
        except InputError as error:
            summary.problems.append(f"{item.origin}: {error}" if item.origin else str(error))


def _contents(path: Path) -> bytes:
    try:
        size, is_file = path.stat().st_size, path.is_file()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from error
    if not is_file:
        raise InputError(f"{path} is not a file. Name the document itself.")
    _check_size(size, str(path))
    return read_bytes(path)


def _check_size(size: int, name: str) -> None:
    if not size:
        raise InputError(f"{name} is empty. Download or save it again.")
    if size > MAX_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_BYTES // MEGABYTE} MB. Save a smaller copy.")


def _archive(home: Home, files: Iterable[File], summary: ImportSummary, step: Step, by_hand: ByHand) -> None:
    labs = load_labs(home.path)
    with MetadataReader() as reader:
        arrivals = ((file.name, _arrival(home, reader, file, _with_lab_id(file.facts, labs))) for file in files)
        while batch := list(islice(arrivals, _FILES_A_TRANSACTION)):
            with home.write() as session:
                results = ingest_all(session, [_completed(session, arrival) for _, arrival in batch], by_hand)
                for (name, _), ingested in zip(batch, results, strict=True):
                    report(session, name, ingested, summary, step, is_upload=not by_hand.corrects)


def _with_lab_id(facts: ImportMetadata, labs: dict[str, Lab]) -> ImportMetadata:
    return replace(facts, lab=lab_id_for(facts.lab, labs)) if facts.lab else facts


def _extract(home: Home, summary: ImportSummary, progress: Progress | None) -> None:
    if not summary.documents:
        return
    summary.new_claims = read_documents(home, {each.document_id for each in summary.documents}, progress).new_claims
    resolve_claims(home)
    add_outcomes(home, summary)


def _arrival(home: Home, reader: MetadataReader, file: File, facts: ImportMetadata) -> Arrival:
    name, data = file.name, file.data
    front, file_name = reader.read(data), Path(name).name.encode(errors="replace").decode()
    hints = Hints(facts.title, facts.published, facts.kind, fallback_title=Path(file_name).stem)
    about = describe(front, hints, facts.url or file_name)
    given = {"lab_id": facts.lab, "kind": facts.kind, "title": facts.title, "published": facts.published}
    return Arrival(
        home.snapshots.put(data),
        len(data),
        url=facts.url,
        lab_id=facts.lab,
        kind=about.kind,
        title=" ".join((facts.title or "").split()) or about.title,
        published=about.published,
        content_hash=front.content_hash,
        about=about.about,
        pictures=saved_pictures(data, file.folder, facts.url, home.snapshots.put),
        stated=tuple(name for name, value in given.items() if value),
    )


def _completed(session: Session, arrival: Arrival) -> Arrival:
    """What a crawl knew of the document that it could not fetch fills the gaps."""
    known = session.get(UrlState, (Role.DOCUMENT.value, canonical_url(arrival.url))) if arrival.url else None
    if not known or not known.kind:
        return arrival
    is_kind_open = arrival.kind is DocumentKind.OTHER and "kind" not in arrival.stated
    return replace(
        arrival,
        lab_id=arrival.lab_id or known.lab_id,
        kind=DocumentKind(known.kind) if is_kind_open else arrival.kind,
        published=arrival.published or known.published,
    )
