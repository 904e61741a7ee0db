"""Lines up a new reading of a document with the claims already held for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from orbench_etl.domain.claims import Interpretation
from orbench_etl.domain.identity import label_key
from orbench_etl.review.joining import Printed, contradicts


@dataclass(frozen=True)
class Held:
    id: str
    model_label: str
    value: str
    interpretation: Interpretation
    pending: bool
    same_bytes: bool
    """It was last seen in the very revision that is being read, so only the extractor can have changed."""
    already_missing: bool


@dataclass(frozen=True)
class Comparison:
    found: dict[str, Printed]
    """By the id of the claim that each joins."""
    new: list[tuple[Printed, str | None]]
    """Each with the id of the claim whose place it takes, if any."""
    replaced: set[str]
    missing: set[str]


def compare(held: Sequence[Held], printed: Sequence[Printed]) -> Comparison:
    left_held, left_printed = list(held), list(printed)
    found: dict[str, Printed] = {}
    for test in (_is_identical, _agrees, _is_reread):
        found |= _pair(left_held, left_printed, test)

    revised = [claim for claim in left_held if not claim.same_bytes and not claim.already_missing]
    returning = [found[claim.id] for claim in held if claim.already_missing and claim.id in found]
    candidates = left_printed + returning
    successors: dict[str, Printed] = {}
    for test in (_has_new_value, _has_new_meaning, _has_new_label, _has_new_value_and_setting):
        successors |= _pair(revised, candidates, test)

    predecessors = {id(successor): claim_id for claim_id, successor in successors.items()}
    return Comparison(
        found=found,
        new=[(each, predecessors.get(id(each))) for each in left_printed],
        replaced=set(successors),
        missing={claim.id for claim in left_held} - set(successors),
    )


def _pair(held: list[Held], printed: list[Printed], test: Callable[[Held, Printed], bool]) -> dict[str, Printed]:
    """Pair them one to one, and take the pairs out of both lists."""
    pairs = {}
    for claim in list(held):
        index = next((index for index, each in enumerate(printed) if test(claim, each)), None)
        if index is not None:
            pairs[claim.id] = printed.pop(index)
            held.remove(claim)
    return pairs


def _same_label(claim: Held, printed: Printed) -> bool:
    return label_key(claim.model_label) == label_key(printed.model_label)


def _same_print(claim: Held, printed: Printed) -> bool:
    return claim.value == printed.value and _same_label(claim, printed)


def _is_identical(claim: Held, printed: Printed) -> bool:
    return _same_print(claim, printed) and claim.interpretation == printed.interpretation


def _agrees(claim: Held, printed: Printed) -> bool:
    return _same_print(claim, printed) and not contradicts(claim.interpretation, printed.interpretation)


def _is_reread(claim: Held, printed: Printed) -> bool:
    """A better extractor may change its mind about a claim that nobody has decided."""
    return claim.pending and claim.same_bytes and _same_print(claim, printed)


def _has_new_value(claim: Held, printed: Printed) -> bool:
    return _same_label(claim, printed) and not contradicts(claim.interpretation, printed.interpretation)


def _has_new_meaning(claim: Held, printed: Printed) -> bool:
    return _same_print(claim, printed)


def _has_new_label(claim: Held, printed: Printed) -> bool:
    return claim.value == printed.value and not contradicts(claim.interpretation, printed.interpretation)


def _has_new_value_and_setting(claim: Held, printed: Printed) -> bool:
    measure = replace(claim.interpretation, setting=None, sample_size=None)
    return _same_label(claim, printed) and not contradicts(measure, printed.interpretation)
