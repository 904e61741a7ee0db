"""A document's bytes as text.

Stored anchors count characters in this text, so the result for given bytes must never change.
"""

import codecs
import re

from orbench_etl.inputs.text import decode

_DECLARATION = re.compile(rb"""<meta[^<>]*?charset\s*=\s*["']?\s*([\w:-]+)|<\?xml[^<>]*?encoding=["']([\w:-]+)""", re.I)
_DECLARED_WITHIN_BYTES = 4096
# Browsers read these labels as a wider encoding, and pages rely on it.
_WIDER = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949", "big5": "big5hkscs"}
_LEGACY = re.compile(r"gb18030|big5|euc_|cp(9|874|125)|koi8|mac-|iso8859-(?!1$)")
_ARCHIVE_HEADER = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,12}Content-Type:\s*multipart/related", re.I)


def source_text(data: bytes) -> str:
    if _ARCHIVE_HEADER.match(data[:_DECLARED_WITHIN_BYTES]):
        data = _page_of_web_archive(data)
    encoding = _declared_encoding(data)
    if encoding and not _is_utf8(data):
        data = data.decode(encoding, errors="replace").encode()
    return decode(data)


def _page_of_web_archive(data: bytes) -> bytes:
    """What a browser saves as "a single file" is a MIME message, in which line breaks may cut a number in two."""
    import email

    pages = (part for part in email.message_from_bytes(data).walk() if part.get_content_type() == "text/html")
    page = next((part.get_payload(decode=True) for part in pages), None)
    return page if isinstance(page, bytes) else b""


def _declared_encoding(data: bytes) -> str | None:
    """Only encodings that the bytes cannot show by themselves. A page saved again keeps its old declaration."""
    declared = _DECLARATION.search(data[:_DECLARED_WITHIN_BYTES])
    if not declared or data.startswith(codecs.BOM_UTF8):
        return None
    try:
        name = codecs.lookup((declared[1] or declared[2]).decode()).name
    except LookupError:
        return None
    name = _WIDER.get(name, name)
    return name if _LEGACY.match(name) else None


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
