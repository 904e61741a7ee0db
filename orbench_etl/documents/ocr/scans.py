"""Whether a document's pages have words that can be read, or only pictures of them."""

import re

from orbench_etl.documents.model import Document

# A scanner's stamp, a running header or a page number is no text layer.
_MAX_STAMP_CHARACTERS = 120
# Fonts without a character map give control codes and private-use characters.
_UNMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_MAX_UNMAPPED_SHARE = 0.25
_SAMPLE_CHARACTERS = 600


def is_legible(text: str) -> bool:
    sample = text.strip()[:_SAMPLE_CHARACTERS]
    return bool(sample) and len(_UNMAPPED.findall(sample)) <= _MAX_UNMAPPED_SHARE * len(sample)


def scan_cause(document: Document, *, ocr: bool) -> str | None:
    """Why nothing can be called absent from this document; None if most of its pages were read."""
    if not document.paged:
        return None
    blind = sum(_is_blind(document, index) for index in range(len(document.texts)))
    legible = sum(map(is_legible, document.texts))
    if legible and 2 * blind < len(document.texts):
        return None
    if ocr:
        return None if legible else "OCR found no text in the PDF. Give a sharper copy."
    return "The PDF is a scan, or has no text that can be read. Read it with --ocr."


def _is_blind(document: Document, index: int) -> bool:
    text = document.texts[index].strip()
    if len(text) > _MAX_STAMP_CHARACTERS:
        return not is_legible(text)
    return document.has_picture(index)
