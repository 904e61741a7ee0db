"""Pending claims in bulk: those of an exhibit or a filter, sorted by whether one step may approve them."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from orbench_etl.domain import warnings
from orbench_etl.domain.claims import Subject
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.identity import label_key
from orbench_etl.pipeline.extraction.contents import exhibit_ids_of
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.review.audit_log import settled_names
from orbench_etl.pipeline.review.decisions import get_claim
from orbench_etl.pipeline.review.queue import Listed, QueueFilter, StatusFilter, whole_queue
from orbench_etl.review.vocabulary import Origin
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim

_ANSWERED_BY = {
    warnings.METRIC_UNKNOWN: "metric",
    warnings.UNIT_UNKNOWN: "unit",
    warnings.MODEL_FROM_CONTEXT: "model_id",
    warnings.DAMAGED_TEXT: "model_id",
    warnings.SETTING_UNCLEAR: "setting",
    warnings.LABELS_REPEAT: "setting",
}

Settled = Mapping[tuple[str, str], str | None]


class Readiness(StrEnum):
    READY = "ready"
    UNMATCHED = "unmatched"
    """Nobody has said which model its name means."""
    WARNED = "warned"


@dataclass(frozen=True)
class Batch:
    """Pending claims, in the queue's order."""

    ready: list[Listed] = field(default_factory=list)
    unmatched: list[Listed] = field(default_factory=list)
    warned: list[Listed] = field(default_factory=list)

    @property
    def rows(self) -> list[Listed]:
        return [*self.ready, *self.unmatched, *self.warned]

    @property
    def fingerprint(self) -> str:
        """Changes when a claim is added, decided or changed."""
        return hashlib.sha256(repr(sorted(versions(self.rows).items())).encode()).hexdigest()


def pending_claims(home: Home, wanted: QueueFilter, *, accepted: Collection[str] = ()) -> Batch:
    """A warning that is `accepted`, or that the filter asks for, holds no claim back."""
    rows, batch = list(whole_queue(home, replace(wanted, status=StatusFilter.PENDING))), Batch()
    with home.read() as session:
        settled = settled_names(session, {row.document.id for row in rows})
    lists = {Readiness.READY: batch.ready, Readiness.UNMATCHED: batch.unmatched, Readiness.WARNED: batch.warned}
    for row in rows:
        lists[readiness(row.claim, settled, {*accepted, wanted.warning})].append(row)
    return batch


def table_of(home: Home, claim_id: str) -> QueueFilter:
    """The filter for the exhibit in which the claim is best seen. A leaderboard is one table."""
    with home.read() as session:
        claim = get_claim(session, claim_id)
    # A home of format 1 has no exhibits until its documents are read again.
    if read_documents(home, [claim.document_id]).documents:
        resolve_claims(home, claim.document_id)
    with home.read() as session:
        exhibit_id = next(iter(exhibit_ids_of(session, get_claim(session, claim_id))), None)
    if exhibit_id is None and claim.origin != Origin.BOARD:
        raise InputError(f"Claim {claim_id} stands in no table. Decide it by itself.")
    return QueueFilter(document=claim.document_id, exhibit=exhibit_id)


def readiness(claim: Claim, settled: Settled, accepted: Collection[str | None] = ()) -> Readiness:
    if any(name not in accepted for name in doubts(claim)):
        return Readiness.WARNED
    return Readiness.UNMATCHED if has_unknown_name(claim, settled) else Readiness.READY


def doubts(claim: Claim) -> list[str]:
    """Its flags, and the warnings that no reviewer has answered by mapping its row or column."""
    return [*claim.flags, *(name for name in claim.warnings if _ANSWERED_BY.get(name) not in claim.overrides)]


def has_unknown_name(claim: Claim, settled: Settled) -> bool:
    """A system or a derivative does not rank, so it needs no model."""
    is_settled = (claim.document_id, label_key(claim.model_label)) in settled
    return claim.model_id is None and claim.subject == Subject.MODEL and not is_settled


def versions(rows: Iterable[Listed]) -> dict[str, int]:
    return {row.claim.id: row.claim.version for row in rows}
