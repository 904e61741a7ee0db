"""Applies a new reading of a document to its claims, without losing or overwriting a decision."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime

from sqlmodel import Session, col, select

from orbench_etl.domain.claims import Form, Place, Status
from orbench_etl.domain.documents import Outcome, Reading
from orbench_etl.pipeline.history import record
from orbench_etl.pipeline.sightings import create_claim, set_places
from orbench_etl.review.joining import Printed, filled, join
from orbench_etl.review.revising import Held, compare
from orbench_etl.review.vocabulary import REVISION_POLICY, Action, Flag, Origin
from orbench_etl.store.tables.claims import Claim, interpretation_from
from orbench_etl.store.tables.documents import Document, StoredReading

LIVE = (Status.PENDING, Status.APPROVED)
_ABSENCE_FLAGS = {Flag.NO_LONGER_PRINTED, Flag.MISSED_BY_EXTRACTOR}


def apply_reading(session: Session, document: Document, reading: Reading, method: str) -> int:
    """Store a reading of the document's current revision, and return the number of new claims."""
    is_new_revision = _store_reading(session, document, reading, method)
    if reading.outcome is Outcome.UNREADABLE:
        return 0
    claims = claims_of(session, document.id, reading.benchmark)
    machine_read = {claim.id: claim for claim in claims if claim.origin != Origin.TYPED}
    corrections = {claim.corrects: claim for claim in claims if claim.corrects and claim.status in LIVE}
    comparison = compare([_held(claim, document) for claim in machine_read.values()], join(reading.findings))

    for claim_id, printed in comparison.found.items():
        _see_again(session, machine_read[claim_id], corrections.get(claim_id), document.sha256, printed)
    for claim_id in sorted(comparison.replaced):
        _supersede(session, machine_read[claim_id], corrections.get(claim_id))
    for claim_id in comparison.missing:
        _miss(machine_read[claim_id], corrections.get(claim_id), document.sha256)
    origin = Origin.BOARD if document.benchmark else Origin.EXTRACTED
    for printed, predecessor in comparison.new:
        create_claim(session, document.id, document.sha256, reading.benchmark, printed, origin).replaces = predecessor
    if is_new_revision:
        _flag_typed_claims(claims, document.sha256)
    return len(comparison.new)


def claims_of(session: Session, document_id: str, benchmark: str) -> Sequence[Claim]:
    query = select(Claim).where(Claim.document_id == document_id, Claim.benchmark == benchmark)
    return session.exec(query.where(col(Claim.duplicate_of).is_(None)).order_by(col(Claim.missing), Claim.id)).all()


def _store_reading(session: Session, document: Document, reading: Reading, method: str) -> bool:
    """Returns whether the claims have not been compared with this revision yet."""
    query = select(StoredReading).where(
        StoredReading.document_id == document.id, StoredReading.benchmark == reading.benchmark, StoredReading.current
    )
    previous = session.exec(query).first()
    is_new = previous is None or previous.sha256 != document.sha256 or previous.outcome == Outcome.UNREADABLE
    if previous and previous.sha256 != document.sha256:
        previous.current = False
    stored = StoredReading(
        document_id=document.id,
        sha256=document.sha256,
        benchmark=reading.benchmark,
        current=True,
        method=method,
        outcome=reading.outcome,
        cause=reading.cause,
        in_headline=reading.in_headline,
        mentions=[asdict(mention) for mention in reading.mentions],
        notices=[asdict(notice) for notice in reading.notices],
        read_at=datetime.now(UTC),
    )
    session.merge(stored)
    return is_new


def _held(claim: Claim, document: Document) -> Held:
    return Held(
        id=claim.id,
        model_label=claim.model_label,
        value=claim.value,
        interpretation=interpretation_from(claim.reading),
        pending=claim.status == Status.PENDING,
        same_bytes=claim.sha256 == document.sha256,
        already_missing=claim.missing and Flag.MISSED_BY_EXTRACTOR not in claim.flags,
    )


def _see_again(session: Session, claim: Claim, correction: Claim | None, sha256: str, printed: Printed) -> None:
    has_returned = claim.missing and claim.status in (Status.WITHDRAWN, Status.SUPERSEDED) and correction is None
    if has_returned:
        reason = "The latest revision prints it again."
        record(
            session, claim, Action.REOPEN, REVISION_POLICY, reason, status=Status.PENDING, flags=[Flag.PRINTED_AGAIN]
        )
    _reinterpret(claim, printed)
    claim.missing = False
    claim.set_flags(set(claim.flags) - _ABSENCE_FLAGS)
    set_places(session, claim, sha256, printed.places)
    if correction:
        correction.set_flags(set(correction.flags) - _ABSENCE_FLAGS)
        set_places(session, correction, sha256, corrected_places(printed.places, claim.value, correction.value))


def corrected_places(places: Sequence[Place], read_value: str, value: str) -> tuple[Place, ...]:
    """A correction stands where the claim stood. With other digits, it counts as typed in."""
    return tuple(place if value == read_value else replace(place, form=Form.TYPED) for place in places)


def _reinterpret(claim: Claim, printed: Printed) -> None:
    earlier = interpretation_from(claim.reading)
    if claim.status == Status.PENDING:
        if (earlier, claim.warnings) != (printed.interpretation, list(printed.warnings)):
            claim.interpret(printed.interpretation)
            claim.version += 1
        claim.reading, claim.interval = asdict(printed.interpretation), printed.interval
    else:
        latest = filled(earlier, printed.interpretation)
        claim.reading = asdict(latest)
        has_more = filled(claim.interpretation, latest) != claim.interpretation
        if claim.status == Status.APPROVED and latest != earlier and has_more:
            claim.set_flags({*claim.flags, Flag.CHANGE_PROPOSED})
    claim.warnings = list(printed.warnings)


def _supersede(session: Session, claim: Claim, correction: Claim | None) -> None:
    claim.missing = True
    standing = correction or claim
    if standing.status in LIVE:
        reason = "The latest revision prints another value, label or setting in its place."
        record(session, standing, Action.SUPERSEDE, REVISION_POLICY, reason, status=Status.SUPERSEDED)


def _miss(claim: Claim, correction: Claim | None, sha256: str) -> None:
    """Flag it once. A reviewer who keeps it is not asked again at every reading."""
    standing = correction or claim
    same_bytes = claim.sha256 == sha256
    is_news = not claim.missing or (not same_bytes and Flag.MISSED_BY_EXTRACTOR in standing.flags)
    claim.missing = True
    if is_news and standing.status in LIVE:
        flag = Flag.MISSED_BY_EXTRACTOR if same_bytes else Flag.NO_LONGER_PRINTED
        standing.set_flags((set(standing.flags) - _ABSENCE_FLAGS) | {flag})


def _flag_typed_claims(claims: Sequence[Claim], sha256: str) -> None:
    """No extractor can tell whether a number that was read off a chart survived a revision."""
    for claim in claims:
        if claim.origin == Origin.TYPED and not claim.corrects and claim.status in LIVE and claim.sha256 != sha256:
            claim.set_flags({*claim.flags, Flag.REVISED_SINCE_TYPED})
