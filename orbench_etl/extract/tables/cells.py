"""The scores in one cell, each with the words that set it apart from the cell's others."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from orbench_etl.documents import line_roles, numbers
from orbench_etl.documents.numbers import PrintedNumber
from orbench_etl.domain.exhibits import SkipReason
from orbench_etl.extract import model_names, vocabulary

MAX_LISTED_WORDS = 3
MAX_CELL_CHARACTERS = 120

# "HumanEval (+)" heads the scores on HumanEval, and in brackets those on HumanEval+.
PLUS_IN_BRACKETS = re.compile(r"(?<=\w) ?\(\+\)$")

# Nearly every cell, and quickly read.
_PLAIN = re.compile(r"((?:0|[1-9][0-9]*)(?:\.[0-9]+)?)(%?)")
_NO_SEPARATOR = re.compile(r"\(.*?\)|\+/-|/(?=[-−?\ufffd]\d)|n/a|w/o?", re.I | re.S)
_LIST = re.compile(r"[^()/|.;:<>]+(?:[/|][^()/|.;:,<>]+)+")
_RATIO = re.compile(r"\W*(\d+(?:\.\d+)?) ?(?:/|of|out of) ?(\d+)\W*")
_SCORE = re.compile(r"(?<![\w.@^±=(\[+−-])(?:\d{1,3}\.\d+|\d{1,3}(?=%))(?![\w.])")
_WORDS_THEN_SCORE = re.compile(r"(?:[A-Za-z][\w@^/. -]{0,30}:?\s(?:\d\d\.\d+|0\.\d\d+|[\d.]+%)[%*†‡]*[\s,;/]*)+")
_SECOND_IN_BRACKETS = re.compile(r"\(\s*(\d+(?:\.\d+)?\s?%?)[*†‡\s]*[,)]")
_ABOUT_BRACKETS = re.compile(r"[^.;]*\b(?:parenthes[ie]s|brackets?)\b[^.;]*|[^。]*括号[^。]*", re.I)
_BRACKET_WORDS = re.compile(
    r".*\b(?:parenthes[ie]s|brackets?)\)?,? (?:\w+ )??(?:are|is|denotes?|refers? to|indicates?|shows?|represents?|"
    r"gives?|reports?)(?: the)? |\s(?:results?|scores?)$",
    re.I | re.S,
)
_REPORTED_AS = re.compile(r"\b(?:reported|shown|given) as ([\w -]+?) \(([\w -]+)[,)]", re.I)
_SPREAD = re.compile(
    r"deviation|\bstd|\berrors?\b|interval|differen|change|\brank|number of|count|length|percentile", re.I
)
_COUNT_AND_SHARE = re.compile(r"[\d,]+(?: ?/ ?[\d,]+)?\s\((\d+(?:\.\d+)? ?%)\)")
_CHANGE = re.compile(r"(?P<before>[\d.]+%?)\s?(?:→|->)\s?(?P<after>[\d.]+%?)")
_RANGE = re.compile(r"(?P<low>\d+(?:\.\d+)?)%?(?P<joint>-| - | to | or )(?P<high>\d+(?:\.\d+)?)%?")
_ORDINALS = ("first", "second", "third", "fourth")


@dataclass(frozen=True)
class Score:
    printed: PrintedNumber
    note: str = ""
    """A metric or a setting."""
    piece: int | None = None
    """Its place among the cell's numbers, where slashes part them."""
    is_explained: bool = True
    other_note: str = ""
    """The note of the cell's other number, which a label may give as if for both."""


@lru_cache(maxsize=4096)
def holds_value(text: str) -> bool:
    if _PLAIN.fullmatch(text):
        return True
    if len(text) > MAX_CELL_CHARACTERS or not any(map(str.isdigit, text)):
        return False
    if numbers.cell_value(text) or numbers.cell_value(text.split("\n")[0]) or re.match(r"[-–—]+\s*/\s*\d", text):
        return True
    if _CHANGE.fullmatch(text):
        return True
    if _SCORE.match(text):
        return not model_names.is_fragment(text) and bool(re.match(r"\d\d\.\d|0\.\d\d|[\d.]+%", text))
    return bool(_WORDS_THEN_SCORE.fullmatch(text.replace("\n", " "))) and not model_names.has_family(text)


