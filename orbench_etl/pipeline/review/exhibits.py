"""An exhibit as a reviewer works on it: its stored grid, the claim behind each number, and what is still open."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlmodel import Session, select

from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import Status
from orbench_etl.domain.exhibits import Exhibit, ExhibitKind, GridCell, Result
from orbench_etl.domain.identity import label_key
from orbench_etl.extract.matching import matcher_for, name_key
from orbench_etl.pipeline.catalog.benchmarks import benchmarks
from orbench_etl.pipeline.catalog.discovery import add_benchmark
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.extraction.contents import (
    LoadedExhibit,
    claims_by_result,
    exhibits_of,
    load_exhibit,
    load_exhibits,
)
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.ingest.documents import get_document
from orbench_etl.pipeline.review.audit_log import settled_names
from orbench_etl.pipeline.review.bulk import Readiness, Settled, doubts, has_unknown_name, readiness
from orbench_etl.review.decisions import Step
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.documents import Document

UNTRACKED = "untracked"
LEFT_OUT = "left_out"
"""Its benchmark is tracked, and it has no claim: it was taken for a part of the benchmark, or is out of range."""


@dataclass(frozen=True)
class Number:
    """One result, with its claim if its benchmark is tracked."""

    id: str
    result: Result
    claim: Claim | None
    state: str
    """A pending claim's `Readiness`, a decided one's status, `UNTRACKED` or `LEFT_OUT`."""
    benchmark: Benchmark | None = None
    """For one without a claim: what its label means in the catalog."""
    confirmed_by: Document | None = None
    """Another document whose approved claim gives the same score."""

    @property
    def doubts(self) -> list[str]:
        return doubts(self.claim) if self.claim and (self.claim.status == Status.PENDING or self.claim.flagged) else []


@dataclass(frozen=True)
class ExhibitView:
    id: str
    document: Document
    exhibit: Exhibit
    numbers: list[Number]
    unknown_names: Counter[str]
    """With the number of pending claims under each."""

    @cached_property
    def counts(self) -> Counter[str]:
        """By state. A claim that stands in two cells counts once."""
        return Counter({each.claim.id if each.claim else each.id: each.state for each in self.numbers}.values())

    @property
    def untracked(self) -> list[str]:
        """The benchmarks that are printed here and not tracked: by the catalog's name, or else as printed."""
        names = (
            each.benchmark.name if each.benchmark else each.result.full_name or each.result.benchmark_label
            for each in self.numbers
            if each.state == UNTRACKED
        )
        return list(dict.fromkeys(filter(None, names)))

    def in_line(self, label: GridCell) -> list[Number]:
        """The numbers of the columns under a header, or of the rows beside any other label."""
        if label.row < self.exhibit.header_rows:
            columns = range(label.column, label.column + label.column_span)
            return [each for each in self.numbers if each.result.column in columns]
        return [each for each in self.numbers if each.result.row in range(label.row, label.row + label.row_span)]


def exhibit_view(home: Home, document_id: str, exhibit_id: str) -> ExhibitView:
    with home.read() as session:
        document = get_document(session, document_id)
        loaded = load_exhibit(session, document.sha256, exhibit_id)
        claims, settled = claims_by_result(session, document, exhibit_id), settled_names(session, [document.id])
        confirmed = _confirmations(session, claims.values())
    return _view(document, loaded, claims, settled, confirmed, tuple(benchmarks(home).values()))


def document_views(home: Home, document_id: str) -> list[ExhibitView]:
    """The exhibits that hold results, in reading order."""
    catalog = tuple(benchmarks(home).values())
    with home.read() as session:
        document = get_document(session, document_id)
        claims, settled = claims_by_result(session, document), settled_names(session, [document.id])
        loaded = load_exhibits(session, document.sha256)
    return [_view(document, each, claims, settled, {}, catalog) for each in loaded if each.result_ids]


