"""Stores a new claim, and the places where a claim stands."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime

from sqlmodel import Session, col, delete, select

from orbench_etl.domain.claims import Place
from orbench_etl.domain.identity import claim_ids
from orbench_etl.review.same_claim import PrintedClaim
from orbench_etl.review.vocabulary import Origin
from orbench_etl.store.tables.claims import Claim, Sighting


def create_claim(
    session: Session, document_id: str, sha256: str, benchmark: str, printed: PrintedClaim, origin: Origin
) -> Claim:
    ids = claim_ids(document_id, benchmark, printed.model_label, printed.value, printed.interpretation)
    claim = Claim(
        id=next(each for each in ids if not session.get(Claim, each)),
        document_id=document_id,
        benchmark=benchmark,
        model_label=printed.model_label,
        value=printed.value,
        interval=printed.interval,
        origin=origin,
        reading=asdict(printed.interpretation),
        warnings=list(printed.warnings),
        sha256=sha256,
        first_seen_at=datetime.now(UTC),
        **asdict(printed.interpretation),
    )
    session.add(claim)
    session.flush()
    set_places(session, claim, sha256, printed.places)
    return claim


def set_places(session: Session, claim: Claim, sha256: str, places: Sequence[Place]) -> None:
    """Say where one revision prints the claim. Sightings in other revisions stay."""
    claim.sha256 = sha256
    session.exec(delete(Sighting).where(col(Sighting.claim_id) == claim.id, col(Sighting.sha256) == sha256))
    for position, place in enumerate(places):
        session.add(Sighting(claim_id=claim.id, sha256=sha256, position=position, **asdict(place)))


def places_of(session: Session, claim: Claim) -> list[Place]:
    """In the latest revision that holds the claim, best evidence first."""
    query = select(Sighting).where(Sighting.claim_id == claim.id, Sighting.sha256 == claim.sha256)
    return [sighting.place for sighting in session.exec(query.order_by(col(Sighting.position)))]
