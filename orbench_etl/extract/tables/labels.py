"""A table's labels, and what the words of one label say by themselves."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache

from orbench_etl.documents import line_roles, numbers
from orbench_etl.documents.model import Text
from orbench_etl.domain.claims import Box
from orbench_etl.extract import benchmark_names, model_names, vocabulary
from orbench_etl.extract.benchmark_names import Evidence

MIN_PROSE_WORDS = 8

_SCORE_IN_LABEL = re.compile(r"(?<![\w.-])\d\d\.\d{1,2}(?![\w./-])|(?<![\w.-])0\.\d{2,3}(?![\w.])|±")
_AFTER_AVERAGE = (vocabulary.MEASURE, vocabulary.OTHER_MEASURE, vocabulary.CATEGORY)
_LEFT_OUT = re.compile(r" (?:w/o|without|excl\w*\.?) .*")
# Alone, these are Malay and Great Britain, and no units.
_CODES = ("ms", "GB")
_TWO_NUMBERS = re.compile(r"(?<!\S)\d+\.\d+ \d+\.\d+(?!\S)")
_BRACKETS = re.compile(r"\(.*?\)")
_AMOUNT = re.compile(r"[\d.]+ ?(?:epochs?|steps?|turns?|frames?|fps|ms)|\d+(?:[,:] ?\d+)+")
ANSWER = re.compile(r"([✓✔✅√]|[Yy]es)|[✗✘❌×]|[Nn]o")
_LETTERS_IN_NAMES = re.compile(r"v\d|[A-Z]{1,4}|[A-Z][a-z]{2,}")


_SIGNS_IN_NAMES = ("+", "++", *"♦◆◇⋄♢")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISED_IN_NAME = re.compile(rf"(?:(?<=[τ𝜏])|(?<=[Pp]ass)|(?=. ?-[A-Za-z]))([{_RAISED}])(?: (?=-))?")


class Kind(Enum):
    NAME = auto()
    """Of a model, a benchmark or anything else: only its place in the table says which."""
    FRAGMENT = auto()
    """A size, tier or version."""
    SETTING = auto()
    METRIC = auto()
    AVERAGE = auto()
    STATISTIC = auto()


@dataclass(frozen=True, eq=False)
class Label:
    text: Text
    string: str
    """On one line."""
    cells: tuple[Text, ...] = ()
    """Those that it was joined from."""
    shared: bool = False
    """It stands for several rows or columns."""
    header: str = ""
    """What heads its column of labels, such as "Model"; in a header, the label of its row, such as "Size"."""
    is_band: bool = False
    carried: bool = False
    is_fact: bool = False
    """It stands in a row that describes the models above it."""

    @cached_property
    def words(self) -> str:
        """Without citations, footnote signs and arrows. A bare number takes its header: 5 under "Shots" is "5-shot"."""
        text, header = model_names.tidy(self.string), vocabulary.NUMERIC_SETTING.fullmatch(self.header)
        if self.header and not self.is_fact and (answer := ANSWER.fullmatch(self.string)):
            return f"{'w/' if answer[1] else 'w/o'} {self.header.rstrip('?')}"
        if not header or not numbers.cell_value(text):
            return text
        return f"{text}-shot" if header[1].lower().startswith("shot") else f"{header[1]} {text}"

    @cached_property
    def box(self) -> Box | None:
        return self.text.box()

    @cached_property
    def kind(self) -> Kind:
        if vocabulary.NUMERIC_SETTING.fullmatch(self.header) or is_setting_header(self.header):
            is_named = model_names.is_surely_model(self.words) or self.benchmark is Evidence.STRONG
            return Kind.NAME if is_named else Kind.SETTING
        return kind_of(self.words) if self.words else Kind.STATISTIC

    @cached_property
    def is_attribute(self) -> bool:
        """A fact about a model or a benchmark, such as its maker, size or description."""
        header = self.header
        if self.is_fact:
            return not line_roles.is_mode(header) and not vocabulary.NUMERIC_SETTING.fullmatch(header)
        is_named = vocabulary.BENCHMARK_HEADER.search(header) or vocabulary.MODEL_HEADER.fullmatch(
            header.split(" ")[-1]
        )
        return bool(vocabulary.ATTRIBUTE_HEADER.search(header) or header.startswith("#")) and not (
            is_named or vocabulary.NUMERIC_SETTING.fullmatch(header) or "method" in header.lower()
        )

    @cached_property
    def benchmark(self) -> Evidence:
        is_group = self.shared and vocabulary.is_only(self.words, vocabulary.CATEGORY)
        is_group = is_group and (self.is_band or not self.words.isupper())
        if is_group or self.is_attribute or re.search("train", self.header, re.I):
            return Evidence.NONE
        found = benchmark_names.evidence(self.words)
        return Evidence.NONE if found is Evidence.WEAK and kind_of(self.words) is not Kind.NAME else found

    @property
    def is_cited(self) -> bool:
        return model_names.has_citation(self.string)

    @property
    def is_garbled(self) -> bool:
        """The numbers of a neighbouring cell, or the text beside the table, have run into it."""
        is_prose = self.string[:1].islower() and line_roles.reads_as_prose(self.string, MIN_PROSE_WORDS)
        if self.is_fact:
            return False
        if is_prose or _TWO_NUMBERS.search(self.string):
            return True
        found = _SCORE_IN_LABEL.findall(_BRACKETS.sub("", self.string))
        return len(found) > 1 or (
            bool(found) and self.kind is Kind.NAME and "=" not in self.string and not self.is_band
        )


def with_raised_text(text: Text) -> str:
    """Raised text is mostly a footnote's mark, but part of the name in "τ²-Bench", "MBPP⁺" and "VQAᵀ"."""
    string = text.string
    for mark in reversed(text.marks):
        if mark.text.isdigit() and len(mark.text) == 1:
            string = string[: mark.at] + _RAISED[int(mark.text)] + string[mark.at :]
        elif mark.text in _SIGNS_IN_NAMES:
            string = string[: mark.at] + mark.text + string[mark.at :]
        elif _LETTERS_IN_NAMES.fullmatch(mark.text) and string[: mark.at][-2:].isalpha():
            string = f"{string[: mark.at]} {mark.text}{string[mark.at :]}"
    return string if string.isascii() else _RAISED_IN_NAME.sub(lambda match: str(_RAISED.index(match[1])), string)


