"""Running text as sentences, and the benchmarks that a sentence may name."""

import re
from collections.abc import Iterator, Sequence

from orbench_etl.documents import line_roles
from orbench_etl.extract import benchmark_names, vocabulary
from orbench_etl.extract.benchmark_names import Evidence, Span

# What a sentence must hold to give a score. Versions, sections and the ids of papers have other shapes.
SCORE = re.compile(
    r"\d(?: ?%| percent|\.\d+ on |\d\d Elo|(?<![\w.:/-]\d)(?:\d\.\d\d?|(?<=0)\.\d{2,3})"
    r"(?!\w|\.\d)|(?<=(?:Elo|ing|ore) of \d))"
)
_END = re.compile(
    r"[.!?](?<!\bet al.)(?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)(?<!\bFig.)(?<!\bTab.)(?<!\bSec.)"
    r"[\"”)]?(?:(?<![\dA-Z]\.)\d{1,2})?\s+(?=[A-Z(“\"•●]|gpt|o\d)|。|\s[•●]\s|\n(?=[•●])"
)
_ON_NAME = re.compile(
    r"(?:\b[Oo]n|在) ?(?:the )?(?!(?:Table|Figure|Section|Appendix|Hugging)\b)"
    r"((?:[A-Z][\w-]+ (?:and |of )?){2,4}Benchmark\b|"
    r"[A-Z][\w’'-]+(?: [A-Z][\w’'-]+){1,3}(?: \d\.\d\b(?!%))?|[A-Z][\w-]+(?= (?:benchmark|dataset)\b))"
)
_BEFORE_A_BENCHMARK = re.compile(
    r"(?:\b(?:on|On|(?:results|scores|models|performance) (?:in|for))|在) ?(?:the )?"
    r"(?:(?:challenging|full|standard|public) )?$"
)
_AFTER_A_BENCHMARK = re.compile(
    r"\)?(?: \([^()]*\)| \[\d+\])? (?i:benchmark|dataset|scores?|results|eval|test set|accuracy)"
)
_TRAINED_ON = re.compile(
    r"\b(?:train\w*|tun(?:ed|ing)|calibrat\w+|drawn|derived|built|based|w/o?|without|except|excl\w+)\b"
    r"(?: [\w-]+){0,3} $",
    re.I,
)
# As much as these patterns need of the words before a name.
_REACH = 60


def split(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for match in _END.finditer(text):
        yield start, match.start() + 1
        start = match.end()
    if start < len(text):
        yield start, len(text)


def first_of_caption(caption: str) -> str:
    """The caption's title, and the sentence after it where the title is a few words."""
    text = line_roles.without_caption_label(caption)
    ends = [end for _, end in split(text)][:2]
    return text[: ends[0] if len(ends) == 1 or len(text[: ends[0]].split()) > 8 else ends[1]] if ends else ""


def benchmarks_in(text: str, taken: Sequence[Span]) -> list[tuple[Span, bool]]:
    """What may name a benchmark, outside the stretches that are taken; and whether it surely does."""
    named = benchmark_names.names_in(text)
    phrases = [match.span(1) for match in _ON_NAME.finditer(text) if not _is_plain(match[1])]
    phrases = [span for span in phrases if not any(a <= span[0] and span[1] <= b for (a, b), _ in named)]
    sure = [span for span, strength in named if strength is Evidence.STRONG]
    phrases = [span for span in phrases if not overlaps(span, [each for each in sure if each[0] == span[0]])]
    named = [each for each in named if not overlaps(each[0], phrases)] + [(span, Evidence.WEAK) for span in phrases]
    return [
        (span, _is_measured_on(text, span, strength))
        for span, strength in sorted(named)
        if not overlaps(span, taken) or (strength is Evidence.STRONG and not _is_inside(span, taken))
    ]


def _is_plain(phrase: str) -> bool:
    return phrase.endswith(("Benchmarks", "Tasks", "Datasets", "Sets")) or vocabulary.consists_of(
        phrase, vocabulary.TITLE_FILLER, vocabulary.CATEGORY, vocabulary.SCORES, vocabulary.ACRONYM
    )


def _is_measured_on(text: str, span: Span, strength: Evidence) -> bool:
    before = text[max(span[0] - _REACH, 0) : span[0]]
    is_worded = _BEFORE_A_BENCHMARK.search(before) or _AFTER_A_BENCHMARK.match(text, span[1])
    return (strength is Evidence.STRONG or bool(is_worded)) and not _TRAINED_ON.search(before)


def overlaps(span: Span, others: Sequence[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def _is_inside(span: Span, others: Sequence[Span]) -> bool:
    return any(start <= span[0] and span[1] < end for start, end in others)
