"""One page of a long list."""

import math
from dataclasses import dataclass

PAGE_SIZE = 50


@dataclass(frozen=True)
class Pagination:
    number: int
    """Counted from 1."""
    total: int
    """The items on all pages."""

    @classmethod
    def nearest(cls, number: int, total: int) -> "Pagination":
        """A list shrinks as it is worked through, so a page past its end means the last one."""
        return cls(min(max(number, 1), cls(1, total).pages), total)

    @property
    def pages(self) -> int:
        return max(math.ceil(self.total / PAGE_SIZE), 1)

    @property
    def offset(self) -> int:
        return (self.number - 1) * PAGE_SIZE
