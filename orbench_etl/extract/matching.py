"""Which benchmark of the catalog a result's label means. The longest name wins, and another version is another."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.exhibits import Result
from orbench_etl.extract import benchmark_names, vocabulary
from orbench_etl.extract.benchmark_names import Evidence
from orbench_etl.extract.naming import namer_for
from orbench_etl.extract.phrases import cue_pattern, name_parts

_TOKEN = re.compile(r"(?<![^\W\d_])[vV]?\d+(?:\.\d+)*|\d+(?:\.\d+)*|[^\W\d_]|[+♦◆◇⋄♢💎]")
_REPORTER = re.compile(r"^(?:AA|Artificial Analysis)[- ]")
_HARNESS = re.compile(r" \(([A-Z][a-z]{4,}[- ]?v?\d)\)")
_DATE_WINDOW = re.compile(r"\s*\([^()]*\d\s?[-–~/]\s?\d[^()]*\)")


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    """Letters and whole numbers, each with its end. "v2", "2" and "2.0" are one number, and so are "25" and "2025"."""
    for match in _TOKEN.finditer(text):
        token = unicodedata.normalize("NFKC", match[0]).casefold()
        if token[-1].isdigit():
            token = f"<{re.sub(r'^20(?=2.$)', '', token.removeprefix('v').removesuffix('.0'))}>"
        yield token, match.end()


@lru_cache(maxsize=8192)
def name_key(label: str) -> str:
    """Equal for the spellings of one name."""
    return "".join(token for token, _ in _tokens(_DATE_WINDOW.sub("", label))).replace("v<", "<")


def short_forms(benchmark: Benchmark) -> set[str]:
    """How a crowded header may shorten the name without saying so: OR-Bench as "ORB" or "OR"."""
    parts = name_parts(benchmark.name)
    if len(parts) < 2 or not all(part.isalpha() for part in parts):
        return set()
    initials = "".join(part if part.isupper() else part[0].upper() for part in parts)
    is_first_enough = parts[0].isupper() and len(parts) == 2 and parts[1] in ("Bench", "Test")
    return ({initials} if len(initials) > 2 else set()) | ({parts[0]} if is_first_enough else set())


@dataclass(frozen=True)
class LabelMatch:
    benchmark: Benchmark
    parts: tuple[str, ...]
    """What the labels say beyond the name."""
    settings: tuple[str, ...]


class Matcher:
    def __init__(self, catalog: Sequence[Benchmark]) -> None:
        """Of two benchmarks with one name, a tracked one wins, and then the later."""
        ordered = sorted(catalog, key=lambda each: each.tracked)
        self._by_key: dict[str, Benchmark | None] = {name_key(name): None for x in ordered for name in x.namesakes}
        self._by_key |= {name_key(name): each for each in ordered for name in _names(each)}
        self._longest = max(map(len, self._by_key), default=0)
        self._by_short_form = defaultdict(list)
        for each in ordered:
            for short in short_forms(each):
                self._by_short_form[short].append(each)
        self._match = lru_cache(maxsize=8192)(self._match_labels)

    def benchmark_of(self, result: Result) -> Benchmark | None:
        """Also for a result that is only a part of it."""
        found = self.match(result)
        return found.benchmark if found else None

    def match(self, result: Result) -> LabelMatch | None:
        title, _, own = result.benchmark_label.partition(": ")
        is_mere_title = own and benchmark_names.evidence(title) is not Evidence.STRONG
        abbreviated = re.search(r"\(([A-Z]\w+)\)$", result.benchmark_label)
        others = (own if is_mere_title else None, abbreviated[1] if abbreviated else None)
        labels = filter(None, (result.full_name, result.benchmark_label, *others))
        return next(filter(None, (self._match(label, result.parts, result.settings) for label in labels)), None)

    def guesses(self, result: Result) -> list[LabelMatch]:
        """The benchmarks whose name the label may shorten."""
        head = re.match(r"[A-Z]+(?![a-z])", result.benchmark_label)
        if not head or result.full_name or benchmark_names.evidence(result.benchmark_label) is Evidence.STRONG:
            return []
        labels = (each.name + result.benchmark_label[head.end() :] for each in self._by_short_form.get(head[0], ()))
        return list(filter(None, (self._match(label, result.parts, result.settings) for label in labels)))

    def is_longer_name(self, benchmark: Benchmark, text: str) -> bool:
        """Whether a text that starts with a name of the benchmark goes on to spell another's."""
        return any(found is not None and found.id != benchmark.id for found, _ in self._prefixes(text)[:1])

    def _prefixes(self, text: str) -> list[tuple[Benchmark | None, int]]:
        """The names with which the text starts, the longest first, each with its end."""
        found, key = [], ""
        for token, end in _tokens(text):
            key = (key + token).replace("v<", "<")
            if len(key) > self._longest:
                break
            if key in self._by_key:
                named = self._by_key[key]
                if not re.match(r"[a-z]", text[end:]) or (named and _understands(named, text[end:].split()[0])):
                    found.append((named, end))
        return found[::-1]

    def _match_labels(self, label: str, parts: tuple[str, ...], settings: tuple[str, ...]) -> LabelMatch | None:
        """A name may run on into the next label, as with "GPQA" over "Diamond"."""
        label = label if self._prefixes(label) else _REPORTER.sub("", label)
        following = (*parts, *settings)[:1]
        benchmark, end = next(iter(self._prefixes(" ".join((label, *following)))), (None, 0))
        if end > len(label):
            rest = following[0][end - len(label) - 1 :].strip(" -)")
            cuts_a_word = following[0][end - len(label) - 2 :][:2].isalpha() and bool(rest)
            if cuts_a_word or (rest and not (benchmark and _understands(benchmark, rest))):
                benchmark, end = next(iter(self._prefixes(label)), (None, 0))
            else:
                own = tuple(filter(None, [rest]))
                parts, settings = (own + parts[1:], settings) if parts else (parts, own + settings[1:])
        if benchmark is None or not _is_printed_as_a_name(label[:end], benchmark):
            return None
        settings = (*_HARNESS.findall(label[end:]), *settings)
        remainder = _remainder(benchmark, _HARNESS.sub("", label[end:]))
        return None if remainder is None else LabelMatch(benchmark, (*remainder, *parts), settings)


