"""A number that is tied to a model and the benchmark, before its meaning is settled."""

from dataclasses import dataclass

from orbench_etl.documents.numbers import PrintedNumber
from orbench_etl.domain.claims import Place


@dataclass(frozen=True)
class Candidate:
    model: str
    printed: PrintedNumber
    place: Place
    settings: tuple[str, ...] = ()
    own_words: tuple[str, ...] = ()
    """The labels or the clause that are about this number alone."""
    group_words: tuple[str, ...] = ()
    """The labels of the groups that it stands in, or its sentence."""
    near_words: tuple[str, ...] = ()
    """The caption and the text around, from the nearest out. These may be about other benchmarks too."""
    model_words: tuple[str, ...] = ()
    """What is said of the model here, such as its group's header."""
    peers: tuple[PrintedNumber, ...] = ()
    """The benchmark's other numbers in the same table, which share this one's unit."""
    others: tuple[PrintedNumber, ...] = ()
    """The table's remaining numbers."""
    derived: bool = False
    warnings: tuple[str, ...] = ()
