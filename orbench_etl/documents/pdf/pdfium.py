"""The one way into pdfium, which is not thread-safe and whose errors name no remedy."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2
import pypdfium2.raw

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.limits import check_pages

_PDFIUM_LOCK = threading.RLock()
_ENCRYPTED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)


@contextmanager
def open_pdf(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    """The document, for this thread alone. Nothing of pdfium's may be kept after the block ends."""
    with _PDFIUM_LOCK:
        try:
            pdf = pypdfium2.PdfDocument(data)
            try:
                check_pages(len(pdf))
                yield pdf
            finally:
                pdf.close()
        except pypdfium2.PdfiumError as error:
            raise _explained(error) from error


def _explained(error: pypdfium2.PdfiumError) -> UnreadableError:
    if error.err_code in _ENCRYPTED:
        return UnreadableError("The PDF is encrypted. Open it with its password, and save a copy that has none.")
    return UnreadableError("The PDF is damaged, or has no pages. Download it again, or print it to a new PDF.")
