"""One sentence, with the places of its benchmarks, models and numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from orbench_etl.documents.numbers import PrintedNumber, leading_value
from orbench_etl.extract import model_names
from orbench_etl.extract.benchmark_names import Evidence, Span, evidence
from orbench_etl.extract.prose import sentences

_NUMBER = re.compile(
    r"(?<![\w.,@/=$+−–-])(?:\d,?\d{3}\b|\d{1,3}(?:\.\d+|,\d{1,2}(?=\s?%))?)(?![\d@/]|[.,]\d|-?[A-Za-z])"
)
_APPROXIMATELY = re.compile(r"(?:about|around|roughly|nearly|almost|approximately|close to|[~∼≈])\s*$", re.I)
_COMPARED = re.compile(
    r"\b(?:than|over|to|with|versus|vs\.?|against|from|behind|above|below|ahead of|unlike|like|on|of|by|using|as|and|"
    r"except|excluding|"
    r"(?:outperform|surpass|beat|exceed|match|trail|rival)\w*)\s+(?:both |only |the |that of |its predecessor,? )?$",
    re.I,
)
_RIVALS_SCORE = re.compile(r"\b(?:vs\.?|versus|against|compared (?:to|with)) \d\S*(?: \S+)? for $")
_CITATION = re.compile(r"\s*(?:\[[\d, ]+\]|\([^()]*(?:et al|, 20\d\d)[^()]*\))")
# A name with a version is a model's where it reports something or stands among others, whatever its family.
_REPORTING_NAME = re.compile(
    r"(?<![\w-])([A-Z][A-Za-z]+[- ]?[vV]?\d(?:\.\d)?(?:[- ](?:[A-Z]\w*|\d+[BM]))*?)"
    r"(?= (?:\w+ly )?(?:(?:achiev|scor|reach|attain|obtain|refus|solv)e?[sd]?|gets|got|ha[sd]|is|was|are|were|at|and)\b"
    r"|,? \(|[’']s\b|[,;.](?:\s|$))"
)
_EFFORT = re.compile(r" (?:x-?high|high|low)(?= (?:[a-z]+s\b|and\b)|[,;.])", re.I)
_ONLY_TAKES_PART = re.compile(
    r" as (?:an?|the|our) (?:[\w-]+ )?(?:judge|grader|evaluator|annotator|simulator)\b| \+ | combined with "
)
_RATED = re.compile(r"(?:Elo|rating)(?: (?:score|rating))? of $", re.I)


@dataclass(frozen=True)
class Sentence:
    text: str
    benchmarks: list[Span]
    """All that may name one."""
    sure: list[Span]
    models: list[Span]
    numbers: list[PrintedNumber]

    def words(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    @property
    def subjects(self) -> list[Span]:
        """The models that are spoken of, and not just compared with."""
        return [span for span in self.models if not _is_compared(self.text[: span[0]]) and not self._is_aside(span)]

    def _is_aside(self, span: Span) -> bool:
        """It stands in brackets, only takes part, or sets the scene, as in "For Nova 2, FooTune scores 80"."""
        before, after = self.text[: span[0]], self.text[span[1] :]
        sets_the_scene = re.fullmatch(r"(?:For|On|With) ", before) and re.match(r", [A-Z]", after)
        return before.count("(") > before.count(")") or bool(sets_the_scene or _ONLY_TAKES_PART.match(after))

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


def parse(text: str, known: Sequence[str]) -> Sentence:
    """`known` are the models that the document's title and tables name."""
    models = [span for span in model_names.names_in(text, known) if _is_a_model(text, span)]
    models = sorted(models + [m.span(1) for m in _REPORTING_NAME.finditer(text) if _is_new(text, m.span(1), models)])
    models = [_with_setting(text, span) for span in models]
    named = [(_with_citation(text, span), is_sure) for span, is_sure in sentences.benchmarks_in(text, models)]
    benchmarks = [span for span, _ in named]
    models = [span for span in models if not sentences.overlaps(span, benchmarks)]
    sure = [span for span, is_sure in named if is_sure]
    return Sentence(text, benchmarks, sure, models, numbers_in(text, benchmarks + models))


def numbers_in(text: str, names: Sequence[Span] = ()) -> list[PrintedNumber]:
    found = (_number(text, match) for match in _NUMBER.finditer(text) if not sentences.overlaps(match.span(), names))
    numbers: list[PrintedNumber] = []
    for number in filter(None, found):
        if not numbers or number.start >= end_of(text, numbers[-1]):
            numbers.append(number)
    return numbers


def _is_a_model(text: str, span: Span) -> bool:
    name = text[span[0] : span[1]]
    is_an_adjective = name.endswith(("-based", "-level", "-class", "-like"))
    return not (is_an_adjective or text.startswith("/", span[1])) and evidence(name) is not Evidence.STRONG


def _is_new(text: str, span: Span, models: Sequence[Span]) -> bool:
    is_named = model_names.has_version(text[span[0] : span[1]]) and not re.search(
        r"\b(?:on|in) (?:the )?$", text[: span[0]], re.I
    )
    return is_named and not sentences.overlaps(span, models) and _is_a_model(text, span)


def _with_citation(text: str, span: Span) -> Span:
    closing = _CITATION.match(text, span[1])
    return span[0], closing.end() if closing else span[1]


def _with_setting(text: str, span: Span) -> Span:
    if effort := _EFFORT.match(text, span[1]):
        return span[0], effort.end()
    bracket = re.match(r" ?\([^()]*\)", text[span[1] :])
    has_setting = bracket and model_names.split_setting(text[span[0] : span[1] + bracket.end()])[1]
    return span[0], span[1] + (bracket.end() if bracket and has_setting and "%" not in bracket[0] else 0)


def _number(text: str, match: re.Match[str]) -> PrintedNumber | None:
    printed = leading_value(text, match.start())
    if printed and re.match(r"percent\b", printed.rest):
        printed = replace(printed, percent=True, rest=printed.rest.removeprefix("percent").lstrip())
    if printed and (printed.rest.startswith(("Elo", "rating")) or _RATED.search(text[: match.start()][-24:])):
        printed = replace(printed, in_points=True)
    if not printed or not (printed.percent or "." in printed.value or (printed.in_points and len(printed.value) > 2)):
        return None
    return replace(printed, approximate=bool(_APPROXIMATELY.search(text[: match.start()])))


def end_of(text: str, printed: PrintedNumber) -> int:
    return len(text[: len(text.rstrip()) - len(printed.rest)].rstrip())
