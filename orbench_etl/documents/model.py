"""The one shape that every format is read into: pages of headings, paragraphs, tables and pictures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from orbench_etl.domain.claims import Box


# Spans and words are not frozen only because a page has a thousand, and a frozen class is three times slower to make.
@dataclass(slots=True, unsafe_hash=True)
class Span:
    """Where the characters `start:end` of a text came from: a box on a page, or an offset in a named source."""

    start: int
    end: int
    box: Box | None = None
    source: str | None = None
    offset: int = 0
    """Of `start` in `source`. The span's characters stand there one for one."""


@dataclass(frozen=True, slots=True)
class Mark:
    """Raised text, such as a footnote's sign. It is kept out of the string, so that 4.8 with a 2 is never 4.82."""

    at: int
    text: str


@dataclass(frozen=True, slots=True)
class Text:
    string: str = ""
    spans: tuple[Span, ...] = ()
    marks: tuple[Mark, ...] = ()
    indent: float = 0.0
    """Of a row's label beyond its column's left edge, in ems. 0 where it is flush or centred."""
    bold: bool = False
    """Whether all of a table's cell is in bold type."""

    def box(self, start: int = 0, end: int | None = None) -> Box | None:
        """Around the words that hold the characters `start:end`."""
        if len(self.spans) == 1:
            only = self.spans[0]
            return only.box if only.end > start and (end is None or only.start < end) else None
        return enclose(span.box for span in self._spans_over(start, end) if span.box)

    def anchor(self, start: int, end: int) -> str | None:
        """`SOURCE:FROM-TO`, the characters' offsets in their source."""
        spans = [span for span in self._spans_over(start, end) if span.source]
        if not spans:
            return None
        first = spans[0]
        last = [span for span in spans if span.source == first.source][-1]
        begins = first.offset + max(start - first.start, 0)
        return f"{first.source}:{begins}-{last.offset + min(end, last.end) - last.start}"

    def _spans_over(self, start: int, end: int | None) -> list[Span]:
        return [span for span in self.spans if span.end > start and (end is None or span.start < end)]


def join(texts: Iterable[Text], separator: str = " ") -> Text:
    """One text whose characters still lead back to their places."""
    string = ""
    spans: list[Span] = []
    marks: list[Mark] = []
    for text in texts:
        string += separator if string and text.string else ""
        shift = len(string)
        spans += [Span(x.start + shift, x.end + shift, x.box, x.source, x.offset) for x in text.spans]
        marks += [Mark(mark.at + shift, mark.text) for mark in text.marks]
        string += text.string
    return Text(string, tuple(spans), tuple(marks))


def enclose(boxes: Iterable[Box]) -> Box | None:
    sides = list(zip(*boxes, strict=True))
    return (min(sides[0]), min(sides[1]), max(sides[2]), max(sides[3])) if sides else None


@dataclass(frozen=True, slots=True)
class Heading:
    text: Text
    level: int = 1


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Running text, a list item, a caption or a footnote. Which one is told later, from its words and neighbours."""

    text: Text
    ocr: bool = False


@dataclass(frozen=True, slots=True)
class Chart:
    """What a bar chart has beside its grid, whose header holds its series and whose first column its categories."""

    titles: tuple[Text, ...] = ()
    """The panel's own title first, then those of the whole figure."""
    axis: Text | None = None
    """The title of the value axis."""
    bars: tuple[tuple[Box | None, ...], ...] = ()
    """The box of each value's bar, in the value's own row and column."""


@dataclass(frozen=True, slots=True)
class Table:
    """A full grid. A cell that spans rows or columns is the same object in each place that it covers."""

    rows: tuple[tuple[Text, ...], ...]
    header_rows: int | None = None
    """None where the format does not say; it is then told from the cells."""
    caption: Text | None = None
    """Only where the format ties one to the table. Otherwise the caption is a neighbouring paragraph."""
    ocr: bool = False
    doubtful: bool = False
    """The geometry allowed more than one grid."""
    rebuilt: bool = False
    """Its cells were placed by geometry, not by markup or delimiters."""
    carried_rows: int = 0
    """How many of the first rows are a header that was printed on an earlier page."""
    ruled_above: frozenset[int] = frozenset()
    """The indexes of the rows that have a rule or a change of fill above them."""
    box: Box | None = None
    """Around its cells on this page."""
    chart: Chart | None = None
    """Set where the grid was read from a panel of a bar chart."""


@dataclass(frozen=True, slots=True)
class Picture:
    """An image that is large enough to hold results."""

    description: str = ""
    """Its alternative text or file name."""
    box: Box | None = None
    refusal: str | None = None
    """Set for a bar chart with printed values that were not read: why. `description` then holds its labels."""


Block = Heading | Paragraph | Table | Picture


class Document:
    """Pages whose plain text is cheap, and whose blocks are laid out only on request.

    A format without pages is a single page, and `paged` is false.
    """

    def __init__(self, texts: Sequence[str], *, paged: bool) -> None:
        self.texts = texts
        """Each page's plain text: lines in reading order, good for searching."""
        self.paged = paged

    def blocks(self, index: int) -> Sequence[Block]:
        """The blocks of the page `texts[index]`, in reading order."""
        raise NotImplementedError

    def has_picture(self, index: int) -> bool:
        return any(isinstance(block, Picture) for block in self.blocks(index))

    def close(self) -> None:
        """Free what the format's library holds."""


class FlowDocument(Document):
    """A document without pages, whose reader has already made its blocks."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        super().__init__(["\n\n".join(map(plain_text, blocks))], paged=False)
        self._blocks = blocks

    def blocks(self, index: int) -> Sequence[Block]:
        return self._blocks


def plain_text(block: Block) -> str:
    if isinstance(block, Picture):
        return block.description
    if isinstance(block, Table):
        rows = ["  ".join(cell.string for cell in distinct(row)) for row in block.rows]
        return "\n".join([block.caption.string, *rows] if block.caption else rows)
    return block.text.string


def distinct(cells: Iterable[Text]) -> list[Text]:
    """The cells that hold text, with each spanning cell once."""
    return list({id(cell): cell for cell in cells if cell.string}.values())


@dataclass(slots=True, unsafe_hash=True)
class Word:
    """What the layout engine works on. Any unit will do, if it is the same across and down."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    bold: bool = False
    mark: str = ""
    """Raised text that follows the word."""
    source: str | None = None
    """Set for layout text, whose words are found again by offset and have no box on a page."""
    offset: int = 0
    spaced: bool = False
    """Whether a space character follows. Where a line has such spaces, a gap without one parts two cells."""
    turned: bool = False
    """Set at an angle to the page's other text, like a steep column header."""
    shown: Box | None = None
    """Its box on the page, where that is not the box above because the page's text runs sideways."""


@dataclass(frozen=True, slots=True)
class Rule:
    """A horizontal line."""

    left: float
    right: float
    y: float
    fill: bool = False
    """It is only the edge of a filled area."""


@dataclass(frozen=True, slots=True)
class VerticalRule:
    top: float
    bottom: float
    x: float
