"""What an import did with each file, for the command's output and for the history."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from sqlmodel import Session, col, select

from orbench_etl.catalog.labs import load_labs, unknown_lab_note
from orbench_etl.domain.claims import Status
from orbench_etl.domain.documents import DocumentKind, Outcome
from orbench_etl.pipeline.extraction.readings import DocumentReading, current_readings
from orbench_etl.pipeline.ingest.documents import Ingested
from orbench_etl.pipeline.ingest.edits import FACT_NAMES
from orbench_etl.pipeline.ingest.reversal import all_claims, as_they_stand
from orbench_etl.pipeline.review.audit_log import record_import
from orbench_etl.review.decisions import DocumentState, Event, Step
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.documents import Document

_IDS_A_QUERY = 500
_MOST_TO_LEAST = (Outcome.UNREADABLE, Outcome.CLAIMS, Outcome.MENTIONED, Outcome.ABSENT)


@dataclass
class Imported:
    file: str
    document_id: str
    new_document: bool
    new_revision: bool
    title: str = ""
    lab: str | None = None
    kind: str = DocumentKind.OTHER
    published: date | None = None
    outcomes: dict[str, str] = field(default_factory=dict)
    """By benchmark."""
    cause: str | None = None
    """Why it is unreadable."""
    pending_claims: int = 0
    only_archived: bool = False
    """It did not become the document's current revision."""

    @property
    def outcome(self) -> Outcome | None:
        return next((each for each in _MOST_TO_LEAST if each in self.outcomes.values()), None)


@dataclass
class ImportSummary:
    documents: list[Imported] = field(default_factory=list)
    """One for each file, so a document may stand twice."""
    problems: list[str] = field(default_factory=list)
    """Files and rows that were not imported."""
    notes: list[str] = field(default_factory=list)
    new_claims: int = 0

    @property
    def pending_claims(self) -> int:
        return sum({each.document_id: each.pending_claims for each in self.documents}.values())

    @property
    def unreadable(self) -> list[Imported]:
        return [each for each in self.documents if each.outcome is Outcome.UNREADABLE]

    def line(self) -> str:
        new = sum(each.new_document for each in self.documents)
        archived = sum(each.only_archived and each.new_revision for each in self.documents)
        revised = sum(each.new_revision for each in self.documents) - new - archived
        count = len(self.documents)
        return (
            f"Imported {count} {'file' if count == 1 else 'files'}: {new} new, {revised} revised, "
            f"{f'{archived} only archived, ' if archived else ''}{count - new - revised - archived} already held."
        )

    def outcome_lines(self) -> Iterator[str]:
        for benchmark in sorted({benchmark for each in self.documents for benchmark in each.outcomes}):
            counts = Counter(each.outcomes.get(benchmark) for each in self.documents)
            yield (
                f"{benchmark}: {counts[Outcome.CLAIMS]} with claims, {counts[Outcome.MENTIONED]} mentioned, "
                f"{counts[Outcome.ABSENT]} absent, {counts[Outcome.UNREADABLE]} unreadable."
            )


def add_outcomes(home: Home, summary: ImportSummary) -> None:
    """Once the documents have been read."""
    with home.read() as session:
        for start in range(0, len(summary.documents), _IDS_A_QUERY):
            _fill_in(session, summary.documents[start : start + _IDS_A_QUERY])
    labs, named = load_labs(home.path), dict.fromkeys(each.lab for each in summary.documents)
    summary.notes += filter(None, [*(unknown_lab_note(lab, labs) for lab in named), *map(_gap_note, summary.documents)])


def report(
    session: Session, name: str, ingested: Ingested, summary: ImportSummary, step: Step, *, is_upload: bool
) -> None:
    """Say what the file did, in the history and, where a person would not expect it, in the summary's notes."""
    summary.documents.append(_imported(name, ingested))
    document = session.get_one(Document, ingested.document_id)
    changed = [
        f"its {FACT_NAMES[each]} is now {getattr(document, each)}" for each in ingested.before if each in FACT_NAMES
    ]
    surprises = []
    if ingested.only_archived:
        surprises.append(f"It was only archived, and changes no claim: {ingested.only_archived}.")
    if ingested.overruled:
        stay = " and ".join(f"{FACT_NAMES[each]} ({getattr(document, each) or 'none'})" for each in ingested.overruled)
        surprises.append(f"The document keeps its {stay}. `orbench documents edit` changes that.")
    if document.set_aside:
        surprises.append("The document is set aside, so it is not read.")
    if ingested.only_archived and not document.benchmark:
        surprises.append(
            f"`orbench documents use-revision {document.id} {ingested.sha256[:12]}` makes it the current one."
        )
    if notes := [f"The document changed: {', '.join(changed)}."] * bool(changed) + surprises:
        summary.notes.append(f"{name}: {' '.join(notes)}")
    if is_upload or ingested.new_revision or ingested.before:
        note = " ".join([*filter(None, [_outcome(ingested)]), *surprises])
        event = Event(
            subject=Path(name).name.encode(errors="replace").decode(), note=note, is_new_document=ingested.new_document
        )
        moved = as_they_stand(all_claims(session, document)) if "sha256" in ingested.before else None
        record_import(
            session, step, document.id, event, DocumentState(**ingested.before), DocumentState(**ingested.after), moved
        )


def _outcome(ingested: Ingested) -> str | None:
    if ingested.only_archived:
        return None
    if ingested.new_document:
        return "It is a new document."
    return "The document has a new current revision." if "sha256" in ingested.before else "It was archived already."


def _imported(name: str, ingested: Ingested) -> Imported:
    return Imported(
        name,
        ingested.document_id,
        ingested.new_document,
        ingested.new_revision,
        only_archived=bool(ingested.only_archived),
    )


def _fill_in(session: Session, batch: list[Imported]) -> None:
    ids = {each.document_id for each in batch}
    documents = {row.id: row for row in session.exec(select(Document).where(col(Document.id).in_(ids)))}
    pending = Counter(
        session.exec(select(Claim.document_id).where(col(Claim.document_id).in_(ids), Claim.status == Status.PENDING))
    )
    readings: dict[str, list[DocumentReading]] = {}
    for reading in current_readings(session, ids):
        readings.setdefault(reading.document_id, []).append(reading)
    for each in batch:
        document, own = documents[each.document_id], readings.get(each.document_id, [])
        each.title, each.lab, each.kind, each.published = (
            document.title,
            document.lab_id,
            document.kind,
            document.published,
        )
        each.outcomes = {reading.benchmark: reading.outcome for reading in own}
        each.cause = next((reading.cause for reading in own if reading.cause), None)
        each.pending_claims = pending[each.document_id]


def _gap_note(document: Imported) -> str | None:
    """Without a lab a score counts as a third party's, and without a date it has no place among the records."""
    gaps = [option for option, value in (("--lab", document.lab), ("--published", document.published)) if not value]
    if gaps and document.pending_claims:
        return (
            f"{document.file} has claims, and rankings need more about it. Import it again with {' and '.join(gaps)}."
        )
    return None
