"""A reviewer says what a row or column means: its model, metric or condition, its benchmark, or that it is no score."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlmodel import Session

from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import LIVE, UNKNOWN_METRIC, Interpretation, Status
from orbench_etl.domain.errors import InputError, StaleError
from orbench_etl.domain.exhibits import Exhibit, GridCell, Result
from orbench_etl.domain.warnings import METRIC_UNKNOWN
from orbench_etl.pipeline.catalog.benchmarks import benchmarks, get_benchmark
from orbench_etl.pipeline.extraction.contents import claims_by_result
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.extraction.sightings import create_claims
from orbench_etl.pipeline.ingest.documents import get_document
from orbench_etl.pipeline.review.audit_log import in_force_on_documents, record_claim, record_line, state_of
from orbench_etl.pipeline.review.decisions import Seen, approve_as_state, check_open, get_claim, known_model_id
from orbench_etl.pipeline.review.exhibits import ExhibitView, Number
from orbench_etl.review.decisions import MappedLine, Overrides, Step, setting_terms
from orbench_etl.review.same_claim import PrintedClaim
from orbench_etl.review.validation import check_meaning, with_sole_metric
from orbench_etl.review.vocabulary import Action, Origin
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim


def map_claims(home: Home, seen: Seen, overrides: Overrides, step: Step) -> None:
    """A pending claim stays pending, and an approved one approved."""
    overrides = checked_overrides(home, seen, overrides)
    with home.write() as session:
        for claim_id, version in seen.items():
            _map(session, get_claim(session, claim_id), version, overrides, step)


def map_line(home: Home, view: ExhibitView, label: GridCell, seen: Seen, overrides: Overrides, step: Step) -> None:
    """The same for a row or column. A setting replaces only the terms that all its claims share."""
    overrides, numbers = checked_overrides(home, seen, overrides), view.in_line(label)
    shared = shared_terms(each.claim for each in numbers if each.claim and each.claim.id in seen)
    typed = setting_terms(overrides.setting) if "setting" in overrides.model_fields_set else shared
    line = MappedLine(
        label=label.text,
        results=[each.id for each in numbers],
        model_id=overrides.model_id,
        subject=overrides.subject,
        dropped_terms=[term for term in shared if term not in typed],
        added_terms=[term for term in typed if term not in shared],
    )
    with home.write() as session:
        record_line(session, step, view.document.id, line)
        for claim_id, version in seen.items():
            claim = get_claim(session, claim_id)
            own = overrides.model_dump(exclude_unset=True, exclude={"setting"}) | line.overrides(claim.setting).stored()
            _map(session, claim, version, Overrides(**own), step)


def reject_line(home: Home, view: ExhibitView, label: GridCell, seen: Seen, step: Step) -> None:
    step = replace(step, reason="It is not a score.")
    line = MappedLine(label=label.text, results=[each.id for each in view.in_line(label)], is_score=False)
    with home.write() as session:
        record_line(session, step, view.document.id, line)
        for claim_id, version in seen.items():
            _reject(session, get_claim(session, claim_id), version, step)


def map_to_benchmark(home: Home, view: ExhibitView, numbers: Sequence[Number], benchmark_id: str, step: Step) -> None:
    """The numbers are scores on this benchmark: each gets a pending claim, and any claim on another is rejected."""
    benchmark = get_benchmark(home, benchmark_id)
    moving = [each for each in numbers if not (each.claim and each.claim.benchmark == benchmark.id)]
    if not moving:
        raise InputError(f"These numbers are claims on {benchmark.name} already.")
    ids = {(0, index): (view.id, each.id) for index, each in enumerate(moving)}
    printed = [
        (benchmark.id, _printed(view.exhibit, each.result, benchmark, key))
        for key, each in zip(ids, moving, strict=True)
    ]
    with home.write() as session:
        document = get_document(session, view.document.id)
        now = claims_by_result(session, document, view.id)
        if document.sha256 != view.document.sha256 or any((each.id in now) != bool(each.claim) for each in moving):
            raise StaleError("The exhibit has changed since you saw it. Nothing was recorded. Look at it again.")
        for seen in {each.claim.id: each.claim for each in moving if each.claim and each.claim.status in LIVE}.values():
            why = replace(step, reason=step.reason or f"The number is a score on {benchmark.name}.")
            _reject(session, get_claim(session, seen.id), seen.version, why)
        lines = [MappedLine(**each.after) for each in in_force_on_documents(session, Action.MAP_LINE, [document.id])]
        created = create_claims(session, document.id, document.sha256, printed, Origin.TYPED, ids)
        for claim_id, number in zip(created, moving, strict=True):
            claim = get_claim(session, claim_id)
            state = state_of(claim)
            for line in (each for each in lines if number.id in each.results):
                state = state.mapped(line.overrides(state.interpretation.setting))
            record_claim(session, step, Action.ADD, claim, state)
    resolve_claims(home, document.id)


def shared_terms(claims: Iterable[Claim]) -> list[str]:
    """Those that all their settings have."""
    settings = [setting_terms(claim.setting) for claim in claims]
    return [term for term in next(iter(settings), []) if all(term in each for each in settings)]


def checked_overrides(home: Home, claim_ids: Iterable[str], overrides: Overrides) -> Overrides:
    """Refuses what does not fit one of the claims. The model is given its current id."""
    if not overrides.model_fields_set:
        raise InputError("That changes nothing. Give another model, metric, subset, setting, subject or unit.")
    catalog = benchmarks(home)
    with home.read() as session:
        for claim in (get_claim(session, each) for each in claim_ids):
            if claim.benchmark in catalog:
                check_meaning(overrides.applied_to(claim.interpretation), catalog[claim.benchmark])
    model_id = known_model_id(home, overrides.model_id)
    return overrides.model_copy(update={"model_id": model_id}) if model_id else overrides


def _map(session: Session, claim: Claim, version: int | None, overrides: Overrides, step: Step) -> None:
    check_open(session, claim, version, step)
    if claim.status == Status.APPROVED:
        approve_as_state(session, step, claim, state_of(claim).mapped(overrides))
    else:
        record_claim(session, step, Action.MAP, claim, state_of(claim).mapped(overrides))


def _reject(session: Session, claim: Claim, version: int | None, step: Step) -> None:
    check_open(session, claim, version, step)
    record_claim(session, step, Action.REJECT, claim, state_of(claim).to(Status.REJECTED))


def _printed(exhibit: Exhibit, result: Result, benchmark: Benchmark, key: tuple[int, int]) -> PrintedClaim:
    read = Interpretation(
        setting=result.setting, subject=result.subject, unit=result.unit, sample_size=result.sample_size
    )
    meaning = with_sole_metric(read, benchmark)
    warned = (*result.warnings, *[METRIC_UNKNOWN] * (meaning.metric == UNKNOWN_METRIC))
    printed = PrintedClaim(result.model_label, result.value, meaning, result.interval, warned, (exhibit.place(result),))
    return replace(printed, results=(key,), benchmark_label=result.benchmark_label)
