"""Stores new claims, and the places where a claim stands."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from itertools import zip_longest
from typing import Any

from sqlmodel import Session, col, delete, insert, select

from orbench_etl.domain.claims import Place
from orbench_etl.domain.identity import claim_ids
from orbench_etl.review.same_claim import PrintedClaim
from orbench_etl.review.vocabulary import Origin
from orbench_etl.store.tables.claims import Claim, Sighting

ResultIds = Mapping[tuple[int, int], tuple[str, str]]
"""For each `Finding.result`, the ids of the stored exhibit and result."""

Located = tuple[Place, tuple[str | None, str | None]]
"""A place, with the ids of its exhibit and result."""

UNLINKED = (None, None)


def located(printed: PrintedClaim, ids: ResultIds) -> list[Located]:
    pairs = zip_longest(printed.places, printed.results)
    return [(place, ids[result] if result and ids else UNLINKED) for place, result in pairs]


def create_claim(
    session: Session, document_id: str, sha256: str, benchmark: str, printed: PrintedClaim, origin: Origin
) -> Claim:
    [claim_id] = create_claims(session, document_id, sha256, [(benchmark, printed)], origin, {})
    return session.get_one(Claim, claim_id)


def create_claims(
    session: Session,
    document_id: str,
    sha256: str,
    new: Sequence[tuple[str, PrintedClaim]],
    origin: Origin,
    ids: ResultIds,
) -> list[str]:
    """Takes each with its benchmark, and returns their ids. A card may give thousands, so they are inserted at once."""
    if not new:
        return []
    free = _free_ids(session, document_id, new)
    shared = {"document_id": document_id, "sha256": sha256, "origin": origin, "first_seen_at": datetime.now(UTC)}
    claims, sightings = [], []
    for claim_id, (benchmark, printed) in zip(free, new, strict=True):
        claims.append({"id": claim_id, "benchmark": benchmark, **shared, **_claim_row(printed)})
        sightings += _sighting_rows(claim_id, sha256, located(printed, ids))
    for table, rows in ((Claim, claims), (Sighting, sightings)):
        if rows:
            session.exec(insert(table).execution_options(render_nulls=True), params=rows)
    return free


def set_places(session: Session, claim: Claim, sha256: str, places: Sequence[Located]) -> None:
    """Say where one revision prints the claim. Sightings in other revisions stay."""
    session.exec(delete(Sighting).where(col(Sighting.claim_id) == claim.id, col(Sighting.sha256) == sha256))
    session.exec(insert(Sighting), params=_sighting_rows(claim.id, sha256, places))


def places_of(session: Session, claim: Claim) -> list[Place]:
    """In the latest revision that holds the claim, best evidence first."""
    query = select(Sighting).where(Sighting.claim_id == claim.id, Sighting.sha256 == claim.sha256)
    return [sighting.place for sighting in session.exec(query.order_by(col(Sighting.position)))]


def _free_ids(session: Session, document_id: str, new: Sequence[tuple[str, PrintedClaim]]) -> list[str]:
    choices = [claim_ids(document_id, key, each.model_label, each.value, each.interpretation) for key, each in new]
    free = [next(each) for each in choices]
    taken = set(session.exec(select(Claim.id).where(col(Claim.id).in_(free))))
    for index, others in enumerate(choices):
        if free[index] in taken:
            free[index] = next(each for each in others if each not in taken and not session.get(Claim, each))
        taken.add(free[index])
    return free


def _claim_row(printed: PrintedClaim) -> dict[str, Any]:
    reading = asdict(printed.interpretation)
    as_printed = {name: getattr(printed, name) for name in ("model_label", "benchmark_label", "value", "interval")}
    return as_printed | reading | {"reading": reading, "warnings": list(printed.warnings)}


def _sighting_rows(claim_id: str, sha256: str, places: Sequence[Located]) -> list[dict[str, Any]]:
    return [
        {"claim_id": claim_id, "sha256": sha256, "position": position, "exhibit_id": exhibit_id, "result_id": result_id}
        | {name: getattr(place, name) for name in Place.__dataclass_fields__}
        for position, (place, (exhibit_id, result_id)) in enumerate(places)
    ]