def own_scores(home: Home, views: Sequence[ExhibitView]) -> dict[str, dict[str, list[tuple[ExhibitView, Number]]]]:
    """What a document reports for the models that it is about; or else for its lab's; or else for all.

    By the model's label and then the benchmark's, each in one spelling. The largest exhibit comes first.
    """
    models: dict[str, str] = {}
    names: dict[str, str] = {}
    scores: dict[str, dict[str, list[tuple[ExhibitView, Number]]]] = defaultdict(lambda: defaultdict(list))
    for view in sorted(views, key=lambda view: -len(view.numbers)):
        for number in view.numbers:
            model, benchmark = number.result.model_label, number.result.benchmark_label
            own = scores[models.setdefault(label_key(model), model)]
            own[names.setdefault(name_key(benchmark), benchmark)].append((view, number))
    labels = _own_models(home, views[0].document, list(scores)) if views else []
    most_first = sorted(labels, key=lambda label: -len(scores[label]))
    return {label: dict(scores[label]) for label in most_first}


def header_exhibit(home: Home, sha256: str, exhibit_id: str, exhibit: Exhibit) -> Exhibit:
    """The exhibit on whose page the header is printed: this one, or the table that it continues."""
    if not exhibit.carried_rows:
        return exhibit
    with home.read() as session:
        tables = [each.id for each in exhibits_of(session, sha256) if each.kind == ExhibitKind.TABLE]
        earlier = (load_exhibit(session, sha256, each) for each in reversed(tables[: tables.index(exhibit_id)]))
        return next((each.exhibit for each in earlier if not each.exhibit.carried_rows), exhibit)


def track(home: Home, document_id: str, label: str, step: Step) -> Benchmark:
    """This document's claims follow at once, and the others' with the next run."""
    benchmark, _ = add_benchmark(home, label, step)
    read_documents(home, [document_id])
    resolve_claims(home, document_id)
    return benchmark


def _own_models(home: Home, document: Document, labels: list[str]) -> list[str]:
    about = tuple(map(label_key, document.about))
    if named := [label for label in labels if label_key(label).startswith(about)]:
        return named
    lab_of = load_registry(home).lab_of_family
    return [label for label in labels if document.lab_id and lab_of(label) == document.lab_id] or labels


def _view(
    document: Document,
    loaded: LoadedExhibit,
    claims: dict[str, Claim],
    settled: Settled,
    confirmed: dict[str, Document],
    catalog: tuple[Benchmark, ...],
) -> ExhibitView:
    numbers, matcher = [], matcher_for(catalog)
    for result_id, result in zip(loaded.result_ids, loaded.exhibit.results, strict=True):
        if claim := claims.get(result_id):
            state = readiness(claim, settled) if claim.status == Status.PENDING else claim.status
            numbers.append(Number(result_id, result, claim, str(state), confirmed_by=confirmed.get(claim.id)))
        else:
            meant = matcher.benchmark_of(result)
            numbers.append(Number(result_id, result, None, LEFT_OUT if meant and meant.tracked else UNTRACKED, meant))
    pending = {each.claim.id: each.claim for each in numbers if each.claim and each.state in set(Readiness)}
    unknown = Counter(each.model_label for each in pending.values() if has_unknown_name(each, settled))
    return ExhibitView(loaded.id, document, loaded.exhibit, numbers, unknown)


def _confirmations(session: Session, claims: Iterable[Claim]) -> dict[str, Document]:
    """By claim: another document whose approved claim has the same model, benchmark, metric and digits."""
    matched = [each for each in claims if each.model_id]
    if not matched:
        return {}
    query = (
        select(Claim, Document)
        .join(Document)
        .where(Claim.status == Status.APPROVED, Claim.document_id != matched[0].document_id)
    )
    alike = query.where(
        *(
            getattr(Claim, name).in_({getattr(each, name) for each in matched})
            for name in ("model_id", "benchmark", "value")
        )
    )
    approved = {_score(claim): document for claim, document in session.exec(alike)}
    return {each.id: approved[_score(each)] for each in matched if _score(each) in approved}


def _score(claim: Claim) -> tuple[str | None, ...]:
    return claim.model_id, claim.benchmark, claim.metric, claim.value, claim.subject
