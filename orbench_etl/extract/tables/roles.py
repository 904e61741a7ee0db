"""What one row or column says about its numbers, once its labels have their roles."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from orbench_etl.domain.exhibits import CellRole, SkipReason
from orbench_etl.extract import vocabulary
from orbench_etl.extract.tables.labels import Kind, Label, is_setting_header, kind_of

_SAY_NOTHING_OF_THE_MEASURE = (CellRole.MODEL, CellRole.MODEL_PART, CellRole.BAND, CellRole.STATISTIC)
_ON_READING = re.compile(r"(?:is )?better$| best$|% (?:\w+ )?CIs?$|^out of \d+$", re.I)


@dataclass
class Roles:
    model: str | None = None
    benchmarks: tuple[str, ...] = ()
    """Several where a label lists them with slashes, as its cells do their numbers."""
    parts: list[str] = field(default_factory=list)
    metrics: list[str] = field(default_factory=list)
    settings: list[str] = field(default_factory=list)
    groups: list[str] = field(default_factory=list)
    """Labels that matter only where they alone tell two cells apart."""
    derived: bool = False
    warnings: list[str] = field(default_factory=list)
    skipped: SkipReason | None = None
    of_label: dict[Label, CellRole] = field(default_factory=dict)

    @cached_property
    def own_words(self) -> list[str]:
        """The labels that may say what is measured. "80K" in a row of thinking budgets does not."""
        labels = (label for label, role in self.of_label.items() if role not in _SAY_NOTHING_OF_THE_MEASURE)
        return [x.string for x in labels if not (x.words[:1].isdigit() and is_setting_header(x.header))]

    def skip(self, reason: SkipReason, label: Label | None = None) -> None:
        self.skipped = self.skipped or reason
        if label:
            self.of_label[label] = CellRole.STATISTIC

    def add_group(self, label: Label) -> None:
        self.groups.append(label.words)
        self.of_label[label] = CellRole.STATISTIC if label.is_attribute else CellRole.BAND

    def add_method(self, words: str) -> None:
        """Something done to the model, which makes it another unless it is the baseline."""
        self.settings.append(words)
        is_setting = (
            kind_of(vocabulary.ADDITION.sub("", words, count=1)) is Kind.SETTING or kind_of(words) is Kind.SETTING
        )
        self.derived |= not (is_setting or vocabulary.BASELINE.fullmatch(words))

    def add_qualifier(self, words: str) -> CellRole:
        """Words that are printed with a name or a number: a metric, a statistic, or else a setting."""
        kind = kind_of(words)
        if kind is Kind.STATISTIC and vocabulary.STATISTIC.search(words) and not vocabulary.ADDITION.match(words):
            self.skip(SkipReason.STATISTIC)
            return CellRole.STATISTIC
        if kind in (Kind.METRIC, Kind.AVERAGE) and not re.fullmatch(r"\w+ is better", words):
            self.metrics.append(words)
            return CellRole.METRIC
        self.settings += [words] if any(map(str.isalnum, words)) and not _ON_READING.search(words) else []
        return CellRole.SETTING
