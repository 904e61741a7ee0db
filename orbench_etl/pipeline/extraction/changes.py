"""What a changed reading does to one claim, and what of a person's work passes to the claim that replaces it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlmodel import Session, select

from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import Place, Status
from orbench_etl.domain.exhibits import Content, Result
from orbench_etl.domain.warnings import OTHER_BENCHMARK
from orbench_etl.extract.matching import matcher_for, name_key
from orbench_etl.pipeline.extraction.sightings import places_of
from orbench_etl.pipeline.review.audit_log import standing_decision
from orbench_etl.review.same_claim import PrintedClaim, contradicts, differs, filled, same_place, stated
from orbench_etl.review.vocabulary import Flag, is_policy
from orbench_etl.store.tables.claims import Claim, interpretation_from, with_parts
from orbench_etl.store.tables.documents import Document

_LABEL = "model_label"
_MAY_MOVE_INTO_THE_LABEL = ("setting", "subject")


def reinterpret(claim: Claim, printed: PrintedClaim) -> None:
    """A pending claim follows the reading. A decided one stays as it is, and the difference is proposed."""
    if claim.status == Status.PENDING:
        _follow(claim, printed)
    else:
        _propose(claim, printed)
    claim.read_label = printed.model_label if differs(printed.model_label, claim.model_label) else None
    claim.benchmark_label = printed.benchmark_label
    claim.interval, claim.warnings = printed.interval, list(printed.warnings)


def carry_over(session: Session, claim: Claim, correction: Claim | None, successor: Claim) -> None:
    """What a person set still holds after a revision, unless the revision changed that very part."""
    earlier, latest = interpretation_from(claim.reading), interpretation_from(successor.reading)
    revised = {name for name, value in stated(latest).items() if differs(value, getattr(earlier, name))}
    if differs(claim.label_as_read, successor.label_as_read):
        revised.add("model_id")
    carried = {name: value for name, value in _set_by_hand(session, claim, correction).items() if name not in revised}
    if carried and successor.status == Status.PENDING:
        successor.overrides = successor.overrides | carried
        successor.interpret(with_parts(successor.interpretation, carried))


def warn_of_other_benchmarks(
    session: Session, document: Document, content: Content, catalog: tuple[Benchmark, ...]
) -> None:
    """For claims that the reader misses because their label means another benchmark, such as a later version."""
    is_missed = (Claim.missing_from == document.sha256, Claim.sha256 == document.sha256)
    specs = {each.id: each for each in catalog}
    for claim in session.exec(select(Claim).where(Claim.document_id == document.id, *is_missed)).all():
        result = _result_at(content, places_of(session, claim)[:1], claim.value)
        if result and claim.benchmark in specs and _means_another(result, specs[claim.benchmark], catalog):
            for each in (claim, *session.exec(select(Claim).where(Claim.corrects == claim.id))):
                each.benchmark_label, each.warnings = result.benchmark_label, sorted({*each.warnings, OTHER_BENCHMARK})


def _result_at(content: Content, places: Sequence[Place], value: str) -> Result | None:
    equal = ((exhibit, result) for exhibit in content.exhibits for result in exhibit.results if result.value == value)
    return next(
        (result for exhibit, result in equal for each in places if same_place(each, exhibit.place(result))), None
    )


def _means_another(result: Result, benchmark: Benchmark, catalog: tuple[Benchmark, ...]) -> bool:
    """A label that the catalog lacks counts only if it lengthens the name. Any other may be the reader's mistake."""
    if other := matcher_for(catalog).benchmark_of(result):
        return other.id != benchmark.id
    key, names = name_key(result.benchmark_label), set(map(name_key, benchmark.names))
    return key not in names and any(name in key for name in names)


def _set_by_hand(session: Session, claim: Claim, correction: Claim | None) -> dict[str, Any]:
    standing, parts = correction or claim, dict(claim.overrides)
    if correction:
        read, typed = asdict(claim.interpretation), asdict(correction.interpretation)
        parts |= {name: value for name, value in typed.items() if value != read[name]}
    decision = standing_decision(session, standing) if standing.status == Status.APPROVED else None
    # With this flag, it is the registry that moved away from the model, and not a person who chose another.
    was_chosen = standing.model_id != claim.matched_id and Flag.MODEL_DIFFERS not in standing.flags
    if decision and not is_policy(decision.reviewer) and standing.model_id and was_chosen:
        parts["model_id"] = standing.model_id
    return parts


def _follow(claim: Claim, printed: PrintedClaim) -> None:
    is_relabelled = differs(printed.model_label, claim.model_label)
    earlier = interpretation_from(claim.reading)
    if is_relabelled or (earlier, claim.warnings) != (printed.interpretation, list(printed.warnings)):
        claim.interpret(with_parts(printed.interpretation, claim.overrides))
        claim.reading = asdict(printed.interpretation)
        claim.version += 1
    if is_relabelled:
        claim.model_label = printed.model_label


def _propose(claim: Claim, printed: PrintedClaim) -> None:
    """Only what is news is proposed, so a reviewer who kept the claim is not asked again."""
    earlier = interpretation_from(claim.reading)
    is_relabelled = differs(printed.model_label, claim.label_as_read)
    before = asdict(earlier) | {_LABEL: claim.label_as_read}
    latest = asdict(filled(printed.interpretation, earlier))
    if is_relabelled:
        latest |= {name: getattr(printed.interpretation, name) for name in _MAY_MOVE_INTO_THE_LABEL}
    claim.reading = latest

    # A claim that was rejected for its label may be right under the new one.
    is_read_otherwise = is_relabelled or contradicts(earlier, printed.interpretation)
    if claim.status != Status.APPROVED and not (claim.status == Status.REJECTED and is_read_otherwise):
        return
    offered = claim.proposed if Flag.CHANGE_PROPOSED in claim.flags else {}
    proposed = {
        name: value
        for name, value in (latest | {_LABEL: printed.model_label}).items()
        if name in offered or differs(value, before[name])
        if name not in claim.overrides and differs(value, getattr(claim, name))
    }
    if proposed != offered:
        claim.proposed = proposed
        claim.version += 1
        claim.set_flags({*claim.flags, Flag.CHANGE_PROPOSED} if proposed else set(claim.flags) - {Flag.CHANGE_PROPOSED})
