"""Applies a new reading of a document to its claims, without losing or overwriting a decision."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from sqlmodel import Session, col, select

from orbench_etl.domain.claims import LIVE, Form, Place, Status
from orbench_etl.domain.documents import Outcome, Reading
from orbench_etl.domain.identity import label_key
from orbench_etl.domain.warnings import OTHER_BENCHMARK
from orbench_etl.pipeline.extraction.changes import carry_over, reinterpret
from orbench_etl.pipeline.extraction.contents import snapshots_of
from orbench_etl.pipeline.extraction.readings import store_readings
from orbench_etl.pipeline.extraction.sightings import UNLINKED, Located, ResultIds, create_claims, located, set_places
from orbench_etl.pipeline.review.audit_log import record_claim, state_of
from orbench_etl.review.decisions import Step
from orbench_etl.review.revisions import Held, compare
from orbench_etl.review.same_claim import PrintedClaim, join
from orbench_etl.review.vocabulary import REVISION_POLICY, Action, Flag, Origin
from orbench_etl.store.tables.claims import Claim, Sighting, interpretation_from
from orbench_etl.store.tables.documents import Document

_ABSENCE_FLAGS = {Flag.NO_LONGER_PRINTED, Flag.MISSED_BY_EXTRACTOR}


def apply_reading(session: Session, document: Document, reading: Reading, method: str) -> int:
    """For a board, whose rows are no stored results."""
    return apply_readings(session, document, [reading], method, {})


def apply_readings(
    session: Session, document: Document, readings: Sequence[Reading], method: str, ids: ResultIds
) -> int:
    """Store readings of the document's current revision, and return the number of new claims."""
    compared = store_readings(session, document, readings, method)
    readable = [reading for reading in readings if reading.outcome is not Outcome.UNREADABLE]
    revision = _Revision(session, document, [reading.benchmark for reading in readable], ids)
    for reading in readable:
        revision.compare(reading)
        if reading.benchmark not in compared:
            _flag_typed_claims(revision.claims[reading.benchmark], document.sha256)
    return revision.create_claims()


def claims_of(session: Session, document_id: str, benchmark: str) -> Sequence[Claim]:
    query = select(Claim).where(Claim.document_id == document_id, Claim.benchmark == benchmark)
    return session.exec(query.where(col(Claim.duplicate_of).is_(None)).order_by(Claim.id)).all()


def corrected_places(places: Sequence[Place], read_value: str, value: str) -> tuple[Place, ...]:
    """A correction stands where the claim stood. With other digits, it counts as typed in."""
    return tuple(place if value == read_value else replace(place, form=Form.TYPED) for place in places)


