"""Which format some bytes have, judged by their content, and what is wrong with those that have none."""

import re
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from orbench_etl.documents.decoding import source_text
from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.html.error_pages import refuse_placeholder
from orbench_etl.documents.limits import MAX_BYTES, MEGABYTE


class Format(StrEnum):
    PDF = "pdf"
    HTML = "html"
    MARKDOWN = "markdown"
    TEXT = "text"
    IMAGE = "image"


@dataclass(frozen=True, slots=True)
class DetectedFile:
    format: Format
    text: str = ""
    """The decoded source, in which anchors count characters. Empty for a PDF or a picture."""


# Servers put blank lines or a warning before a PDF's header, and viewers allow a kilobyte of that.
_PDF_HEADER = re.compile(rb"\A\s*%PDF-|%PDF-\d\.\d\s*[\r\n](?:%[^\r\n]*\s+)*\d+ \d+ obj")
_PDF_HEADER_BYTES = 1200
_PDF_OBJECT = re.compile(rb"\d \d+ obj\b")
_PICTURE = re.compile(rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", re.S)
_OTHER_FORMATS = (
    (b"PK\x03\x04", "a ZIP archive or an office document. Unpack it, or save it as a PDF"),
    (b"\xd0\xcf\x11\xe0", "an office document. Save it as a PDF"),
    (b"{\\rtf", "in Rich Text Format. Save it as a PDF"),
    (b"%!PS", "in PostScript. Convert it to a PDF"),
    (b"\x1f\x8b", "compressed with gzip. Unpack it first"),
    (b"bplist0", "a Safari web archive. Save the page as HTML, or print it to a PDF"),
    (b"version https://git-lfs", "a Git LFS pointer, not the document. Download the file that it points to"),
)

_SAMPLE_CHARACTERS = 65_536
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\ufffd]")
# Random bytes hold 10% control codes. Text taken from a PDF holds a few, where its formulas were.
_MAX_CONTROL_SHARE = 0.05

_PROLOGUE = re.compile(r"(?:\s+|<\?xml[^>]*>|(?i:<!doctype\s+svg)(?:[^>\[]|\[[^\]]*\])*>|<!--.*?-->)*+", re.S)
_PAGE_START = re.compile(r"<(?:!doctype\s+html|html|head|body)\b", re.I)
_BLOCK_TAG = re.compile(r"<(?:table|pre|div|p|h[1-6]|article|section|ul)(?:\s[^<>]*)?>", re.I)
_VERBATIM = re.compile(r"<(pre|script|style)\b.*?(?:</\1>|\Z)", re.I | re.S)
_PIPE_RULE = re.compile(r"^[ \t|:]*+-{3,}+[ :]*+\|", re.M)
# Text that was scraped from a page has pipe tables, and "# comments" and "**kwargs" in its code, but none of these.
_MARKUP = re.compile(
    r"\A\s*# \S|^#{2,6} \S.*\n\n|\n\n#{2,6} \S|^```.*\n(?:.*\n){1,60}?```$|^\S.*\n={3,}\n\n"
    r"|\]\((?:https?:|\.{0,2}/|#)|!\[[^\[\]\n]*\]\(|^\|.*(?:\*\*\S+\*\*|<br|<sup>|<b>|\[\^)|</pre>"
    r"|^:?-{3,}:? *\| *:?-{3,}:?$",
    re.M,
)
_BOLD = re.compile(r"^(?:[^\\\n*]*+|\* [^\\\n*]*+)\*\*\w[^*\n]*\*\*(?!\w)", re.M)
_CHARACTERS_PER_SIGN = 2000
_ENOUGH_SIGNS = 5
_EMBEDDED_FILE = re.compile(r"data:[\w/+.-]+;base64,[\w+/=]+")
_FRONT_MATTER_OR_TITLE = re.compile(r"\s*(?:---[ \t]*\n[\w-]+:|#{1,3} \S.*\n\n)")


def detect(data: bytes) -> DetectedFile:
    """Raises UnreadableError for bytes that are no document, or that are too large or cut short."""
    if len(data) > MAX_BYTES:
        raise UnreadableError(
            f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB. Split it, or save a smaller copy."
        )
    if is_pdf(data):
        _refuse_truncated_pdf(data)
        return DetectedFile(Format.PDF)
    if is_picture(data):
        return DetectedFile(Format.IMAGE)
    text = _text_of(data)
    return DetectedFile(_text_format(text), text)


def is_pdf(data: bytes) -> bool:
    return bool(_PDF_HEADER.search(data[:_PDF_HEADER_BYTES]))


def is_picture(data: bytes) -> bool:
    return bool(_PICTURE.match(data))


def _refuse_truncated_pdf(data: bytes) -> None:
    """pdfium opens what is left of a cut file, and the lost pages would then pass for pages without a score."""
    end = data.rfind(b"startxref")
    if end < 0 or _PDF_OBJECT.search(data, end):
        raise UnreadableError("The PDF is truncated: its end is missing. Download it again.")


def _text_of(data: bytes) -> str:
    for signature, description in _OTHER_FORMATS:
        if data.startswith(signature):
            raise UnreadableError(f"The file is {description}.")
    text = source_text(data)
    if not text.strip(" \t\n\v\xa0\x00\x1a"):
        raise UnreadableError("The file is empty. Download or save it again.")
    sample = text[:_SAMPLE_CHARACTERS].rstrip("\x00")
    if not sample or len(_CONTROL.findall(sample)) > max(1, _MAX_CONTROL_SHARE * len(sample)):
        raise UnreadableError("The file holds binary data of no known format. Give a PDF, HTML, Markdown or text.")
    if b"\0" in data and "\n" not in text and re.search(rb"[\r\n]", data):
        # Read as the wrong UTF-16, its lines have become one string of Chinese, which would pass for "no score".
        raise UnreadableError("The file's encoding is unclear, since it has no byte-order mark. Save it as UTF-8.")
    if text.isspace():
        raise UnreadableError("The file has empty pages, like the text of a scan. Give the PDF, and use --ocr.")
    return text


def _text_format(text: str) -> Format:
    prologue = _PROLOGUE.match(text)
    start = prologue.end() if prologue else 0
    if _PAGE_START.match(text, start) or (text.startswith("<svg", start) and text.rstrip().endswith("</svg>")):
        return Format.HTML
    if text.startswith("<", start) and _BLOCK_TAG.search(text):
        # Many a README opens with a centred logo in HTML.
        outside = _VERBATIM.sub("", text).replace("</table>", "")
        return Format.MARKDOWN if _is_markdown(outside) or _PIPE_RULE.search(outside) else Format.HTML
    refuse_placeholder(text)
    return Format.MARKDOWN if "\f" not in text.strip() and _is_markdown(text) else Format.TEXT


def _is_markdown(text: str) -> bool:
    """One sign is enough in a short file. A long text may quote a model's Markdown, mostly its bold type."""
    if _FRONT_MATTER_OR_TITLE.match(text) or "</table>" in text:
        return True
    text = _EMBEDDED_FILE.sub("/", text)
    signs = len(list(islice(_MARKUP.finditer(text), _ENOUGH_SIGNS)))
    return signs == _ENOUGH_SIGNS or signs + len(_BOLD.findall(text)) > len(text) // _CHARACTERS_PER_SIGN
