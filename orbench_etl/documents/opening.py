"""Bytes of any format to a document. Each reader is imported when a document needs it, to keep workers light."""

from orbench_etl.documents.detect import Format, detect
from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.limits import check_pages
from orbench_etl.documents.model import Document


def open_document(data: bytes, *, ocr: bool = False) -> Document:
    """Raises UnreadableError, whose message names the cause and the remedy."""
    source = detect(data)
    if source.format is Format.PDF:
        return _open_pdf(data, ocr)
    if source.format is Format.IMAGE:
        return _open_picture(data, ocr)
    # A form feed ends each page, but the last page needs none.
    check_pages(source.text.count("\f") + bool(source.text.rpartition("\f")[2].strip()))
    if source.format is Format.HTML:
        from orbench_etl.documents.html.reader import read_html

        return read_html(source.text)
    if source.format is Format.MARKDOWN:
        from orbench_etl.documents.markdown.reader import read_markdown

        return read_markdown(source.text)
    from orbench_etl.documents.text.reader import TextDocument

    return TextDocument(source.text)


def _open_pdf(data: bytes, ocr: bool) -> Document:
    from orbench_etl.documents.pdf.reader import PdfDocument

    if not ocr:
        return PdfDocument(data)
    from orbench_etl.documents.ocr.reader import read_pictured

    return PdfDocument(data, read_pictured)


def _open_picture(data: bytes, ocr: bool) -> Document:
    if not ocr:
        raise UnreadableError("The file is a picture. Read it with --ocr.")
    from orbench_etl.documents.ocr.reader import read_picture_file

    return read_picture_file(data)
