"""Running text as sentences, and the other benchmarks that a sentence may name."""

import re
from collections.abc import Iterator

from orbench_etl.extract import model_names
from orbench_etl.extract.naming import Namer

_END = re.compile(
    r"(?<!\bet al)(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bFig)(?<!\bTab)(?<!\bSec)"
    r"[.!?][\"”)]?(?:(?<![\dA-Z]\.)\d{1,2})?\s+(?=[A-Z(“\"•●]|gpt|o\d)|。|\s[•●]\s"
)
_CAPTION_LABEL = re.compile(r"^\W*(?:Table|Tab\.|Figure|Fig\.)\s*[\w.]+?[\s\].:|]+(?=[A-Z(a-z])", re.I)
# Two capitals in a word, or "Bench" or "Eval" in it.
BENCHMARK_LIKE = re.compile(
    r"(?<![\w-])(?:[\w-]*(?:[Bb]ench|Eval)(?!mark|uat)[\w-]*|[A-Z][\w.]*[A-Z][\w-]*(?:\.\d)?|[A-Z][a-z]+-[A-Z\d]\w*)"
)
_NO_BENCHMARKS = re.compile(r"(?:AI|LLM|API|CI|CoT|RL|SFT|STEM|SOTA|SoTA|MoE|PhD|QA|US|ASR|FRR|EM|GPU|IT|PT|II+)s?")


def split(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for match in _END.finditer(text):
        yield start, match.start() + 1
        start = match.end()
    if start < len(text):
        yield start, len(text)


def first_of_caption(caption: str) -> str:
    """The caption's title, and the sentence after it where the title is a few words."""
    text = _CAPTION_LABEL.sub("", caption)
    ends = [end for _, end in split(text)][:2]
    return text[: ends[0] if len(ends) == 1 or len(text[: ends[0]].split()) > 8 else ends[1]] if ends else ""


def other_benchmarks(text: str, namer: Namer, taken: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Words shaped like a benchmark's name, outside the stretches that are already explained."""
    taken = [*taken, *(match.span() for match in (*namer.find(text), *namer.cues.finditer(text)))]
    return [
        match.span()
        for match in BENCHMARK_LIKE.finditer(text)
        if not _NO_BENCHMARKS.fullmatch(match[0].rstrip("."))
        and not model_names.is_maker(match[0])
        and not any(start < match.end() and match.start() < end for start, end in taken)
    ]


def names_another_benchmark(text: str, namer: Namer) -> bool:
    return bool(other_benchmarks(text, namer, list(model_names.names_in(text))))
