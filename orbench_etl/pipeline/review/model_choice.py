"""Approving a claim under a model that the reviewer chose or created, and teaching the registry its name."""

from dataclasses import dataclass
from datetime import date

from orbench_etl.catalog.labs import lab_id_for, load_labs
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.models import Model
from orbench_etl.pipeline.catalog.edits import add_alias, add_model
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.review.audit_log import decisions_on
from orbench_etl.review.vocabulary import is_policy
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim


@dataclass(frozen=True)
class NewModel:
    id: str
    name: str
    lab: str
    """Its id or its name."""
    release_date: date | None


def approve_as(home: Home, claim_id: str, version: int, model: str | NewModel, reviewer: str, *, alias: bool) -> None:
    """With `alias`, the claim's label means this model from now on, in every document.

    The registry is changed first, since it may refuse, and then the claim is still open to another choice.
    """
    if not model:
        raise InputError("Choose a model.")
    with home.read() as session:
        claim = decisions.get_claim(session, claim_id)
        decisions.check_fresh(session, claim, version, reviewer)
        decisions.check_decidable(claim)
        decided = len(decisions_on(session, claim_id))
    if isinstance(model, NewModel):
        model_id = _create(home, model, (claim.model_label,) if alias else (), reviewer)
    else:
        model_id = model
        if alias:
            add_alias(home, claim.model_label, model_id, reviewer)
    decisions.approve(home, {claim_id: _version_now(home, claim, decided)}, reviewer, model_id=model_id)


def _create(home: Home, new: NewModel, aliases: tuple[str, ...], reviewer: str) -> str:
    lab_id, names = lab_id_for(new.lab, load_labs(home.path)), load_registry(home).lab_names
    add_model(home, Model(new.id, new.name, lab_id, names.get(lab_id, new.lab), new.release_date, aliases), reviewer)
    return new.id


def _version_now(home: Home, seen: Claim, decided: int) -> int:
    """Changing the registry matches the claim anew, which raises its version. Any other change makes the view stale."""
    with home.read() as session:
        claim = decisions.get_claim(session, seen.id)
        since = decisions_on(session, seen.id)[decided:]
    is_unchanged = (claim.reading, claim.warnings, claim.missing) == (seen.reading, seen.warnings, seen.missing)
    return claim.version if is_unchanged and all(is_policy(each.reviewer) for each in since) else seen.version
