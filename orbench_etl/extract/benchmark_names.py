"""Telling a benchmark's name from other words, and parting it from the qualifiers that are printed with it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from orbench_etl.catalog.reader_words import words
from orbench_etl.extract import model_names, vocabulary

Span = tuple[int, int]

_KNOWN = words("benchmarks")
_KNOWN_IN_CAPITALS = frozenset(map(str.upper, words("capital_benchmarks")))
_FIRST_LETTERS = frozenset(name[:2] for name in words("benchmarks", "capital_benchmarks"))
_MAX_KNOWN_PIECES = 4
_PIECE = re.compile(r"[A-Za-z]+|\d+")
_WORD = re.compile(r"(?<![A-Za-z0-9])[A-Za-z0-9τ𝜏∞](?:[A-Za-z0-9²³]|[-_.’'](?=[A-Za-z0-9]))*\+*")
_TELLING_SHAPE = re.compile(
    r"(?i:bench)(?!mark|MARK)|\w[-_]?(?:Eval|EVAL)(?!uat|UAT)|[-_]eval\b|\w[-_]?V?QA(?![a-z])|"
    r"\wExam\b|Arena|[a-z-](?:Gym|World|Comp)\b"
)
_TOO_GENERAL = ("Bench", "VQA")
_SECOND_WORD = re.compile(r"(?i:bench)|Eval|Arena|Gym|Index")
_COINED_SHAPE = re.compile(r"[A-Za-z][\w.]*[A-Z]|[A-Z][a-z]+-[A-Z\d]|[A-Z]\d?[a-z]*\d+[A-Za-z]")
_EDITIONS = "|".join(sorted(words("editions")))
EDITION = re.compile(rf"(?<![A-Za-z])(?:{_EDITIONS})(?![a-z])|(?<![\w.])v?\d+(?:\.\d+)*(?![\d.]*[k%])|\+", re.I)
_GOES_ON = re.compile(
    rf"(?: (?:[vV]\d(?:\.\d)?|\d\.\d|\d|20[23]\d|[’']?2[3-9]|500|(?i:{_EDITIONS})(?:-\d+[kK]|\d\d?)?|\d+[kK])"
    r"(?![\w%]|[.,]\d| ?(?:%|percent|points)|-[a-z])|"
    r" (?!Score|Accuracy|Benchmark|Dataset)[A-Z][a-z]+\b(?![- ]?\d|[’']s)"
    r"|[’']2[3-9]\b)"
)
_NO_NAME_AFTER_ALL = re.compile(r"-(?:style|like|based|agent)$")
_BRACKET = re.compile(r"[(\[（]((?:[^()\[\]（）]|\([^()]*\))*)[)\]）]")
_COUNT = re.compile(r"[\d,.]+[kK]?|[nN]\s?=.*")
_LEADING_WORDS = re.compile(r"(?:.*\s)?[a-z][\w-]*[:,]?\s+|.*[:：]\s*")
_RESULTS_OF = re.compile(r"((?:\w+ )?(?:results?|scores?|accuracy|rate)) (?:on|for) (?:the )?(?=[A-Z])", re.I)
# Scraping glues a label's second line to its first: "HLEwith tools", "Shell-Bench 2.1Best Harness".
_GLUED_LINE = re.compile(
    r"(?:(?<=[A-Z]{3})(?:text|with|no |w/|\d+-shot|(?<!E)val$|dev$|test)|(?<=QA)(?:val|test)|"
    r"(?<=[a-z]{3})w/|(?<=\d\.\d)[A-Za-z][a-z]{2})[^()]*$"
)
_COUNT_OR_SCALE = re.compile(r"\d+[ -](?!needle)[a-z]{2,}|[A-Za-z]+ \d-\d+")
_SPLIT = re.compile(r"val|dev|test(?:-?mini)?|[\w-]+(?: [|/] [\w-]+)+")
_NO_EDITION = re.compile(r"\d+\s?[-–]\s?\d+$|out of|/\s?10+$|top.?\d", re.I)


class Evidence(IntEnum):
    NONE = 0
    WEAK = 1
    """A coined word, as the names of methods and products are too."""
    STRONG = 2


@dataclass(frozen=True)
class PrintedName:
    name: str
    qualifiers: tuple[str, ...] = ()
    """What stood in brackets or after the name: metrics and settings."""
    description: str = ""
    """The plain words before the name."""


def _known_end(text: str, start: int) -> int | None:
    """Where the well-known name that begins at `start` ends, however it is spaced."""
    if text[start : start + 2].lower() not in _FIRST_LETTERS and text[start + 1 : start + 2].isalpha():
        return None
    key, end, reached = "", None, start
    for _, piece in zip(range(_MAX_KNOWN_PIECES), _PIECE.finditer(text, start), strict=False):
        if text[reached : piece.start()].strip(" -_’'"):
            break
        key, reached = key + piece[0], piece.end()
        if key.lower() in _KNOWN or key in _KNOWN_IN_CAPITALS:
            end = reached
    return end


def sure_names(text: str) -> Iterator[Span]:
    """The words that are well known as benchmarks, or that say "Bench", "Eval" or the like."""
    previous: re.Match[str] | None = None
    reached = 0
    for word in _WORD.finditer(text):
        start, end = word.span()
        if start < reached:
            continue
        known = _known_end(text, start)
        follows_name = previous and previous.end() + 1 == start and not previous[0].islower()
        if previous and follows_name and _SECOND_WORD.fullmatch(word[0].split("-")[0]):
            start = previous.start()
        elif known:
            rest = _WORD.match(text, text.rfind(" ", start, known) + 1 or start)
            end = max(known, rest.end() if rest else end)
        elif word[0] in _TOO_GENERAL or (not _TELLING_SHAPE.search(word[0]) and not _has_known_part(word[0])):
            previous = word
            continue
        yield start, end
        previous, reached = None, end


def _has_known_part(word: str) -> bool:
    return "-" in word and any(part.lower() in _KNOWN for part in word.split("-"))


def coined_names(text: str) -> Iterator[Span]:
    for word in _WORD.finditer(text):
        if _COINED_SHAPE.match(word[0]) and not _is_common_term(word[0]):
            yield word.span()


@lru_cache(maxsize=4096)
def _is_common_term(word: str) -> bool:
    patterns = (vocabulary.ACRONYM, vocabulary.METRIC, vocabulary.OVERALL, vocabulary.CATEGORY, *vocabulary.SETTINGS)
    return model_names.is_maker(word) or model_names.is_surely_model(word) or vocabulary.consists_of(word, *patterns)


def names_in(text: str) -> list[tuple[Span, Evidence]]:
    """Where running text may name benchmarks, each with its edition or version."""
    spans = [(span, Evidence.STRONG) for span in sure_names(text)] + [(s, Evidence.WEAK) for s in coined_names(text)]
    found: list[tuple[Span, Evidence]] = []
    for (start, end), strength in sorted(spans, key=lambda each: (each[0][0], -each[1])):
        end -= 2 * text.endswith(("’s", "'s"), start, end)
        is_second_word = found and strength is found[-1][1] is Evidence.STRONG and text[found[-1][0][1] : start] == " "
        if found and (start < found[-1][0][1] or is_second_word):
            found[-1] = ((found[-1][0][0], max(end, found[-1][0][1])), max(strength, found[-1][1]))
            continue
        if _NO_NAME_AFTER_ALL.search(text, start, end):
            continue
        while more := _GOES_ON.match(text, end):
            if model_names.has_family(more[0]):
                break
            end = more.end()
        found.append(((start, end), strength))
    return found


@lru_cache(maxsize=8192)
def evidence(label: str) -> Evidence:
    if any(sure_names(label)):
        return Evidence.STRONG
    return Evidence.WEAK if any(coined_names(_BRACKET.sub("", label))) else Evidence.NONE


@lru_cache(maxsize=8192)
def split(label: str) -> PrintedName:
    """ "Coding SciCode (Pass@1)" is SciCode. A version or an edition stays in the name, in brackets or not."""
    text = (
        vocabulary.ADDITION.sub("", model_names.tidy(label), count=1)
        if label[:1] in "-–•·"
        else model_names.tidy(label)
    )
    text = _GLUED_LINE.sub(r" (\g<0>)", text) if evidence(text) is Evidence.STRONG or text[:3].isupper() else text
    outside, inside = " ".join(_BRACKET.sub(" ", text).split()), [each.strip() for each in _BRACKET.findall(text)]
    named = next((each for each in inside if evidence(each) is Evidence.STRONG), None)
    if named and evidence(outside) is Evidence.NONE:
        outside, inside = named, [outside, *(each for each in inside if each != named)]
    measure, outside = _without_leading_measure(outside)
    description, name = _without_description(outside)
    name, trailing = _without_trailing_qualifiers(name)
    trailing = (*measure, *trailing)
    pieces = [
        piece.strip() for each in inside if not _COUNT.fullmatch(each) or _is_year(each) for piece in _pieces(each)
    ]
    editions = [piece for piece in pieces if _holds_edition(piece)]
    name += "".join(f" ({piece})" for piece in editions)
    return PrintedName(name, (*trailing, *(piece for piece in pieces if piece and piece not in editions)), description)


def _pieces(bracket: str) -> list[str]:
    return re.split(r"[;，]|,(?!\d{3})", bracket)


def _is_year(text: str) -> bool:
    return bool(re.fullmatch(r"20[123]\d|\d\.\d", text))


def is_edition(words: str) -> bool:
    """Whether the words alone make a benchmark another: "Diamond", "v6" or "2025"."""
    return bool(EDITION.fullmatch(words)) and (not words[0].isdigit() or bool(re.fullmatch(r"20[23]\d", words)))


def _holds_edition(piece: str) -> bool:
    rest = vocabulary.METRIC.sub("", vocabulary.RUN_SETTING.sub("", piece))
    is_short = len(piece.split()) <= 2 and not vocabulary.ADDITION.match(piece) and "=" not in piece
    if model_names.has_family(piece):
        return False  # Its judge or opponent.
    return (
        is_short
        and bool(EDITION.search(rest))
        and not _COUNT_OR_SCALE.fullmatch(piece)
        and not _NO_EDITION.fullmatch(piece)
        and "%" not in piece
    )


def _without_leading_measure(text: str) -> tuple[tuple[str, ...], str]:
    """The header of a group of one column reads as that column's first line: "Over-refusal XSTest"."""
    start = next((span[0] for span in sure_names(text)), 0)
    before = text[:start]
    is_a_measure = before.endswith(" ") and before[-2].isalpha() and vocabulary.is_only(before, vocabulary.METRIC)
    return ((before.strip(),), text[start:]) if is_a_measure and not before.endswith((" on ", " of ")) else ((), text)


