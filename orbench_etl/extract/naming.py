"""Where a text names a benchmark, and where it only seems to."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from orbench_etl.catalog.reader_words import words
from orbench_etl.documents.line_roles import searchable
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.extract.phrases import cue_pattern, name_parts

# How far from the name a word may stand and still say what the name means, in characters.
NEARBY = 300

_JOINT = r"[\s\-–_]{0,3}"
_WORD_JOINT = r"[\s\-–_(\[,:/*†‡]{0,4}"
_LANGUAGES = (
    "multilingual|translated|arabic|chinese|french|german|hindi|indic|italian|japanese|korean|portuguese|russian|"
    "spanish|thai|turkish"
)
# "Multi-IFEval" and "Korean IFEval" are benchmarks of their own.
_PREFIXED = re.compile(rf"(?:(?<![\w/-])[A-Z][A-Za-z]{{0,11}}-\n?|\b(?i:{_LANGUAGES})\s)$")
_PLAIN_WORDS = words("capital_benchmarks", "plain_first_words")
# A longer word is still a name with only its first letter a capital: "Fortress", but not "Math".
_SHORT = 7
_REPORTER_PREFIX = re.compile(r"\bAA-$")


class Namer:
    def __init__(self, benchmark: Benchmark) -> None:
        self.benchmark = benchmark
        self._needs = [
            [part.lower()[len(part) > 3 :] for part in name_parts(name) if part not in "'’"] for name in benchmark.names
        ]

    @cached_property
    def _names(self) -> re.Pattern[str]:
        return re.compile("|".join(map(_spellings, sorted(self.benchmark.names, key=len, reverse=True))), re.I)

    @cached_property
    def _lowered_names(self) -> re.Pattern[str]:
        """Several times faster than a search that ignores case."""
        return re.compile(self._names.pattern.lower())

    @cached_property
    def cues(self) -> re.Pattern[str]:
        """Any word for one of the benchmark's metrics or subsets."""
        metrics = (cue for metric in self.benchmark.metrics for cue in metric.cues)
        return cue_pattern((*metrics, *(cue for subset in self.benchmark.subsets for cue in subset.cues)))

    def may_be_in(self, lowered: str) -> bool:
        """A quick test on a page in small letters. It also passes a name that wrapping has torn apart."""
        return any(all(part in lowered for part in parts) for parts in self._needs)

    def may_be_torn_in(self, lowered: str) -> bool:
        """Whether a name's first word ends a cell, and its other words follow soon, as in a wrapped header."""
        return self.may_be_in(lowered) and bool(self._torn.search(lowered))

    @cached_property
    def _torn(self) -> re.Pattern[str]:
        own = [re.escape(word) for word in re.split(r"[\s\-_]+", self.benchmark.name.lower())]
        if len(own) < 2:
            return re.compile("(?!)")
        heads = ["[- ]".join(own[:count]) for count in range(1, len(own))]
        breaks = (
            rf"{head}{'-?' if len(head) > 3 else '-'}\s.{{0,400}}?(?<![a-z]){word}(?![a-z])"
            for head, word in zip(heads, own[1:], strict=True)
        )
        return re.compile(rf"(?<![a-z])(?:{'|'.join(breaks)})", re.S)

    def find(self, text: str, lowered: str | None = None) -> list[re.Match[str]]:
        """The matches' offsets hold in `text`. A page that is searchable already comes with its small letters."""
        if lowered is None or len(lowered) != len(text):
            matches: Iterable[re.Match[str]] = self._names.finditer(text := searchable(text))
        else:
            starts = (match.start() for match in self._lowered_names.finditer(lowered))
            matches = filter(None, (self._names.match(text, start) for start in starts))
        found = [match for match in matches if self._stands_alone(match) and _is_a_name(match[0])]
        if found and self.benchmark.namesakes:
            others = [other.span() for other in cue_pattern(self.benchmark.namesakes).finditer(text)]
            found = [each for each in found if not any(start <= each.start() < end for start, end in others)]
        return found

    def means_something_else(self, texts: Sequence[str]) -> bool:
        """Whether a document uses the very name for another thing: its topic is near, and never one of our cues."""
        around = [
            text[max(match.start() - NEARBY, 0) : match.end() + NEARBY] for text in texts for match in self.find(text)
        ]
        topics = cue_pattern(self.benchmark.namesake_topics)
        main = cue_pattern(tuple(cue for metric in self.benchmark.metrics[:1] for cue in metric.cues))
        return any(map(topics.search, around)) and not any(map(main.search, around))

    def _stands_alone(self, match: re.Match[str]) -> bool:
        before, after = match.string[max(match.start() - 16, 0) : match.start()], match.string[match.end() :][:24]
        if before[-1:].isalnum() and before[-1:].isascii():
            return False
        if _PREFIXED.search(before) and not _REPORTER_PREFIX.search(before):
            return False
        if match[0].islower() and re.match(r"-[a-z]", after):
            # A package's or a file's name, unless it goes on with a subset or a setting.
            return bool(self.cues.match(after[1:]) or _GLUED.match(after[1:]))
        if not (after[:1].isalpha() and after[:1].isascii()):
            return True
        # Scraping glues a cell's second line to its first: "FORTRESSadversarial", "IFEvalstrict".
        changes_case = match[0][-1].islower() and after[0].isupper() and after[1:2].islower()
        return changes_case or bool(self.cues.match(after) or _GLUED.match(after))


_NAMERS: dict[str, Namer] = {}


def namer_for(benchmark: Benchmark) -> Namer:
    """Kept by id, since hashing a whole spec takes longer than most of the questions that are put to it."""
    known = _NAMERS.get(benchmark.id)
    if known is None or (known.benchmark is not benchmark and known.benchmark != benchmark):
        known = _NAMERS[benchmark.id] = Namer(benchmark)
    return known


_GLUED = re.compile(r"(?:strict|loose|prompt|no tools|with tools|pass@|avg@|acc\b|v\d)", re.I)


def _spellings(name: str) -> str:
    spelt = (_JOINT.join(map(_part, name_parts(word))) for word in re.split(r"[\s\-_]+", name))
    return f"(?:{(_WORD_JOINT if ' ' in name or len(name) > 8 or name[-2:-1] == '-' else _JOINT).join(spelt)})"


def _part(part: str) -> str:
    """Text taken from small capitals has a space after the first letter: "OR-B ENCH"."""
    if part in "'’":
        return "['’]?"
    return (
        rf"{part[0]}(?:{part[1:]}|(?-i: {part[1:].upper()}))" if part.isalpha() and len(part) > 3 else re.escape(part)
    )


def _is_a_name(printed: str) -> bool:
    """ "This model or bench" and "a fortress" are plain words. Code and file names join a name's parts instead."""
    parts = printed.split()
    if len(parts) > 1 and parts[0].lower() in _PLAIN_WORDS:
        return parts[0].isupper()
    return printed.lower() not in _PLAIN_WORDS or printed.isupper() or (printed.istitle() and len(printed) > _SHORT)