def scores_in(text: str, explanations: Sequence[str]) -> list[Score] | SkipReason:
    """`explanations` are the labels, the caption and the notes, which may say what "80.1 / 85.2" means."""
    if plain := _PLAIN.fullmatch(text):
        return [Score(PrintedNumber(plain[1], 0, plain.end(1), percent=bool(plain[2])))]
    if not holds_value(text) or _is_a_range(text):
        return SkipReason.UNCLEAR_CELL
    if (share := _COUNT_AND_SHARE.fullmatch(text)) and (printed := numbers.leading_value(text, *share.span(1))):
        return [Score(printed)]
    if change := _CHANGE.fullmatch(text):
        ends = (numbers.leading_value(text, *change.span(side)) for side in ("before", "after"))
        return [Score(printed, side) for printed, side in zip(ends, ("before", "after"), strict=True) if printed]
    pieces = [match.span() for match in re.finditer(r"[^/|]+", _NO_SEPARATOR.sub(lambda m: "_" * len(m[0]), text))]
    if len(pieces) > 1 and not text.lstrip()[0].isalpha():
        return _slashed(text, pieces, explanations)
    printed = numbers.cell_value(text)
    if printed and not _SCORE.search(re.sub(r"(?s)[(\[].*?[)\]]|[↑↓▲▼]\s?[\d.]+", "", printed.rest)):
        return _with_brackets(text, printed, explanations)
    return list(_worded(text)) or SkipReason.UNCLEAR_CELL


def _is_a_range(text: str) -> bool:
    """In "71.2-1.3", the smaller second number is a change against a baseline."""
    ends = _RANGE.fullmatch(text)
    return ends is not None and (ends["joint"] != "-" or float(ends["low"]) < float(ends["high"]))


def _slashed(text: str, pieces: Sequence[tuple[int, int]], explanations: Sequence[str]) -> list[Score] | SkipReason:
    found = [numbers.leading_value(text, start, end) for start, end in pieces]
    names = _listed(len(pieces), tuple(explanations))
    ratio = _RATIO.fullmatch(text)
    if ratio and not (names and all(map(_is_qualifier, names))) and float(ratio[1]) <= int(ratio[2]):
        return SkipReason.RATIO
    scores = []
    for at, printed in enumerate(found[: len(_ORDINALS)]):
        name = (_note(printed.rest) if printed else "") or (names[at] if names else "")
        if printed and not vocabulary.STATISTIC.search(name) and not re.match(r"[kKMB]\b", printed.rest):
            scores.append(Score(printed, name or f"{_ORDINALS[at]} of {len(pieces)}", at, bool(name)))
    return scores or SkipReason.UNCLEAR_CELL


@lru_cache(maxsize=256)
def _listed(count: int, explanations: tuple[str, ...]) -> list[str]:
    """The names in a list such as "wo / w tools" or "F1/AUC", which has as many as the cell has numbers."""
    for text in explanations:
        for match in _LIST.finditer(re.sub(r"\bw/", "w∕", text)):
            first, *rest = (name.replace("w∕", "w/").split() for name in re.split("[/|]", match[0]))
            if len(rest) + 1 != count or not first or not all(rest):
                continue
            names = [_known_end(first), *(" ".join(each) for each in rest[:-1]), _known_start(rest[-1])]
            if re.fullmatch(r"w|w/?o|w/|with(?:out)?|no", names[0]):
                names[0] += f" {names[-1].partition(' ')[2]}"
            are_words = all(any(map(str.isalpha, name)) for name in names)
            is_a_label = len(text.split()) <= 2 * MAX_LISTED_WORDS and (" " in match[0] or names[0].startswith("w"))
            if are_words and (is_a_label or _is_in_brackets(text, match) or any(map(_is_known, names))):
                return [re.sub(r"^w ", "w/ ", re.sub(r"^wo ", "w/o ", name.strip())) for name in names]
    return []


