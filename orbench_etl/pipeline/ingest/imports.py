"""Takes in documents that a person saved, then extracts and resolves their claims. Fetches nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from pathlib import Path

from sqlmodel import Session, col, select

from orbench_etl.catalog.labs import lab_id_for, load_labs, unknown_lab_note
from orbench_etl.crawl.protocol import Role
from orbench_etl.documents.limits import MAX_BYTES, MEGABYTE
from orbench_etl.documents.metadata.describe import Hints, describe
from orbench_etl.domain.arrivals import Arrival
from orbench_etl.domain.claims import Status
from orbench_etl.domain.documents import DocumentKind, Outcome
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.sources import Lab
from orbench_etl.domain.urls import canonical_url
from orbench_etl.inputs.text import read_bytes
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.extraction.readings import DocumentReading, current_readings
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.ingest.bulk import ingest_all
from orbench_etl.pipeline.ingest.documents import Ingested
from orbench_etl.pipeline.ingest.edits import FACT_NAMES
from orbench_etl.pipeline.ingest.index import ImportMetadata, IndexFault, Item
from orbench_etl.pipeline.ingest.metadata import MetadataReader
from orbench_etl.pipeline.ingest.precedence import ByHand
from orbench_etl.pipeline.ingest.reversal import all_claims, as_they_stand
from orbench_etl.pipeline.ingest.saved_pages import saved_pictures
from orbench_etl.pipeline.review.audit_log import record_import
from orbench_etl.review.decisions import DocumentState, Event, Step
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.documents import Document
from orbench_etl.store.tables.sources import UrlState

Progress = Callable[[int, int], None]

_UNNAMED = "import"
_FILES_A_TRANSACTION = 50
_IDS_A_QUERY = 500
_MOST_TO_LEAST = (Outcome.UNREADABLE, Outcome.CLAIMS, Outcome.MENTIONED, Outcome.ABSENT)


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    facts: ImportMetadata
    folder: Path | None = None
    """Where a saved page's pictures are looked for."""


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


def import_items(
    home: Home, items: Sequence[Item | IndexFault], progress: Progress | None = None, *, by: str = _UNNAMED
) -> ImportSummary:
    """One bad file or row is reported in the summary, and the rest go on."""
    summary = archive_items(home, items, by=by)
    _extract(home, summary, progress)
    return summary


def archive_items(home: Home, items: Iterable[Item | IndexFault], *, by: str = _UNNAMED) -> ImportSummary:
    """The first half of an import, which alone needs the files. Any machine can do the reading later."""
    summary = ImportSummary()
    _archive(home, _loaded(items, summary), summary, Step.by(by), ByHand(corrects=True))
    return summary


def upload(
    home: Home, data: bytes, name: str, facts: ImportMetadata, step: Step, *, edition_of: str | None = None
) -> ImportSummary:
    """One document. It changes no fact that is known already. `name` is only shown, and is never used as a path."""
    _check_size(len(data), name)
    summary = ImportSummary()
    _archive(home, [File(name, data, facts)], summary, step, ByHand(edition_of=edition_of))
    _extract(home, summary, None)
    return summary


def _loaded(items: Iterable[Item | IndexFault], summary: ImportSummary) -> Iterator[File]:
    for item in items:
        if isinstance(item, IndexFault):
            summary.problems.append(item.message)
            continue
        try:
            yield File(str(item.path), _contents(item.path), item.facts, item.path.parent)
        except InputError as error:
            summary.problems.append(f"{item.origin}: {error}" if item.origin else str(error))


def _contents(path: Path) -> bytes:
    try:
        size, is_file = path.stat().st_size, path.is_file()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from error
    if not is_file:
        raise InputError(f"{path} is not a file. Name the document itself.")
    _check_size(size, str(path))
    return read_bytes(path)


def _check_size(size: int, name: str) -> None:
    if not size:
        raise InputError(f"{name} is empty. Download or save it again.")
    if size > MAX_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_BYTES // MEGABYTE} MB. Save a smaller copy.")


def _archive(home: Home, files: Iterable[File], summary: ImportSummary, step: Step, by_hand: ByHand) -> None:
    labs = load_labs(home.path)
    with MetadataReader() as reader:
        arrivals = ((file.name, _arrival(home, reader, file, _with_lab_id(file.facts, labs))) for file in files)
        while batch := list(islice(arrivals, _FILES_A_TRANSACTION)):
            with home.write() as session:
                results = ingest_all(session, [_completed(session, arrival) for _, arrival in batch], by_hand)
                for (name, _), ingested in zip(batch, results, strict=True):
                    summary.documents.append(_imported(name, ingested))
                    _report(session, name, ingested, summary, step, is_upload=not by_hand.corrects)


def _report(
    session: Session, name: str, ingested: Ingested, summary: ImportSummary, step: Step, *, is_upload: bool
) -> None:
    """Say what the file did, in the history and, where a person would not expect it, in the summary's notes."""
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


def _with_lab_id(facts: ImportMetadata, labs: dict[str, Lab]) -> ImportMetadata:
    return replace(facts, lab=lab_id_for(facts.lab, labs)) if facts.lab else facts


def _extract(home: Home, summary: ImportSummary, progress: Progress | None) -> None:
    if not summary.documents:
        return
    summary.new_claims = read_documents(home, {each.document_id for each in summary.documents}, progress).new_claims
    resolve_claims(home)
    with home.read() as session:
        for start in range(0, len(summary.documents), _IDS_A_QUERY):
            _fill_in(session, summary.documents[start : start + _IDS_A_QUERY])
    labs, named = load_labs(home.path), dict.fromkeys(each.lab for each in summary.documents)
    summary.notes += filter(None, [*(unknown_lab_note(lab, labs) for lab in named), *map(_gap_note, summary.documents)])


def _arrival(home: Home, reader: MetadataReader, file: File, facts: ImportMetadata) -> Arrival:
    name, data = file.name, file.data
    front, file_name = reader.read(data), Path(name).name.encode(errors="replace").decode()
    hints = Hints(facts.title, facts.published, facts.kind, fallback_title=Path(file_name).stem)
    about = describe(front, hints, facts.url or file_name)
    given = {"lab_id": facts.lab, "kind": facts.kind, "title": facts.title, "published": facts.published}
    return Arrival(
        home.snapshots.put(data),
        len(data),
        url=facts.url,
        lab_id=facts.lab,
        kind=about.kind,
        title=" ".join((facts.title or "").split()) or about.title,
        published=about.published,
        content_hash=front.content_hash,
        about=about.about,
        pictures=saved_pictures(data, file.folder, facts.url, home.snapshots.put),
        stated=tuple(name for name, value in given.items() if value),
    )


def _completed(session: Session, arrival: Arrival) -> Arrival:
    """What a crawl knew of the document that it could not fetch fills the gaps."""
    known = session.get(UrlState, (Role.DOCUMENT.value, canonical_url(arrival.url))) if arrival.url else None
    if not known or not known.kind:
        return arrival
    is_kind_open = arrival.kind is DocumentKind.OTHER and "kind" not in arrival.stated
    return replace(
        arrival,
        lab_id=arrival.lab_id or known.lab_id,
        kind=DocumentKind(known.kind) if is_kind_open else arrival.kind,
        published=arrival.published or known.published,
    )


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
