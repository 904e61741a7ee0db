"""Claims that a reviewer types in: corrections, and numbers that only a chart shows."""

from dataclasses import dataclass, replace

from sqlmodel import Session

from orbench_etl.documents.evidence.locate import page_count
from orbench_etl.domain import warnings
from orbench_etl.domain.claims import LIVE, Form, Interpretation, Place, Status
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.identity import label_key
from orbench_etl.pipeline.catalog.benchmarks import get_benchmark
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.extraction.contents import snapshots_of
from orbench_etl.pipeline.extraction.reconcile import claims_of, corrected_places
from orbench_etl.pipeline.extraction.sightings import create_claim, places_of
from orbench_etl.pipeline.ingest.documents import get_document
from orbench_etl.pipeline.review.audit_log import record_claim, state_of
from orbench_etl.pipeline.review.decisions import (
    Who,
    approve_as_state,
    approved_state,
    check_open,
    get_claim,
    known_model_id,
)
from orbench_etl.review.decisions import Step
from orbench_etl.review.same_claim import PrintedClaim, contradicts, filled
from orbench_etl.review.validation import check_meaning, check_range, printed_value, with_sole_metric
from orbench_etl.review.vocabulary import Action, Origin
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim

_NO_CORRECTION_ANSWERS = (warnings.APPROXIMATE, warnings.FOOTNOTE, warnings.OTHER_BENCHMARK)


@dataclass(frozen=True)
class TypedClaim:
    """What the reviewer says that the document prints."""

    value: str
    interpretation: Interpretation
    model_id: str | None = None
    """None leaves the model to the corrected claim, or to the registry."""


def correct(
    home: Home, claim_id: str, version: int | None, entry: TypedClaim, by: Who, *, reason: str | None = None
) -> str:
    """Supersede the claim with an approved, typed one on the same evidence, and return its id."""
    step = Step.by(by, reason)
    with home.read() as session:
        benchmark_id = get_claim(session, claim_id).benchmark
    entry = _checked(home, entry, benchmark_id)
    with home.write() as session:
        return _correct(session, get_claim(session, claim_id), version, entry, step)


def add_claim(
    home: Home,
    document_id: str,
    benchmark_id: str,
    model_label: str,
    entry: TypedClaim,
    by: Who,
    *,
    page: int | None = None,
    locator: str | None = None,
    quote: str | None = None,
    picture: str | None = None,
    reason: str | None = None,
) -> str:
    """Add an approved claim for a number that the extractor cannot read, and return its id."""
    entry = replace(entry, interpretation=with_sole_metric(entry.interpretation, get_benchmark(home, benchmark_id)))
    step, entry = Step.by(by, reason), _checked(home, entry, benchmark_id)
    if not (label := " ".join(model_label.split())):
        raise InputError("The model's label is empty. Type the name as the document prints it.")
    with home.read() as session:
        document = get_document(session, document_id)
        if picture and picture not in snapshots_of(session, document.sha256):
            raise InputError("The document's current revision does not hold that picture. Open its page again.")
    _check_place(page, locator, page_count(home.snapshots.get(document.sha256)))
    match = load_registry(home).match(label, document.as_of or document.published, document.source_id)
    meaning = filled(entry.interpretation, Interpretation(subject=match.subject))
    place = Place(
        Form.TYPED,
        (quote or "").strip() or f"{label}: {entry.value}",
        page=page,
        locator=locator or None,
        picture=picture,
    )
    printed = PrintedClaim(label, entry.value, meaning, None, (), (place,))
    with home.write() as session:
        for held in claims_of(session, document.id, benchmark_id):
            if held.status in LIVE and printed.is_claim(held.model_label, held.value, held.interpretation):
                raise InputError(f"The document has this claim already, as {held.id}. Approve or correct that one.")
        typed = create_claim(session, document.id, document.sha256, benchmark_id, printed, Origin.TYPED)
        typed.matched_id, typed.match_reason = match.model_id, match.reason
        typed.suggestions = list(match.suggestions)
        return _approve_typed(session, typed, entry.model_id or match.model_id, step)


