"""The page of one claim, and that of its whole table."""

from typing import Any

from fastapi import APIRouter, Response

from orbench_etl.catalog.labs import load_labs
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.review.claim_context import ClaimContext, dossier_of
from orbench_etl.pipeline.review.queue import Listed, count_queue, neighbour
from orbench_etl.pipeline.review.tables import table_claims
from orbench_etl.web import forms
from orbench_etl.web.auth.session import DeskRequest, Member
from orbench_etl.web.evidence import Evidence, exhibit, picture_url, table_exhibits
from orbench_etl.web.pages import page

router = APIRouter(prefix="/claims/{claim_id}")
_MODELS_OFFERED = 9
"""Each gets a digit as its key."""
_MODELS_SUGGESTED = 3
_RIVALS_PICTURED = 3


@router.get("")
def claim(visit: Member, claim_id: str) -> Response:
    return claim_page(visit, claim_id)


@router.get("/table")
def table(visit: Member, claim_id: str) -> Response:
    return table_page(visit, claim_id)


def claim_page(
    visit: DeskRequest, claim_id: str, *, error: str | None = None, status: int = 200, form: str = ""
) -> Response:
    """`form` names the one that failed, which is shown open, with what was typed into it."""
    home, wanted = visit.home, forms.queue_filter(visit)
    dossier = dossier_of(home, claim_id)
    shown = min(forms.whole_number(visit.query("sighting"), "sighting") or 0, len(dossier.places) - 1)
    following = neighbour(home, wanted, claim_id)
    return page(
        visit,
        "claim.html",
        status=status,
        error=error,
        failed=form,
        **_about(visit, dossier),
        **_model_choices(visit, dossier),
        exhibit=exhibit(home, dossier.claim.sha256, dossier.places[shown]),
        shown=shown,
        rivals=[_pictured(visit, row) for row in dossier.conflicts[:_RIVALS_PICTURED]],
        earlier=_earlier_edition(visit, dossier),
        following=following,
        next_picture=_picture_of(following),
        previous=neighbour(home, wanted, claim_id, backwards=True),
        left=count_queue(home, wanted),
        receipt=forms.receipt(visit),
    )


def table_page(visit: DeskRequest, claim_id: str, *, error: str | None = None, status: int = 200) -> Response:
    dossier, table = dossier_of(visit.home, claim_id), table_claims(visit.home, claim_id)
    exhibits = table_exhibits(visit.home, dossier.claim.sha256, [row.sighting.place for row in table.clean])
    return page(
        visit, "table.html", status=status, error=error, table=table, exhibits=exhibits, **_about(visit, dossier)
    )


def _about(visit: DeskRequest, dossier: ClaimContext) -> dict[str, Any]:
    return {
        "dossier": dossier,
        "claim": dossier.claim,
        "document": dossier.document,
        "benchmark": dossier.benchmark,
        "labs": load_labs(visit.home.path),
        "filters": forms.filter_query(forms.queue_filter(visit)),
    }


def _model_choices(visit: DeskRequest, dossier: ClaimContext) -> dict[str, Any]:
    registry, search = load_registry(visit.home), visit.query("search")
    known = (dossier.matched, *dossier.suggestions) if dossier.matched != dossier.model else dossier.suggestions
    suggested = [each for each in dict.fromkeys(known) if each]
    found = registry.search(search, _MODELS_OFFERED) if search else suggested[:_MODELS_SUGGESTED]
    document = dossier.document
    return {
        "search": search,
        "candidates": found,
        "new_model": registry.propose(dossier.claim.model_label, document.lab_id, document.published, document.about),
    }


def _earlier_edition(visit: DeskRequest, dossier: ClaimContext) -> tuple[Listed, Evidence] | None:
    """The claim that a revision replaced. A corrected claim stands on the same page, so it needs no picture."""
    earlier = dossier.predecessor
    return _pictured(visit, earlier) if earlier and earlier.claim.sha256 != dossier.claim.sha256 else None


def _pictured(visit: DeskRequest, row: Listed) -> tuple[Listed, Evidence]:
    return row, exhibit(visit.home, row.claim.sha256, row.sighting.place)


def _picture_of(row: Listed | None) -> str | None:
    """The browser fetches it while this claim is being read, so that the next one appears at once."""
    return picture_url(row.claim.sha256, row.sighting.page or 1) if row and row.sighting.box else None
