"""A document's bytes as the text in which anchors count characters."""

import re

from w3lib.encoding import html_body_declared_encoding

from orbench_etl.inputs.text import decode, plain_lines

_ARCHIVE_HEADER = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,12}Content-Type:\s*multipart/related", re.I)
_ARCHIVE_HEADER_BYTES = 4096
_FORMAT_1_ENCODINGS = ("utf-8", "cp1252", "utf-16-le", "utf-16-be")


def source_text(data: bytes) -> str:
    page = _page(data)
    return decode(page, html_body_declared_encoding(page))


def earlier_texts(data: bytes) -> list[str]:
    """The texts in which an anchor of format 1 may count: it took GB18030 for Windows-1252, for one."""
    page = _page(data)
    if b"\0" not in page and "\ufffd" not in page.decode(errors="replace"):
        return []  # Sound UTF-8 has always had one text.
    return [plain_lines(page.decode(encoding, errors="replace")) for encoding in _FORMAT_1_ENCODINGS]


def _page(data: bytes) -> bytes:
    """What a browser saves as "a single file" is a MIME message, in which line breaks may cut a number in two."""
    if not _ARCHIVE_HEADER.match(data[:_ARCHIVE_HEADER_BYTES]):
        return data
    import email

    pages = (part for part in email.message_from_bytes(data).walk() if part.get_content_type() == "text/html")
    page = next((part.get_payload(decode=True) for part in pages), None)
    return page if isinstance(page, bytes) else b""
