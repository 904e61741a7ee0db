"""All that a release is built from, read from the store at one moment."""

from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from functools import cached_property

from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import Interpretation, Place
from orbench_etl.domain.departures import Departure
from orbench_etl.domain.documents import DocumentKind, Outcome
from orbench_etl.domain.models import Model


class SourceKind(StrEnum):
    OFFICIAL_LEADERBOARD = "official_leaderboard"
    INDEPENDENT_RUN = "independent_run"
    """A row of a board that the benchmark's makers do not run."""
    LAB_CLAIM = "lab_claim"
    THIRD_PARTY = "third_party"


BOARD_KINDS = (SourceKind.OFFICIAL_LEADERBOARD, SourceKind.INDEPENDENT_RUN)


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
    """None for points, and where the unit is in doubt."""
    interval: str | None
    interpretation: Interpretation
    source_kind: SourceKind
    reported_by: str | None
    """The id of the document's lab."""
    date: date | None
    """The document's date; for a leaderboard row, the row's own date or else the model's release."""
    document_id: str
    url: str | None
    sha256: str
    place: Place
    other_locators: tuple[str, ...]
    """Where else the same revision prints it."""
    decided_by: str
    decided_at: datetime
    points: Decimal | None = None
    """The value, where its metric's scale is points."""
    warnings: tuple[str, ...] = ()
    quoted_from: str | None = None
    """The claim id of the earlier score that this one repeats."""
    quoted_conditions: str | None = None
    """That score's conditions, in standard terms."""
    lab_reports: Decimal | None = None
    """For a third party's score, what the model's own lab reports instead."""

    @property
    def on_scale(self) -> Decimal | None:
        """The number on its metric's scale: a percentage, or points."""
        return self.value_pct if self.points is None else self.points


@dataclass(frozen=True, slots=True)
class DocumentRead:
    """A document's current revision, read for one benchmark."""

    document_id: str
    benchmark: str | None
    """None for every tracked benchmark for which the document has no other row. Most name few benchmarks."""
    lab: str | None
    kind: DocumentKind
    title: str
    url: str | None
    published: date | None
    sha256: str | None
    outcome: Outcome | None
    """None for a document that has not been read. Its `sha256` is None too if it could not be fetched."""
    warnings: tuple[str, ...] = ()
    in_headline: bool = False
    licence: str | None = None
    attribution: str | None = None
    stated: tuple[str, ...] = ()
    """The fields that a person set."""


@dataclass(frozen=True, slots=True)
class Abstract:
    """The abstract of a benchmark's paper, with the snapshot that it was read from."""

    benchmark: str
    text: str
    document_id: str
    url: str
    sha256: str
    fetched: date


@dataclass(frozen=True)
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
    abstracts: tuple[Abstract, ...] = ()
    fates: dict[str, Departure] = field(default_factory=dict)
    """What became of each of the `departures`."""

    def documents_of(self, benchmark: str) -> list[DocumentRead]:
        """One row for each document, in the order of their ids."""
        rows = self._documents.get(None, {}) | self._documents.get(benchmark, {})
        return [rows[document_id] for document_id in sorted(rows)]

    @cached_property
    def _documents(self) -> dict[str | None, dict[str, DocumentRead]]:
        by_benchmark: dict[str | None, dict[str, DocumentRead]] = {}
        for document in self.documents:
            by_benchmark.setdefault(document.benchmark, {})[document.document_id] = document
        return by_benchmark
