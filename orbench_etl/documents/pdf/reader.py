"""A PDF: every page's plain text is read at once, and a page's visible words are laid out on request."""

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing

import pypdfium2
import pypdfium2.raw

from orbench_etl.documents.geometry.layout import LaidOutDocument, PageLayout, lay_out_page
from orbench_etl.documents.model import Block, Picture, Word, plain_text
from orbench_etl.documents.ocr.scans import is_legible
from orbench_etl.documents.pdf.drawing import Drawing, drawing_of, largest_picture, rules_of
from orbench_etl.documents.pdf.pdfium import open_pdf
from orbench_etl.documents.pdf.visibility import visible_pieces
from orbench_etl.documents.pdf.words import turned_labels, words_by_angle

# A picture smaller than this share of its page is a logo or an icon.
MIN_PICTURE_SHARE = 0.04
# Text at a right angle to the rest of its page is a table of its own if it has this many decimal numbers.
MIN_SIDEWAYS_NUMBERS = 6

ReadPictures = Callable[[pypdfium2.PdfPage, int, Sequence[Word]], list[Block]]

_DECIMAL = re.compile(r"\d+\.\d")


class PdfDocument(LaidOutDocument):
    def __init__(self, data: bytes, read_pictures: ReadPictures | None = None) -> None:
        with ExitStack() as stack:
            self._pdf = stack.enter_context(open_pdf(data))
            self._pictured: dict[int, list[Block]] = {}
            self._has_picture: list[bool] = []
            texts = [self._first_look(index) for index in range(len(self._pdf))]
            if read_pictures:
                texts = [text + self._recognise(index, text, read_pictures) for index, text in enumerate(texts)]
            super().__init__(texts, paged=True)
            self._open = stack.pop_all()

    def close(self) -> None:
        self._open.close()

    def has_picture(self, index: int) -> bool:
        return self._has_picture[index]

    def lay_out_page(self, index: int) -> PageLayout:
        # Imported here, since a run for one benchmark lays out no page of most documents.
        from orbench_etl.documents.charts.pdf import read_page_charts, with_figures

        with closing(self._pdf[index]) as sheet:
            drawing = drawing_of(sheet)
            charts, pieces = read_page_charts(sheet, index, drawing.areas, visible_pieces(sheet, drawing))
            by_angle = words_by_angle(pieces)

        main = max((0, 90, 270, 180), key=lambda angle: len(by_angle.get(angle, ())))
        words = by_angle.pop(main, [])
        sideways = {angle: by_angle.pop(angle) for angle in (0, 90, 270) if _holds_table(by_angle.get(angle, ()))}
        if main == 0:
            words += [label for turned in by_angle.values() for label in turned_labels(turned)]
        page = lay_out_page(words, *rules_of(drawing, main), running=self.running_headers)
        for angle, turned in sideways.items():
            page.blocks += lay_out_page(turned, *rules_of(drawing, angle)).blocks
        page.blocks = with_figures(page.blocks, [*charts, *self._pictured.get(index, ())])
        if self.has_picture(index):
            page.blocks.append(Picture())
        return page

    def _first_look(self, index: int) -> str:
        """The page's plain text. Loading a page is dear, so its pictures are noted too."""
        with closing(self._pdf[index]) as page, closing(page.get_textpage()) as text:
            self._has_picture.append(largest_picture(page) >= MIN_PICTURE_SHARE * page.get_width() * page.get_height())
            return str(text.get_text_range()).replace("\r\n", "\n")

    def _recognise(self, index: int, text: str, read_pictures: ReadPictures) -> str:
        """The words that only OCR can see."""
        if is_legible(text) and not self.has_picture(index):
            return ""
        with closing(self._pdf[index]) as page:
            printed = visible_words(page)[0].get(0, []) if is_legible(text) else []
            self._pictured[index] = read_pictures(page, index, printed)
        return "\n" + "\n".join(map(plain_text, self._pictured[index]))


def visible_words(page: pypdfium2.PdfPage) -> tuple[dict[int, list[Word]], Drawing]:
    """The words that a reader sees, by their angle, and what else the page paints."""
    drawing = drawing_of(page)
    return words_by_angle(visible_pieces(page, drawing)), drawing


def _holds_table(words: Sequence[Word]) -> bool:
    return sum(bool(_DECIMAL.match(word.text)) for word in words) >= MIN_SIDEWAYS_NUMBERS