def is_setting_header(header: str) -> bool:
    return line_roles.is_mode(header) and not vocabulary.is_header(header)


@lru_cache(maxsize=8192)
def kind_of(text: str) -> Kind:
    if numbers.cell_value(text) or _AMOUNT.fullmatch(text):
        return Kind.SETTING
    has_size = model_names.SIZE.search(text) and not vocabulary.RUN_SETTING.search(text)
    is_named = has_size or benchmark_names.evidence(text) is Evidence.STRONG
    if not is_named and vocabulary.is_only(text, vocabulary.RUN_SETTING, vocabulary.METRIC, vocabulary.SETTING_WORD):
        return Kind.SETTING
    if _is_statistic(text):
        return Kind.STATISTIC
    if vocabulary.is_only(_BRACKETS.sub("", _LEFT_OUT.sub("", text)), vocabulary.OVERALL, *_AFTER_AVERAGE):
        return Kind.AVERAGE
    if benchmark_names.evidence(text) is Evidence.STRONG or model_names.is_surely_model(text):
        return Kind.NAME
    if vocabulary.is_only(text, vocabulary.METRIC, vocabulary.OVERALL, vocabulary.SETTING_WORD):
        return Kind.METRIC
    if not has_size and vocabulary.is_only(text, vocabulary.SETTING_WORD):
        return Kind.SETTING
    return Kind.FRAGMENT if model_names.is_fragment(model_names.split_setting(text)[0]) else Kind.NAME


def _without_opponent(text: str) -> str:
    """A win rate is measured against a model, which follows the benchmark's name: "Arena-Hard (vs. GPT-4)"."""
    return _BRACKETS.sub("", text) if benchmark_names.evidence(text) is Evidence.STRONG else text


def _is_statistic(text: str) -> bool:
    if re.search(r"[Δ∆△]", text) or re.search(r"\bvs\b|\w rank$", _without_opponent(text)):
        return True
    if benchmark_names.evidence(text) is Evidence.STRONG or model_names.has_family(text) or text in _CODES:
        return False
    if model_names.is_surely_model(text) and not vocabulary.STATISTIC.search(_BRACKETS.sub("", text)):
        return False
    plain = vocabulary.RUN_SETTING.sub(" ", text)
    return bool(vocabulary.STATISTIC.search(plain)) or (
        vocabulary.is_only(_BRACKETS.sub("", plain), vocabulary.WEAK_STATISTIC, vocabulary.OVERALL)
        and not vocabulary.METRIC.search(plain)
        and not re.search(r"(?i)\bcot\b", text)
        and not model_names.is_fragment(text)
        and not (model_names.starts_with_family(text) and text[-1].isdigit())
    )


@dataclass(frozen=True, eq=False)
class Axis:
    """The labels of one row or column, from the outermost in."""

    labels: tuple[Label, ...]
    bands: tuple[Label, ...] = ()

    @cached_property
    def strings(self) -> tuple[str, ...]:
        return tuple(label.string for label in self.path)

    @cached_property
    def quote(self) -> str:
        return " ".join(label.string for label in self.labels)

    @cached_property
    def path(self) -> tuple[Label, ...]:
        return (*self.bands, *self.labels)

    @property
    def indent(self) -> float:
        return self.labels[0].text.indent if self.labels else 0
