"""A printed number, what it means, and where it stands."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

UNKNOWN_METRIC = "unknown"
OTHER_METRIC = "other"
UNSPECIFIED_SUBSET = "unspecified"

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in points from the top left corner of the page as it is shown."""


class Subject(StrEnum):
    MODEL = "model"
    SYSTEM = "system"
    DERIVATIVE = "derivative"


class Unit(StrEnum):
    PERCENT = "percent"
    FRACTION = "fraction"
    POINTS = "points"
    """A rating, minutes, dollars or marks out of ten: no share of a whole."""
    UNKNOWN = "unknown"


class Form(StrEnum):
    TABLE = "table"
    PROSE = "prose"
    CHART = "chart"
    OCR = "ocr"
    TYPED = "typed"


class Status(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"
    SUPERSEDED = "superseded"


LIVE = (Status.PENDING, Status.APPROVED)


@dataclass(frozen=True, slots=True)
class Interpretation:
    """What a printed number means. Each default says that the document leaves that part open."""

    metric: str = UNKNOWN_METRIC
    subset: str = UNSPECIFIED_SUBSET
    setting: str | None = None
    subject: Subject = Subject.MODEL
    unit: Unit = Unit.UNKNOWN
    sample_size: int | None = None


@dataclass(frozen=True, slots=True)
class Place:
    """Where in one revision's bytes a number stands, and the words around it."""

    form: Form
    quote: str
    page: int | None = None
    box: Box | None = None
    label_box: Box | None = None
    """Around the label of the number's row."""
    header_box: Box | None = None
    """Around the header of the number's column, where that is on the same page."""
    anchor: str | None = None
    """The number's position in a format without boxes. Stored for good; `documents.evidence` follows it."""
    locator: str | None = None
    """What a reader looks for, such as "Table 2"."""
    section: str | None = None
    caption: str | None = None
    footnotes: tuple[str, ...] = ()
    picture: str | None = None
    """The hash of the archived picture that the number is in. None where it is in the revision's own bytes."""
    dated: str | None = None
    """The ISO day that a board gives the row."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One printing of a number, as the extractor read it. Findings that agree become one claim."""

    model_label: str
    value: str
    """The printed digits, with a decimal point."""
    interpretation: Interpretation
    place: Place
    interval: str | None = None
    warnings: tuple[str, ...] = ()
    benchmark_label: str = ""
    """The benchmark's name as printed."""
    result: tuple[int, int] | None = None
    """The indexes of its exhibit in the revision's content, and of its result there. None for a board's row."""


def as_percent(value: str, unit: Unit) -> Decimal | None:
    """The value out of 100 with all its printed digits, or None for points and where the unit is in doubt."""
    number = Decimal(value)
    if unit is Unit.POINTS:
        return None
    if unit is Unit.FRACTION:
        return Decimal(f"{number.scaleb(2):f}")
    if unit is Unit.PERCENT or 1 < number <= 100:
        return number
    return None
