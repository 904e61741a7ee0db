"""Bytes to text, whatever the encoding and the line ends."""

import re
from pathlib import Path

from orbench_etl.domain.errors import InputError

# Each further candidate makes short Western text likelier to be taken for something else.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "gb18030")
_PACKAGE = Path(__file__).parents[1]
_FENCED = re.compile(r"(\s*)```\w* *(\n.*\n)```\s*", re.S)


def decode(data: bytes, declared: str | None = None) -> str:
    """Text with `\\n` line ends. `declared` is one more candidate. Bytes that fit none become U+FFFD."""
    import chardet
    from chardet.registry import lookup_encoding

    candidates = [*_ENCODINGS, lookup_encoding((declared or "").replace("_", "-")) or "utf-8"]
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=candidates, compat_names=False)
    return plain_lines(data.decode(encoding["encoding"] or "utf-8", errors="replace"))


def plain_lines(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def unfenced(text: str) -> str:
    """Text that was pasted from Markdown with its code fence, without it. Lines keep their numbers."""
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced else text


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from error


def read_text(path: Path) -> str:
    """The files that we ship are UTF-8, so a command that reads no others never loads chardet's models (0.1 s)."""
    return path.read_text(encoding="utf-8") if path.is_relative_to(_PACKAGE) else decode(read_bytes(path))
