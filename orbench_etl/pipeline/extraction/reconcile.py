"""Applies a new reading of a document to its claims, without losing or overwriting a decision."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime

from sqlmodel import Session, col, select

from orbench_etl.domain.claims import LIVE, Form, Place, Status
from orbench_etl.domain.documents import Outcome, Reading
from orbench_etl.domain.identity import label_key
from orbench_etl.pipeline.extraction.sightings import create_claim, set_places
from orbench_etl.pipeline.review.audit_log import record_claim, state_of
from orbench_etl.review.decisions import Step
from orbench_etl.review.revisions import Held, compare
from orbench_etl.review.same_claim import PrintedClaim, filled, join
from orbench_etl.review.vocabulary import REVISION_POLICY, Action, Flag, Origin
from orbench_etl.store.tables.claims import Claim, Sighting, interpretation_from
from orbench_etl.store.tables.documents import Document, StoredReading

_ABSENCE_FLAGS = {Flag.NO_LONGER_PRINTED, Flag.MISSED_BY_EXTRACTOR}


def apply_reading(session: Session, document: Document, reading: Reading, method: str) -> int:
    """Store a reading of the document's current revision, and return the number of new claims."""
    is_new_revision = _store_reading(session, document, reading, method)
    if reading.outcome is Outcome.UNREADABLE:
        return 0
    claims = claims_of(session, document.id, reading.benchmark)
    origin, printings = Origin.BOARD if document.benchmark else Origin.EXTRACTED, join(reading.findings)
    _adopt_typed_claims(claims, printings, origin)
    machine_read = {claim.id: claim for claim in claims if claim.origin != Origin.TYPED}
    corrections = {claim.corrects: claim for claim in claims if claim.corrects and claim.status in LIVE}
    held = [_held(session, claim, corrections.get(claim.id)) for claim in machine_read.values()]
    comparison = compare(held, printings, document.sha256)

    for claim_id, printed in comparison.found.items():
        _see_again(session, machine_read[claim_id], corrections.get(claim_id), document.sha256, printed)
    for claim_id in sorted(comparison.replaced):
        _supersede(session, machine_read[claim_id], corrections.get(claim_id), document.sha256)
    for claim_id in comparison.missing:
        _miss(machine_read[claim_id], corrections.get(claim_id), document.sha256)
    for printed, predecessor in comparison.new:
        create_claim(session, document.id, document.sha256, reading.benchmark, printed, origin).replaces = predecessor
    if is_new_revision:
        _flag_typed_claims(claims, document.sha256)
    return len(comparison.new)


def claims_of(session: Session, document_id: str, benchmark: str) -> Sequence[Claim]:
    query = select(Claim).where(Claim.document_id == document_id, Claim.benchmark == benchmark)
    return session.exec(query.where(col(Claim.duplicate_of).is_(None)).order_by(Claim.id)).all()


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


def _adopt_typed_claims(claims: Sequence[Claim], printings: Sequence[PrintedClaim], origin: Origin) -> None:
    """Once the extractor reads what a reviewer typed in, that claim is followed through revisions like any other."""
    machine_read = {(label_key(claim.model_label), claim.value) for claim in claims if claim.origin != Origin.TYPED}
    for claim in claims:
        if (label_key(claim.model_label), claim.value) in machine_read or claim.status not in LIVE:
            continue
        if any(each.is_claim(claim.model_label, claim.value, claim.interpretation) for each in printings):
            claim.origin, claim.corrects = origin, None
            claim.set_flags(set(claim.flags) - {Flag.REVISED_SINCE_TYPED})


def _held(session: Session, claim: Claim, correction: Claim | None) -> Held:
    return Held(
        id=claim.id,
        model_label=claim.model_label,
        value=claim.value,
        interpretation=interpretation_from(claim.reading),
        status=Status((correction or claim).status),
        last_seen_in=claim.sha256,
        seen_in=frozenset(session.exec(select(Sighting.sha256).where(Sighting.claim_id == claim.id))),
        missing=claim.missing,
    )


def _see_again(session: Session, claim: Claim, correction: Claim | None, sha256: str, printed: PrintedClaim) -> None:
    has_returned = claim.missing and claim.status in (Status.WITHDRAWN, Status.SUPERSEDED) and correction is None
    if has_returned:
        reason = "The latest revision prints it again."
        state = state_of(claim).to(Status.PENDING, Flag.PRINTED_AGAIN)
        record_claim(session, Step(REVISION_POLICY, reason), Action.REOPEN, claim, state)
    _reinterpret(claim, printed)
    claim.missing_from = None
    claim.set_flags(set(claim.flags) - _ABSENCE_FLAGS)
    set_places(session, claim, sha256, printed.places)
    if correction:
        correction.interval = claim.interval if correction.value == claim.value else None
        correction.set_flags(set(correction.flags) - _ABSENCE_FLAGS)
        set_places(session, correction, sha256, corrected_places(printed.places, claim.value, correction.value))


def corrected_places(places: Sequence[Place], read_value: str, value: str) -> tuple[Place, ...]:
    """A correction stands where the claim stood. With other digits, it counts as typed in."""
    return tuple(place if value == read_value else replace(place, form=Form.TYPED) for place in places)


def _reinterpret(claim: Claim, printed: PrintedClaim) -> None:
    earlier = interpretation_from(claim.reading)
    if claim.status == Status.PENDING:
        if (earlier, claim.warnings) != (printed.interpretation, list(printed.warnings)):
            claim.interpret(printed.interpretation)
            claim.version += 1
        claim.reading = asdict(printed.interpretation)
    else:
        latest = filled(earlier, printed.interpretation)
        claim.reading = asdict(latest)
        has_more = filled(claim.interpretation, latest) != claim.interpretation
        if claim.status == Status.APPROVED and latest != earlier and has_more:
            claim.set_flags({*claim.flags, Flag.CHANGE_PROPOSED})
    claim.interval, claim.warnings = printed.interval, list(printed.warnings)


def _supersede(session: Session, claim: Claim, correction: Claim | None, sha256: str) -> None:
    claim.missing_from = sha256
    standing = correction or claim
    if standing.status in LIVE:
        reason = "The latest revision prints another value, label or setting in its place."
        record_claim(
            session, Step(REVISION_POLICY, reason), Action.SUPERSEDE, standing, state_of(standing).to(Status.SUPERSEDED)
        )


def _miss(claim: Claim, correction: Claim | None, sha256: str) -> None:
    """Flag it once. A reviewer who keeps it is not asked again at every reading."""
    standing = correction or claim
    same_bytes = claim.sha256 == sha256
    is_news = not claim.missing or (claim.missing_from == claim.sha256 and not same_bytes)
    claim.missing_from = sha256
    if is_news and standing.status in LIVE:
        flag = Flag.MISSED_BY_EXTRACTOR if same_bytes else Flag.NO_LONGER_PRINTED
        standing.set_flags((set(standing.flags) - _ABSENCE_FLAGS) | {flag})


def _flag_typed_claims(claims: Sequence[Claim], sha256: str) -> None:
    """No extractor can tell whether a number that was read off a chart survived a revision."""
    for claim in claims:
        if claim.origin == Origin.TYPED and not claim.corrects and claim.status in LIVE and claim.sha256 != sha256:
            claim.set_flags({*claim.flags, Flag.REVISED_SINCE_TYPED})