class _Revision:
    """A document's claims for some benchmarks, while they are compared with its current revision."""

    def __init__(self, session: Session, document: Document, benchmarks: Sequence[str], ids: ResultIds) -> None:
        self._session, self._document, self._sha256, self._ids = session, document, document.sha256, ids
        self._origin = Origin.BOARD if document.benchmark else Origin.EXTRACTED
        wanted = (
            Claim.document_id == document.id,
            col(Claim.benchmark).in_(benchmarks),
            col(Claim.duplicate_of).is_(None),
        )
        self.claims: dict[str, list[Claim]] = defaultdict(list)
        self._corrections: dict[str, Claim] = {}
        for claim in session.exec(select(Claim).where(*wanted).order_by(Claim.id)):
            self.claims[claim.benchmark].append(claim)
            if claim.corrects and claim.status in LIVE:
                self._corrections[claim.corrects] = claim
        self._seen_in: dict[str, set[str]] = defaultdict(set)
        self._places: dict[str, list[Located]] = defaultdict(list)
        for each in session.exec(select(Sighting).join(Claim).where(*wanted).order_by(col(Sighting.position))):
            self._seen_in[each.claim_id].update(filter(None, (each.sha256, each.picture)))
            if each.sha256 == self._sha256:
                self._places[each.claim_id].append((each.place, (each.exhibit_id, each.result_id)))
            session.expunge(each)  # Sightings are replaced by statements that the session does not follow.
        self._new: list[tuple[str, PrintedClaim]] = []
        self._predecessors: list[Claim | None] = []

    def compare(self, reading: Reading) -> None:
        printings = join(reading.findings)
        self._adopt_typed_claims(self.claims[reading.benchmark], printings)
        claims = {claim.id: claim for claim in self.claims[reading.benchmark] if claim.origin != Origin.TYPED}
        comparison = compare([self._held(claim) for claim in claims.values()], printings, self._sha256)
        for claim_id, printed in comparison.found.items():
            self._see_again(claims[claim_id], printed)
        for claim_id, successor_id in sorted(comparison.replaced.items()):
            self._supersede(claims[claim_id], claims[successor_id])
        for claim_id in comparison.missing:
            self._miss(claims[claim_id])
        for printed, predecessor in comparison.new:
            self._new.append((reading.benchmark, printed))
            self._predecessors.append(claims[predecessor] if predecessor else None)

    def create_claims(self) -> int:
        ids = create_claims(self._session, self._document.id, self._sha256, self._new, self._origin, self._ids)
        for claim_id, predecessor in zip(ids, self._predecessors, strict=True):
            if predecessor:
                successor = self._session.get_one(Claim, claim_id)
                successor.replaces = predecessor.id
                self._supersede(predecessor, successor)
        return len(ids)

    def _adopt_typed_claims(self, claims: Sequence[Claim], printings: Sequence[PrintedClaim]) -> None:
        """Once the extractor reads what a reviewer typed in, that claim is followed through revisions as any other."""
        machine_read = {(label_key(each.label_as_read), each.value) for each in claims if each.origin != Origin.TYPED}
        for claim in claims:
            if (label_key(claim.label_as_read), claim.value) in machine_read or claim.status not in LIVE:
                continue
            if any(each.is_claim(claim.model_label, claim.value, claim.interpretation) for each in printings):
                self._corrections.pop(claim.corrects or "", None)
                claim.origin, claim.corrects = self._origin, None
                claim.set_flags(set(claim.flags) - {Flag.REVISED_SINCE_TYPED})

    def _standing(self, claim: Claim) -> Claim:
        return self._corrections.get(claim.id, claim)

    def _last_seen_in(self, claim: Claim) -> str:
        """Its revision; or its picture, if the publisher has swapped that for another and left the page as it was."""
        pictures = [place.picture for place, _ in self._places[claim.id]]
        if pictures and all(pictures) and claim.sha256 == self._sha256 and self._snapshots.isdisjoint(pictures):
            return pictures[0] or claim.sha256
        return claim.sha256

    @cached_property
    def _snapshots(self) -> set[str]:
        return set(snapshots_of(self._session, self._sha256))

    def _held(self, claim: Claim) -> Held:
        return Held(
            id=claim.id,
            model_label=claim.label_as_read,
            value=claim.value,
            interpretation=interpretation_from(claim.reading),
            status=Status(self._standing(claim).status),
            last_seen_in=self._last_seen_in(claim),
            seen_in=frozenset(self._seen_in[claim.id]),
            missing=claim.missing,
            places=tuple(place for place, _ in self._places[claim.id]),
        )

    def _see_again(self, claim: Claim, printed: PrintedClaim) -> None:
        correction = self._corrections.get(claim.id)
        if claim.missing and claim.status in (Status.WITHDRAWN, Status.SUPERSEDED) and correction is None:
            step = Step(REVISION_POLICY, "The latest revision prints it again.")
            state = state_of(claim).to(Status.PENDING, Flag.PRINTED_AGAIN)
            record_claim(self._session, step, Action.REOPEN, claim, state)
        reinterpret(claim, printed)
        claim.missing_from = None
        self._move(claim, located(printed, self._ids))
        if correction:
            correction.interval = claim.interval if correction.value == claim.value else None
            correction.benchmark_label = claim.benchmark_label
            correction.warnings = [each for each in correction.warnings if each != OTHER_BENCHMARK]
            places = corrected_places(printed.places, claim.value, correction.value)
            self._move(correction, [(place, UNLINKED) for place in places])

    def _move(self, claim: Claim, places: list[Located]) -> None:
        claim.sha256 = self._sha256
        claim.set_flags(set(claim.flags) - _ABSENCE_FLAGS)
        if places != self._places[claim.id]:
            set_places(self._session, claim, self._sha256, places)

    def _supersede(self, claim: Claim, successor: Claim) -> None:
        carry_over(self._session, claim, self._corrections.get(claim.id), successor)
        claim.missing_from = self._sha256
        standing = self._standing(claim)
        if standing.status in LIVE:
            step = Step(REVISION_POLICY, "The latest revision prints another value, label or setting in its place.")
            record_claim(self._session, step, Action.SUPERSEDE, standing, state_of(standing).to(Status.SUPERSEDED))

    def _miss(self, claim: Claim) -> None:
        """Flag it once. A reviewer who keeps it is not asked again at every reading."""
        standing = self._standing(claim)
        same_bytes = self._last_seen_in(claim) == self._sha256
        is_news = not claim.missing or claim.missing_from == claim.sha256 != self._sha256
        claim.missing_from = self._sha256
        if is_news and standing.status in LIVE:
            flag = Flag.MISSED_BY_EXTRACTOR if same_bytes else Flag.NO_LONGER_PRINTED
            standing.set_flags((set(standing.flags) - _ABSENCE_FLAGS) | {flag})


def _flag_typed_claims(claims: Sequence[Claim], sha256: str) -> None:
    """No extractor can tell whether a number that was read off a chart survived a revision."""
    for claim in claims:
        if claim.origin == Origin.TYPED and not claim.corrects and claim.status in LIVE and claim.sha256 != sha256:
            claim.set_flags({*claim.flags, Flag.REVISED_SINCE_TYPED})
