"""A PDF: pypdfium2 gives every page's plain text cheaply, and pdfplumber lays out the pages that are asked for."""

import io
import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing

import pypdfium2
import pypdfium2.raw

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.geometry.layout import LaidOutDocument, PageLayout, lay_out, lay_out_page
from orbench_etl.documents.model import Picture, Rule, Word, plain_text
from orbench_etl.documents.ocr.scans import is_legible
from orbench_etl.documents.pdf.pdfium import open_pdf

# A picture smaller than this share of its page is a logo or an icon.
MIN_PICTURE_SHARE = 0.04

ReadPictures = Callable[[pypdfium2.PdfPage], Sequence[Word]]

# pdfminer complains about harmless quirks of fonts and colours on almost every page.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


class PdfDocument(LaidOutDocument):
    def __init__(self, data: bytes, read_pictures: ReadPictures | None = None) -> None:
        with ExitStack() as stack:
            self._pdf = stack.enter_context(open_pdf(data))
            self._pictured: dict[int, list[Word]] = {}
            texts = [self._plain_text(index) for index in range(len(self._pdf))]
            if read_pictures:
                texts = [text + self._recognise(index, text, read_pictures) for index, text in enumerate(texts)]
            super().__init__(texts, paged=True)
            self._open = stack.pop_all()

    def close(self) -> None:
        self._open.close()

    def has_picture(self, index: int) -> bool:
        with closing(self._pdf[index]) as page:
            least = MIN_PICTURE_SHARE * page.get_width() * page.get_height()
            return any(_area(image) >= least for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE], 4))

    def lay_out_page(self, index: int) -> PageLayout:
        words, rules = self._matter(index)
        page = lay_out_page(words, rules, running=self.running_headers)
        page.blocks += lay_out(self._pictured.get(index, ()), ocr=True)
        if self.has_picture(index):
            page.blocks.append(Picture())
        return page

    def _plain_text(self, index: int) -> str:
        with closing(self._pdf[index]) as page, closing(page.get_textpage()) as text:
            return str(text.get_text_range()).replace("\r\n", "\n")

    def _recognise(self, index: int, text: str, read_pictures: ReadPictures) -> str:
        """The words that only OCR can see."""
        if is_legible(text) and not self.has_picture(index):
            return ""
        with closing(self._pdf[index]) as page:
            seen = read_pictures(page)
        printed = self._matter(index)[0] if is_legible(text) else []
        self._pictured[index] = [word for word in seen if not any(_covers(word, other) for other in printed)]
        return "\n" + "\n".join(plain_text(block) for block in lay_out(self._pictured[index], ocr=True))

    def _matter(self, index: int) -> tuple[list[Word], list[Rule]]:
        """pdfplumber gets a copy of the one page, which spares it the whole file's page tree and any damage there."""
        import pdfplumber

        from orbench_etl.documents.pdf.words import page_matter

        copy = io.BytesIO()
        try:
            with closing(pypdfium2.PdfDocument.new()) as single:
                single.import_pages(self._pdf, [index])
                single.save(copy)
            with pdfplumber.open(copy) as pdf:
                return page_matter(pdf.pages[0])
        except (pypdfium2.PdfiumError, pdfplumber.utils.exceptions.PdfminerException) as error:
            raise UnreadableError(f"Page {index + 1} of the PDF is damaged. Print it to a new PDF.") from error


def _area(image: pypdfium2.PdfObject) -> float:
    """An image inside a form is placed by the form's matrix too."""
    matrix = image.get_matrix()
    area = abs(matrix.a * matrix.d - matrix.b * matrix.c)
    return float(area * _area(image.container) if image.container else area)


def _covers(word: Word, other: Word) -> bool:
    across = min(word.right, other.right) - max(word.left, other.left)
    down = min(word.bottom, other.bottom) - max(word.top, other.top)
    return across > 0 and down > (other.bottom - other.top) / 2