@lru_cache(maxsize=4)
def matcher_for(catalog: tuple[Benchmark, ...]) -> Matcher:
    return Matcher(catalog)


def _names(benchmark: Benchmark) -> Iterator[str]:
    yield from benchmark.names
    if benchmark.version:
        yield f"{benchmark.family or benchmark.name} {benchmark.version}"


def _is_printed_as_a_name(printed: str, benchmark: Benchmark) -> bool:
    """ "Drop" and "Mask" are plain words. "Math" in a row or column of its own is MATH."""
    return (
        printed == "Math"
        or not (printed.isalpha() and printed.lower() == benchmark.name.lower())
        or bool(namer_for(benchmark).find(printed))
    )


def _remainder(benchmark: Benchmark, rest: str) -> tuple[str, ...] | None:
    """What follows the name in its label; None where that makes it another benchmark."""
    rest = rest[1:] if rest[:1] == ")" else rest
    windows = [window.strip(" ()") for window in _DATE_WINDOW.findall(rest)]
    words = _DATE_WINDOW.sub("", rest).strip(" -_:/")
    words = words[1:-1] if re.fullmatch(r"\([^()]*\)", words) else words
    if subset := _subset_by_initial(benchmark, words):
        return (subset, *windows)
    unexplained = namer_for(benchmark).cues.sub(" ", vocabulary.RUN_SETTING.sub(" ", words))
    if benchmark_names.EDITION.search(re.sub(r"\(\d+ \w+\)|(?i:seemingly.toxic)", "", unexplained)):
        return None
    is_glued = not rest.startswith((" ", "(", ":"))
    if words and is_glued and not _understands(benchmark, words.split()[0]) and not vocabulary.HARMLESS.match(words):
        return None
    return (*filter(None, [words]), *windows)


def _subset_by_initial(benchmark: Benchmark, words: str) -> str | None:
    """ "-H" is the hard subset, if no other starts with an H."""
    named = {each.cues[0] for each in benchmark.subsets if each.cues and each.cues[0][0].upper() == words}
    return named.pop() if len(named) == 1 else None


def _understands(benchmark: Benchmark, words: str) -> bool:
    return is_measure(benchmark, words, *vocabulary.SETTINGS, vocabulary.METRIC)


def is_measure(benchmark: Benchmark, words: str, *more: re.Pattern[str]) -> bool:
    """Whether the words say no more than which of the benchmark's metrics and subsets is meant."""
    if name_key(words) in map(name_key, benchmark.names):
        return True
    patterns = (vocabulary.HARMLESS, namer_for(benchmark).cues, *more, vocabulary.MEASURE, vocabulary.OVERALL)
    return vocabulary.consists_of(words, *patterns) and (bool(more) or not re.search(r"@|^\W*[\d.]+\W*$", words))


def unknown_parts(match: LabelMatch) -> list[str]:
    return [part for part in match.parts if not _understands(match.benchmark, part)]


def is_category(match: LabelMatch) -> bool:
    categories, cues = cue_pattern(match.benchmark.categories), namer_for(match.benchmark).cues
    return any(categories.search(part) and not cues.search(part) for part in match.parts)
