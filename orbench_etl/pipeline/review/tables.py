"""The claims that one table prints, and which of them may be approved in one step."""

from dataclasses import dataclass, field
from itertools import compress

from sqlmodel import Session, and_, col, select

from orbench_etl.documents.evidence.same_table import in_same_table
from orbench_etl.domain.claims import Form, Status
from orbench_etl.domain.errors import InputError, StaleError
from orbench_etl.pipeline.extraction.sightings import places_of
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.review.queue import Listed
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim, Sighting
from orbench_etl.store.tables.documents import Document


@dataclass(frozen=True)
class TableClaims:
    """The pending claims of one table, in reading order, each with its sighting in that table."""

    clean: list[Listed] = field(default_factory=list)
    doubtful: list[Listed] = field(default_factory=list)
    """Those with a warning or a flag, which are decided one by one."""


def table_claims(home: Home, claim_id: str) -> TableClaims:
    """The table in which the claim is best seen. Empty for a claim that stands in no table."""
    with home.read() as session:
        claim = decisions.get_claim(session, claim_id)
        place, rows = places_of(session, claim)[0], under_same_locator(session, claim)
    if rows and not place.caption:
        is_inside = in_same_table(home.snapshots.get(claim.sha256), place, [row.sighting.place for row in rows])
        rows = list(compress(rows, is_inside))
    table = TableClaims()
    for row in {row.claim.id: row for row in rows}.values():
        (table.doubtful if row.claim.warnings or row.claim.flags else table.clean).append(row)
    return table


def under_same_locator(session: Session, claim: Claim) -> list[Listed]:
    """The sightings of pending claims that may be in the claim's table, as far as the database can tell."""
    best = session.get_one(Sighting, (claim.id, claim.sha256, 0))
    if best.form != Form.TABLE:
        return []
    # Cards restart their numbering, so a locator alone does not name a table. Only a caption carries one over a page.
    names = ("form", "locator", "section", "caption", *(() if best.caption else ("page",)))
    query = (
        select(Claim, Sighting)
        .join(Sighting, and_(Sighting.claim_id == Claim.id, Sighting.sha256 == Claim.sha256))
        .where(*(getattr(Sighting, name) == getattr(best, name) for name in names))
        .where(Claim.document_id == claim.document_id, Claim.sha256 == claim.sha256)
        .where(Claim.benchmark == claim.benchmark, Claim.status == Status.PENDING)
        .order_by(col(Claim.reading_order), Claim.id)
    )
    document = session.get_one(Document, claim.document_id)
    return [Listed(each, document, sighting) for each, sighting in session.exec(query)]


def approve_table(
    home: Home, claim_id: str, reviewer: decisions.Who, *, seen: decisions.Seen | None = None, reason: str | None = None
) -> list[str]:
    """Approve the clean claims in this claim's table, or those of them that were `seen`. All land, or none."""
    clean = {row.claim.id: row.claim.version for row in table_claims(home, claim_id).clean}
    if seen is None and not clean:
        raise InputError(
            f"Claim {claim_id} is not in a table that has pending claims without warnings. "
            "Decide the claims one by one."
        )
    if changed := [each for each, version in (seen or {}).items() if clean.get(each) != version]:
        raise StaleError(
            f"{len(changed)} of these claims were decided or changed since you saw them, so nothing was recorded. "
            "Look at the table again."
        )
    chosen = clean if seen is None else seen
    decisions.approve(home, chosen, reviewer, reason=reason or "Approved with the rest of its table.")
    return list(chosen)
