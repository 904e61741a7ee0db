"""One sentence, with the places of its benchmarks, models and numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from orbench_etl.documents import numbers as documents_numbers
from orbench_etl.extract import model_names
from orbench_etl.extract.naming import Namer
from orbench_etl.extract.prose import sentences

Span = tuple[int, int]

_NUMBER = re.compile(r"(?<![\w.,@/=$+−–-])(?:\d{1,3}(?:\.\d+|,\d{1,2}(?=\s?%))?)(?![\d@/]|[.,]\d|-?[A-Za-z])")
_APPROXIMATELY = re.compile(r"(?:about|around|roughly|nearly|almost|approximately|[~∼≈])\s*$", re.I)
_COMPARED = re.compile(
    r"\b(?:than|over|to|with|versus|vs\.?|against|from|behind|ahead of|unlike|like|on|of|by|using|as|and|"
    r"(?:outperform|surpass|beat|exceed|match|trail|rival)\w*)\s+(?:both |the |that of |its predecessor,? )?$",
    re.I,
)
_RIVALS_SCORE = re.compile(r"\b(?:vs\.?|versus|against|compared (?:to|with)) \d\S*(?: \S+)? for $")
_ANOTHER_EDITION = re.compile(r"[-_+]\w|\+| \d\.\d\b(?!%)| (?!Score|Accuracy|Benchmark)[A-Z][a-z]+\b(?![- ]?\d)")


@dataclass(frozen=True)
class Sentence:
    text: str
    ours: list[Span]
    """Where the benchmark is named."""
    others: list[Span]
    models: list[Span]
    numbers: list[documents_numbers.PrintedNumber]

    def words(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    @property
    def subjects(self) -> list[Span]:
        """The models that are spoken of, and not just compared with."""
        return [span for span in self.models if not _is_compared(self.text[: span[0]]) and not self._sets_scene(span)]

    def _sets_scene(self, span: Span) -> bool:
        """In "For Nova 2, FooTune scores 80", the score is FooTune's."""
        return bool(
            re.fullmatch(r"(?:For|On|With) ", self.text[: span[0]]) and re.match(r", [A-Z]", self.text[span[1] :])
        )

    @property
    def subject(self) -> str | None:
        return self.words(self.subjects[0]) if len({self.words(span) for span in self.subjects}) == 1 else None


def _is_compared(before: str) -> bool:
    if _RIVALS_SCORE.search(before):
        return True
    is_measured = re.search(r"(?:score|accuracy|rate|performance|result)s? (?:of|for) $", before)
    return (
        bool(_COMPARED.search(before)) and not is_measured and not re.search(r"[,;] and $|(?:%|\d\d\.\d) and $", before)
    )


def parse(text: str, namer: Namer, known: Sequence[str]) -> Sentence:
    named = [match.span() for match in namer.find(text)]
    ours = [(start, _end_of_name(text, end, namer)) for start, end in named]
    models = [_with_setting(text, span) for span in model_names.names_in(text, known) if not _overlaps(span, ours)]
    models = [span for span in models if not text.startswith("/", span[1])]
    others = sentences.other_benchmarks(text, namer, [*ours, *models])
    unknown = [span for span in ours if _ANOTHER_EDITION.match(text, span[1])]
    ours, others = [span for span in ours if span not in unknown], sorted([*others, *unknown])
    found = (
        _number(text, match)
        for match in _NUMBER.finditer(text)
        if not _overlaps(match.span(), [*ours, *models, *others])
    )
    numbers: list[documents_numbers.PrintedNumber] = []
    for number in filter(None, found):
        if not numbers or number.start >= end_of(text, numbers[-1]):
            numbers.append(number)
    return Sentence(text, ours, others, models, numbers)


def _end_of_name(text: str, end: int, namer: Namer) -> int:
    """Past the subset or version that follows the name, and a closing bracket or citation."""
    while True:
        joint = re.match(r"[-_ ]", text[end:])
        cue = joint and (namer.cues.match(text, end + 1) or re.compile(r"[vV]\d\b").match(text, end + 1))
        if not cue or (joint and joint[0] == " " and cue[0].islower() and not cue[0][-1].isdigit()):
            break
        end = cue.end()
    closing = re.match(r"\s*(?:\[[\d, ]+\]|\([^()]*(?:et al|20\d\d)[^()]*\))", text[end:])
    return end + (closing.end() if closing else 0)


def _with_setting(text: str, span: Span) -> Span:
    bracket = re.match(r" ?\([^()]*\)", text[span[1] :])
    has_setting = bracket and model_names.split_setting(text[span[0] : span[1] + bracket.end()])[1]
    return span[0], span[1] + (bracket.end() if bracket and has_setting and "%" not in bracket[0] else 0)


def _overlaps(span: Span, others: Sequence[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def _number(text: str, match: re.Match[str]) -> documents_numbers.PrintedNumber | None:
    printed = documents_numbers.leading_value(text, match.start())
    if printed and re.match(r"percent\b", printed.rest):
        printed = replace(printed, percent=True, rest=printed.rest.removeprefix("percent").lstrip())
    if not printed or not (printed.percent or "." in printed.value):
        return None
    return replace(printed, approximate=bool(_APPROXIMATELY.search(text[: match.start()])))


def end_of(text: str, printed: documents_numbers.PrintedNumber) -> int:
    return len(text[: len(text.rstrip()) - len(printed.rest)].rstrip())
