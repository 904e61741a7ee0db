"""All that a release is built from, read from the store at one moment."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum

from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import Interpretation, Place
from orbench_etl.domain.documents import DocumentKind, Outcome
from orbench_etl.domain.models import Model


class SourceKind(StrEnum):
    OFFICIAL_LEADERBOARD = "official_leaderboard"
    LAB_CLAIM = "lab_claim"
    THIRD_PARTY = "third_party"


class View(StrEnum):
    OFFICIAL = "official"
    CLAIMS = "claims"
    ALL = "all"


class Cause(StrEnum):
    """Who or what last changed something that is published."""

    SOURCE = "source"
    REVIEWER = "reviewer"
    REGISTRY = "registry"
    EXTRACTOR = "extractor"


@dataclass(frozen=True, slots=True)
class Score:
    """An approved claim, with its evidence and its decision."""

    claim_id: str
    benchmark: str
    model_id: str | None
    model_name: str | None
    model_label: str
    value: str
    value_pct: Decimal | None
    interval: str | None
    interpretation: Interpretation
    source_kind: SourceKind
    reported_by: str | None
    """The id of the document's lab."""
    date: date | None
    """The model's release for a leaderboard row, and otherwise the document's date."""
    document_id: str
    url: str | None
    sha256: str
    place: Place
    other_locators: tuple[str, ...]
    """Where else the same revision prints it."""
    decided_by: str
    decided_at: datetime


@dataclass(frozen=True, slots=True)
class DocumentRead:
    """A document's current revision, read for one benchmark."""

    document_id: str
    benchmark: str
    lab: str | None
    kind: DocumentKind
    title: str
    url: str | None
    published: date | None
    sha256: str | None
    outcome: Outcome | None
    """None, like `sha256`, for a document that is known but could not be fetched."""
    warnings: tuple[str, ...] = ()
    in_headline: bool = False
    licence: str | None = None
    attribution: str | None = None


@dataclass(frozen=True, slots=True)
class Ledger:
    benchmarks: tuple[Benchmark, ...]
    """The whole catalog; those that are `tracked` get a page."""
    models: tuple[Model, ...]
    capability_as_of: date | None
    lab_names: dict[str, str]
    scores: tuple[Score, ...]
    documents: tuple[DocumentRead, ...]
    departures: dict[str, Cause]
    """For each claim that was approved once and is not now, what took it out."""
    demo: bool = False
