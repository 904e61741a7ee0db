"""What the reader finds in a revision, before any benchmark is asked for: its exhibits, and their results."""

from dataclasses import dataclass
from enum import StrEnum

from orbench_etl.domain.claims import Box, Form, Place, Subject, Unit
from orbench_etl.domain.documents import Notice


class ExhibitKind(StrEnum):
    TABLE = "table"
    CHART = "chart"
    PASSAGE = "passage"


class CellRole(StrEnum):
    MODEL = "model"
    MODEL_PART = "model_part"
    """A family, size or tier in a row or column of its own."""
    BENCHMARK = "benchmark"
    BENCHMARK_PART = "benchmark_part"
    """A category, language or subset."""
    METRIC = "metric"
    SETTING = "setting"
    STATISTIC = "statistic"
    """Parameters, tokens, cost, rank, change, or an average over benchmarks or models."""
    BAND = "band"
    """The name of a group of rows or columns."""
    VALUE = "value"
    OTHER = "other"


class SkipReason(StrEnum):
    """Why a number is no result."""

    STATISTIC = "statistic"
    AVERAGE = "average"
    CHANGE = "change"
    RATIO = "ratio"
    NOT_SCORES = "not_scores"
    NO_MODEL = "no_model"
    NO_BENCHMARK = "no_benchmark"
    UNCLEAR_CELL = "unclear_cell"
    UNCLEAR_LABELS = "unclear_labels"


# Cells and results have no slots: thousands pass between processes, and a frozen class with slots pickles slowly.
@dataclass(frozen=True)
class GridCell:
    """A cell that holds text. One that spans is listed once, at its top left."""

    row: int
    column: int
    text: str
    role: CellRole
    row_span: int = 1
    column_span: int = 1
    box: Box | None = None
    skipped: SkipReason | None = None


@dataclass(frozen=True)
class Result:
    """One number of an exhibit, with its labels as printed."""

    model_label: str
    benchmark_label: str
    value: str
    """The printed digits, with a decimal point."""
    form: Form
    quote: str
    row: int | None = None
    column: int | None = None
    """Its cell, which may hold other results too. None in a passage."""
    full_name: str | None = None
    """The benchmark's label spelt out, where it is an abbreviation that the document explains."""
    parts: tuple[str, ...] = ()
    """The labels under the benchmark's name: a category, language or subset."""
    metrics: tuple[str, ...] = ()
    """The labels that say what is measured."""
    settings: tuple[str, ...] = ()
    subject: Subject = Subject.MODEL
    unit: Unit = Unit.UNKNOWN
    interval: str | None = None
    sample_size: int | None = None
    warnings: tuple[str, ...] = ()
    own_words: str = ""
    """The labels or the clause that are about this number alone."""
    group_words: tuple[str, ...] = ()
    """The labels of the groups that it stands in, or its sentence."""
    box: Box | None = None
    label_box: Box | None = None
    header_box: Box | None = None
    bar_box: Box | None = None
    anchor: str | None = None
    footnotes: tuple[str, ...] = ()

    @property
    def setting(self) -> str | None:
        """All that sets it apart from the model's other results under the same benchmark."""
        return "; ".join((*self.parts, *self.settings, *self.metrics)) or None


@dataclass(frozen=True, slots=True)
class Exhibit:
    """A table, a chart or a passage."""

    kind: ExhibitKind
    locator: str
    """What a reader looks for, such as "Table 2"."""
    page: int | None = None
    box: Box | None = None
    section: str | None = None
    caption: str | None = None
    near_words: tuple[str, ...] = ()
    """The caption, the notes and the text before, from the nearest out; or a passage's own text."""
    cells: tuple[GridCell, ...] = ()
    header_rows: int = 0
    carried_rows: int = 0
    """How many of the header's rows were printed on an earlier page. Their boxes are not on this one."""
    results: tuple[Result, ...] = ()
    picture: str | None = None
    """The hash of the archived picture that it is in. None where it is in the revision's own bytes."""

    def place(self, result: Result) -> Place:
        return Place(
            form=result.form,
            quote=result.quote,
            page=self.page,
            box=result.box,
            label_box=result.label_box,
            header_box=result.header_box,
            anchor=result.anchor,
            locator=self.locator,
            section=self.section,
            caption=self.caption,
            footnotes=result.footnotes,
            picture=self.picture,
        )


@dataclass(frozen=True, slots=True)
class PictureNote:
    """A picture that was not read, and may hold results."""

    page: int | None
    description: str = ""
    near_words: str = ""
    refusal: str | None = None
    """Why a chart that was found gave no values."""


@dataclass(frozen=True, slots=True)
class Content:
    """All that is kept of one reading of a revision. Claims, mentions and notices are queries on it."""

    texts: tuple[str, ...] = ()
    """Each page's plain text. A format without pages has one."""
    paged: bool = False
    exhibits: tuple[Exhibit, ...] = ()
    headings: tuple[tuple[int, str], ...] = ()
    """In a format without pages: each heading, after its offset in the text."""
    pictures: tuple[PictureNote, ...] = ()
    notices: tuple[Notice, ...] = ()
    """Those that hold for any benchmark, such as a damaged page."""
    cause: str | None = None
    """Why the revision is unreadable, with the remedy. A partial scan has a cause, and exhibits too."""