def _checked(home: Home, entry: TypedClaim, benchmark_id: str) -> TypedClaim:
    value = printed_value(entry.value)
    meaning = replace(entry.interpretation, setting=(entry.interpretation.setting or "").strip() or None)
    check_meaning(meaning, get_benchmark(home, benchmark_id))
    check_range(value, meaning.unit)
    return TypedClaim(value, meaning, known_model_id(home, entry.model_id))


def _check_place(page: int | None, locator: str | None, pages: int | None) -> None:
    """A typed number, too, must lead to its place."""
    if pages is None and (page is not None or not (locator or "").strip()):
        raise InputError("This document has no pages. Leave the page out, and give a locator such as 'Figure 3'.")
    if pages is not None and not 1 <= (page or 0) <= pages:
        raise InputError(f"Give the page on which the number stands, from 1 to {pages}.")


def _correct(session: Session, claim: Claim, version: int | None, entry: TypedClaim, step: Step) -> str:
    check_open(session, claim, version, step)
    model_id = entry.model_id or claim.model_id
    if (entry.value, entry.interpretation, model_id) == (claim.value, claim.interpretation, claim.model_id):
        raise InputError(f"That is what claim {claim.id} already says. Change something, or approve it.")
    places = corrected_places(places_of(session, claim), claim.value, entry.value)
    interval = claim.interval if entry.value == claim.value else None
    # Whether it is a variant is answered by saying what it means, and not by other digits.
    is_renamed = (entry.interpretation.setting, entry.interpretation.subset) != (claim.setting, claim.subset)
    open_still = _NO_CORRECTION_ANSWERS if is_renamed else (*_NO_CORRECTION_ANSWERS, warnings.VARIANT)
    still_true = tuple(name for name in claim.warnings if name in open_still)
    printed = PrintedClaim(claim.model_label, entry.value, entry.interpretation, interval, still_true, places)
    if rival := _equal_rival(session, claim, printed, model_id):
        why = step.reason or f"The right value is {entry.value}, which the document prints elsewhere."
        record_claim(session, replace(step, reason=why), Action.REJECT, claim, state_of(claim).to(Status.REJECTED))
        if rival.status == Status.PENDING:
            meaning = filled(entry.interpretation, rival.interpretation)
            approve_as_state(
                session, step, rival, replace(approved_state(rival), model_id=model_id, interpretation=meaning)
            )
        return rival.id
    record_claim(session, step, Action.CORRECT, claim, state_of(claim).to(Status.SUPERSEDED))
    typed = create_claim(session, claim.document_id, claim.sha256, claim.benchmark, printed, Origin.TYPED)
    typed.replaces, typed.corrects = claim.id, claim.corrects if claim.origin == Origin.TYPED else claim.id
    typed.benchmark_label = claim.benchmark_label
    typed.matched_id, typed.match_reason = claim.matched_id, claim.match_reason
    return _approve_typed(session, typed, model_id, step)


def _equal_rival(session: Session, claim: Claim, corrected: PrintedClaim, model_id: str | None) -> Claim | None:
    """The document's other claim that says what the correction says. The score must not be published twice."""
    for other in claims_of(session, claim.document_id, claim.benchmark):
        if other.id == claim.id or other.status not in LIVE or other.value != corrected.value:
            continue
        same_label = label_key(other.model_label) == label_key(claim.model_label)
        same_model = other.model_id == model_id if other.model_id and model_id else same_label
        # Two cells with equal digits stay two scores unless their meanings are the same in every part.
        agrees = not contradicts(other.interpretation, corrected.interpretation) and claim.value != corrected.value
        if same_model and (agrees or other.interpretation == corrected.interpretation):
            return other
    return None


def _approve_typed(session: Session, typed: Claim, model_id: str | None, step: Step) -> str:
    approve_as_state(session, step, typed, replace(approved_state(typed), model_id=model_id), Action.ADD)
    return typed.id
