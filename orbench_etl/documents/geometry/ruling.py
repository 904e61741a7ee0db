"""A region's rules, looked up by height."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from orbench_etl.documents.model import Rule, VerticalRule


class Ruling:
    def __init__(self, rules: Iterable[Rule] = (), verticals: Sequence[VerticalRule] = ()) -> None:
        self.rules = sorted(rules, key=lambda rule: rule.y)
        self.verticals = verticals
        self._heights = [rule.y for rule in self.rules]

    def between(self, top: float, bottom: float) -> list[Rule]:
        return self.rules[bisect_right(self._heights, top) : bisect_left(self._heights, bottom)]

    def parts(self, top: float, bottom: float, left: float, right: float, *, fills: bool = True) -> bool:
        """Whether a rule lies between the two heights, all the way from `left` to `right`."""
        return bool(self.rules) and any(
            rule.left <= left and rule.right >= right and (fills or not rule.fill) for rule in self.between(top, bottom)
        )

    def walls(self, y: float) -> list[float]:
        """The places of the vertical rules at a height, from left to right."""
        return sorted(rule.x for rule in self.verticals if rule.top < y < rule.bottom)

    def within(self, left: float, right: float) -> "Ruling":
        return Ruling((rule for rule in self.rules if rule.right > left and rule.left < right), self.verticals)
