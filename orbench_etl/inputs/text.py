"""Bytes to text, whatever the encoding and the line ends."""

import codecs
from pathlib import Path

from orbench_etl.domain.errors import InputError

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE_BYTES = 4096


def decode(data: bytes) -> str:
    """Text with `\\n` line ends. Bytes that no encoding explains become U+FFFD, so damage stays visible."""
    text = data.decode(_encoding(data), errors="replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from error


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4 > min(even, odd) * 10:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8" if _is_mostly_utf8(data) else "cp1252"


def _is_mostly_utf8(data: bytes) -> bool:
    """A UTF-8 file with a few broken bytes is still UTF-8; Windows-1252 text almost never forms valid sequences."""
    text = data.decode("utf-8", errors="replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    if not broken:
        return True
    return len(text) - len(text.encode("ascii", errors="ignore")) - broken >= broken
