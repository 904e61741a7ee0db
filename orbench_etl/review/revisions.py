"""Lines up a new reading of a document with the claims already held for it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product, starmap

from orbench_etl.domain.claims import LIVE, Interpretation, Place, Status
from orbench_etl.domain.identity import label_key
from orbench_etl.review.same_claim import PrintedClaim, contradicts, same_place


@dataclass(frozen=True)
class Held:
    id: str
    model_label: str
    """Like the interpretation, as last read."""
    value: str
    interpretation: Interpretation
    status: Status
    """For a corrected claim, that of its correction."""
    last_seen_in: str
    seen_in: frozenset[str]
    """The revisions and pictures that print it."""
    missing: bool
    places: tuple[Place, ...] = ()
    """Where it was seen in the revision that is being read."""


@dataclass(frozen=True)
class Comparison:
    found: dict[str, PrintedClaim]
    """By the id of the claim that each joins."""
    new: list[tuple[PrintedClaim, str | None]]
    """Each with the id of the claim whose place it takes, if any."""
    replaced: dict[str, str]
    """For each claim whose place a claim that is held already takes, the id of that one."""
    missing: set[str]


Test = Callable[[Held, PrintedClaim], bool]

_WORD = re.compile(r"[^\W_]+(?:\.[0-9]+)*")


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
    # The label counts before the place alone: a number that an earlier reader took from the wrong cell may be right.
    tests: list[Test] = [partial(_in_place, test) for test in (_is_identical, _agrees, _same_print)]
    tests += [_is_identical, _agrees, is_reread, _has_same_place]
    for test in tests:
        found |= _pair(left_held, left_printed, test)

    revised = [
        each for each in left_held if each.last_seen_in != revision and (each.status in LIVE or not each.missing)
    ]
    successors = _successors(revised, left_printed, held, found)
    predecessors = {id(successor): claim_id for claim_id, successor in successors.items()}
    holders = {id(each): claim_id for claim_id, each in found.items()}
    return Comparison(
        found=found,
        new=[(each, predecessors.get(id(each))) for each in left_printed],
        replaced={key: holders[id(each)] for key, each in successors.items() if id(each) in holders},
        missing={claim.id for claim in left_held} - set(successors),
    )


def _successors(
    revised: list[Held], new: list[PrintedClaim], held: Sequence[Held], found: dict[str, PrintedClaim]
) -> dict[str, PrintedClaim]:
    """What took each claim's place. A number that was printed beside it in its own revision did not."""
    seen_in = {id(found[claim.id]): claim.seen_in for claim in held if claim.id in found}
    labels = {(sha256, label_key(claim.model_label)) for claim in held for sha256 in claim.seen_in}
    candidates = [*new, *found.values()]

    def succeeds(test: Test, claim: Held, each: PrintedClaim) -> bool:
        return claim.last_seen_in not in seen_in.get(id(each), ()) and test(claim, each)

    def is_renamed(claim: Held, each: PrintedClaim) -> bool:
        """A model that stood beside it is another model, whatever its value is now."""
        return _has_new_label(claim, each) and (claim.last_seen_in, label_key(each.model_label)) not in labels

    successors: dict[str, PrintedClaim] = {}
    for test in (_has_only_new_value, _has_new_value, _same_print, is_renamed, _has_new_value_and_setting):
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
    return _same_print(claim, printed) and not contradicts(claim.interpretation, printed.interpretation)


def _has_same_place(claim: Held, printed: PrintedClaim) -> bool:
    return claim.value == printed.value and any(starmap(same_place, product(claim.places, printed.places)))


def _in_place(test: Test, claim: Held, printed: PrintedClaim) -> bool:
    return _has_same_place(claim, printed) and test(claim, printed)


def _has_only_new_value(claim: Held, printed: PrintedClaim) -> bool:
    return _same_label(claim, printed) and claim.interpretation == printed.interpretation


def _has_new_value(claim: Held, printed: PrintedClaim) -> bool:
    return _same_label(claim, printed) and not contradicts(claim.interpretation, printed.interpretation)


def _has_new_label(claim: Held, printed: PrintedClaim) -> bool:
    """The name gained or lost some words, from one revision to the next. Otherwise an equal value is a coincidence."""
    if claim.value != printed.value or claim.missing or contradicts(claim.interpretation, printed.interpretation):
        return False
    words, other_words = (set(_WORD.findall(each.model_label.casefold())) for each in (claim, printed))
    return words <= other_words or other_words <= words


def _has_new_value_and_setting(claim: Held, printed: PrintedClaim) -> bool:
    measure = replace(claim.interpretation, setting=None, sample_size=None)
    return _same_label(claim, printed) and not contradicts(measure, printed.interpretation)