def _is_in_brackets(text: str, match: re.Match[str]) -> bool:
    return text[: match.start()].endswith("(") and len(match[0].split()) <= 3 * MAX_LISTED_WORDS


def _is_known(name: str) -> bool:
    patterns = (*vocabulary.SETTINGS, vocabulary.METRIC, vocabulary.STATISTIC, vocabulary.BASELINE)
    return any(each.search(name) for each in patterns)


def _known_end(words: Sequence[str]) -> str:
    ends = (" ".join(words[-count:]) for count in range(MAX_LISTED_WORDS, 1, -1))
    return next((end for end in ends if _is_qualifier(end) or vocabulary.ADDITION.match(end)), words[-1])


def _known_start(words: Sequence[str]) -> str:
    starts = (" ".join(words[:count]) for count in range(MAX_LISTED_WORDS, 1, -1))
    is_short = len(words) <= 2 and not vocabulary.SCORES.search(words[-1])
    return (
        " ".join(words)
        if is_short
        else next((each for each in starts if vocabulary.RUN_SETTING.fullmatch(each)), words[0])
    )


def _is_qualifier(text: str) -> bool:
    return vocabulary.consists_of(text, *vocabulary.SETTINGS, vocabulary.METRIC)


def _with_brackets(text: str, printed: PrintedNumber, explanations: Sequence[str]) -> list[Score]:
    """A second number in brackets is a score only where the table says of what."""
    bracket = _SECOND_IN_BRACKETS.search(text, printed.end)
    if any(map(PLUS_IN_BRACKETS.search, explanations)):
        both = [printed, numbers.leading_value(text, *bracket.span(1)) if bracket else None]
        return [Score(each, piece=at) for at, each in enumerate(both) if each]
    names = _bracket_names(tuple(explanations)) if bracket else None
    second = numbers.leading_value(text, *bracket.span(1)) if bracket and names else None
    if names and second:
        return [Score(replace(printed, interval=None), names[0]), Score(second, names[1], other_note=names[0])]
    return [Score(printed, "" if bracket else _note(printed.rest))]


@lru_cache(maxsize=256)
def _bracket_names(explanations: tuple[str, ...]) -> tuple[str, str] | None:
    for text in explanations:
        if said := _REPORTED_AS.search(text):
            return None if _SPREAD.search(said[2]) else (said[1].removesuffix(" score"), said[2])
        if ("parenthes" in text or "bracket" in text or "括号" in text) and (about := _ABOUT_BRACKETS.search(text)):
            name = " ".join(_BRACKET_WORDS.sub("", about[0].strip()).split()[:8])
            return None if _SPREAD.search(about[0]) or vocabulary.STATISTIC.search(about[0]) else ("", name)
    return None


def _worded(text: str) -> Iterator[Score]:
    """ "56.7% whole 44.2% diff" has the words after each number, and "No tools 40.1 With tools 52.3" before."""
    masked = re.sub(r"(?s)\(.*?\)|±\s?[\d.]+%?", lambda match: "_" * len(match[0]), text)
    starts = [match.start() for match in _SCORE.finditer(masked)]
    if not starts and (only := numbers.leading_value(text)):
        starts = [only.start]
    leads = bool(starts) and bool(re.search("[A-Za-z]", text[: starts[0]]))
    words = text[: starts[0]] if leads else ""
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        printed = numbers.leading_value(text, start - (text[start - 1 : start] in ("~", "<", ">")), end)
        if not printed:
            continue
        note, words = _note(words if leads else printed.rest), printed.rest
        if note and not vocabulary.STATISTIC.search(note):
            yield Score(printed, note, is_explained=len(starts) > 1 or _is_known(note))
        elif not note and start == starts[0] and (len(starts) == 1 or _note(text[starts[1] :])):
            yield Score(printed)


def _note(rest: str) -> str:
    text = line_roles.cleaned(rest).strip(" ,;:/")
    is_about_another_number = re.search(r"\d\d\.\d|^\W*\d{3,} ", text)
    return (
        text.strip("()[] %") if re.search(r"[A-Za-z]{2}|[\u4e00-\u9fff]", text) and not is_about_another_number else ""
    )
