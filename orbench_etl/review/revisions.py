"""Lines up a new reading of a document with the claims already held for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from orbench_etl.domain.claims import LIVE, Interpretation, Status
from orbench_etl.domain.identity import label_key
from orbench_etl.review.same_claim import PrintedClaim, contradicts


@dataclass(frozen=True)
class Held:
    id: str
    model_label: str
    value: str
    interpretation: Interpretation
    status: Status
    """For a corrected claim, that of its correction."""
    last_seen_in: str
    seen_in: frozenset[str]
    """The revisions that print it."""
    missing: bool


@dataclass(frozen=True)
class Comparison:
    found: dict[str, PrintedClaim]
    """By the id of the claim that each joins."""
    new: list[tuple[PrintedClaim, str | None]]
    """Each with the id of the claim whose place it takes, if any."""
    replaced: set[str]
    missing: set[str]


Test = Callable[[Held, PrintedClaim], bool]


def compare(held: Sequence[Held], printed: Sequence[PrintedClaim], revision: str) -> Comparison:
    # Where two claims could take one printing, the one that is published matters most.
    left_held = sorted(
        held, key=lambda claim: (claim.missing, claim.status != Status.APPROVED, claim.status not in LIVE)
    )
    left_printed = list(printed)

    def is_reread(claim: Held, each: PrintedClaim) -> bool:
        """A better extractor may change its mind about a claim that nobody has decided."""
        return claim.status == Status.PENDING and claim.last_seen_in == revision and _same_print(claim, each)

    found: dict[str, PrintedClaim] = {}
    for test in (_is_identical, _agrees, is_reread):
        found |= _pair(left_held, left_printed, test)

    revised = [
        each for each in left_held if each.last_seen_in != revision and (each.status in LIVE or not each.missing)
    ]
    successors = _successors(revised, left_printed, [(claim, found[claim.id]) for claim in held if claim.id in found])
    predecessors = {id(successor): claim_id for claim_id, successor in successors.items()}
    return Comparison(
        found=found,
        new=[(each, predecessors.get(id(each))) for each in left_printed],
        replaced=set(successors),
        missing={claim.id for claim in left_held} - set(successors),
    )


def _successors(
    revised: list[Held], new: list[PrintedClaim], joined: list[tuple[Held, PrintedClaim]]
) -> dict[str, PrintedClaim]:
    """What took each claim's place. A number that was printed beside it in its own revision did not."""
    seen_in = {id(each): claim.seen_in for claim, each in joined}
    candidates = new + [each for _, each in joined]

    def succeeds(test: Test, claim: Held, each: PrintedClaim) -> bool:
        return claim.last_seen_in not in seen_in.get(id(each), ()) and test(claim, each)

    successors: dict[str, PrintedClaim] = {}
    for test in (_has_new_value, _has_new_meaning, _has_new_label, _has_new_value_and_setting):
        successors |= _pair(revised, candidates, partial(succeeds, test))
    return successors


def _pair(held: list[Held], printed: list[PrintedClaim], test: Test) -> dict[str, PrintedClaim]:
    """Pair them one to one, and take the pairs out of both lists."""
    pairs = {}
    for claim in list(held):
        index = next((index for index, each in enumerate(printed) if test(claim, each)), None)
        if index is not None:
            pairs[claim.id] = printed.pop(index)
            held.remove(claim)
    return pairs


def _same_label(claim: Held, printed: PrintedClaim) -> bool:
    return label_key(claim.model_label) == label_key(printed.model_label)


def _same_print(claim: Held, printed: PrintedClaim) -> bool:
    return claim.value == printed.value and _same_label(claim, printed)


def _is_identical(claim: Held, printed: PrintedClaim) -> bool:
    return _same_print(claim, printed) and claim.interpretation == printed.interpretation


def _agrees(claim: Held, printed: PrintedClaim) -> bool:
    return printed.is_claim(claim.model_label, claim.value, claim.interpretation)


def _has_new_value(claim: Held, printed: PrintedClaim) -> bool:
    return _same_label(claim, printed) and not contradicts(claim.interpretation, printed.interpretation)


def _has_new_meaning(claim: Held, printed: PrintedClaim) -> bool:
    return _same_print(claim, printed)


def _has_new_label(claim: Held, printed: PrintedClaim) -> bool:
    """Only from one revision to the next: later on, an equal value is a coincidence."""
    same_value = claim.value == printed.value and not claim.missing
    return same_value and not contradicts(claim.interpretation, printed.interpretation)


def _has_new_value_and_setting(claim: Held, printed: PrintedClaim) -> bool:
    measure = replace(claim.interpretation, setting=None, sample_size=None)
    return _same_label(claim, printed) and not contradicts(measure, printed.interpretation)