def _without_description(text: str) -> tuple[str, str]:
    """ "Agentic coding SciCode" and "Refusals: XSTest" lose their first words; "Chinese SimpleQA" does not."""
    if results_of := _RESULTS_OF.match(text):
        return results_of[1], text[results_of.end() :]
    start = next((span[0] for span in (*sure_names(text), *coined_names(text))), 0)
    before = text[:start]
    if before.istitle() and evidence(text) is not Evidence.STRONG and ":" not in before:
        return "", text
    if plain := _LEADING_WORDS.match(before):
        return before[: plain.end()].strip(" :,："), text[plain.end() :]
    is_category = vocabulary.is_only(before, vocabulary.TOPIC) and not _NAMES_AN_EDITION.search(before)
    return (before.strip(), text[start:]) if is_category and re.search(r"\w $", before) else ("", text)


_NAMES_AN_EDITION = re.compile(
    r"(?:chinese|english|multilingual|multimodal|video|visual|audio|code|math|text)\s$", re.I
)


def _without_trailing_qualifiers(name: str) -> tuple[str, tuple[str, ...]]:
    for gap in re.finditer(r"(?:\s*[:,]\s*|\s+[-–·]\s+|\s+)", name):
        head, tail = name[: gap.start()], name[gap.end() :]
        begins = vocabulary.RUN_SETTING.match(tail) or vocabulary.METRIC.match(tail) or vocabulary.OVERALL.match(tail)
        patterns = (vocabulary.RUN_SETTING, vocabulary.METRIC, vocabulary.OVERALL, vocabulary.SETTING_WORD)
        is_condition = re.match(r"(?:w/o?|w\.|with(?:out)?) ", tail, re.I) or gap[0].strip() in (":", "-", "–", "·")
        is_named = evidence(head) is not Evidence.NONE
        is_apart = is_named or vocabulary.RUN_SETTING.match(tail) or vocabulary.MEASURE.fullmatch(tail)
        if head and ((begins and is_apart and vocabulary.consists_of(tail, *patterns)) or (is_condition and is_named)):
            return head, (tail,)
        if is_named and _SPLIT.fullmatch(tail):
            return head, (tail,)
    return name, ()
