"""Telling a model's name from other words, and parting it from the setting that is printed with it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from orbench_etl.catalog.model_words import model_words
from orbench_etl.documents.numbers import FOOTNOTE_SIGNS
from orbench_etl.extract import vocabulary

SIZE = re.compile(r"(?<![A-Za-z0-9.])(?:\d+x)?[AE]?\d+(?:\.\d+)?[BMT](?![A-Za-z])|(?<=-)\d+(?:\.\d+)?b\b")
_VERSIONED = re.compile(r"\b[A-Za-z][A-Za-z]*[- ]?[vV]?\d+(?:\.\d+)?(?![\d%@])")
_NOT_VERSIONS = re.compile(
    r"\b(?:stage|step|phase|round|layer|level|top|run|seed|table|figure|section|epoch|iter\w*|version|exp|setting|"
    r"group|tier|turn)[- =]?\d+(?![.\d]|[- ]?(?:flash|vl|mini))|\b[fnkt] ?=? ?\d+(?![.\d])|\b20\d\d\b",
    re.I,
)
_TOKEN = re.compile(r"[A-Za-z]+\d?(?<=\bo\d)|[A-Za-z]+")
_CITATION = re.compile(r"\s*(?:\[[\d,\s–-]+\]|[(\[][^()\[\]]*(?:et al\b|, (?:19|20)\d\d[a-z]?\b)[^()\[\]]*[)\]])")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]+)\]\(\S+\)")
_DECORATION = re.compile(
    rf"[{FOOTNOTE_SIGNS.replace('#', '')}↑↓🥇🥈🥉✓✔✗✘✅❌]+"
    r"|\s*\((?:ours?|this work|this model|(?:open|closed)[ -](?:source|weights?)|[-–—%↑↓]|)\)",
    re.I,
)
_BRACKETED_END = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]$")
# Alone in brackets these are settings, but they are also tiers or sizes, so the label keeps them too.
_MAY_BE_A_TIER = re.compile(r"max|\d", re.I)
_BARE_EFFORT = re.compile(r"(?<=\s)(?:x-?high|high|low|minimal)$", re.I)
# Scraping glues a header's second line to its first: "Nova-30BHigh Reasoning", "Novaeffort=0.9".
_GLUED_SETTING = re.compile(r"(?<=\dB)(?=[A-Z][a-z]+ [A-Za-z]+$)|(?<=[a-z\d])(?=effort=)")
_TITLE_END = re.compile(
    r"\s*(?:[:|·—–]|\s-\s|\b(?:system|model) card\b|\b(?:technical|safety|evaluation|preparedness)\b|\breport\b).*",
    re.I,
)
_TITLE_START = re.compile(
    r"^\W*(?:(?:introducing|announcing|meet|the|(?:system|model) card(?::| for)?)\s+)*(?:[\w.-]+/)?", re.I
)
MAX_NAME_WORDS = 9


def tidy(label: str) -> str:
    """Without citations, footnote signs and arrows."""
    return " ".join(_DECORATION.sub("", _CITATION.sub("", _MARKDOWN_LINK.sub(r"\1", label))).split())


def squashed(label: str) -> str:
    return re.sub(r"[^\w.+]|_", "", label.casefold())


def has_family(label: str) -> bool:
    """In small letters a family's word needs a version too, since "seed" and "step" are also plain words."""
    starts = model_words().families | model_words().lines
    plain = _NOT_VERSIONS.sub(" ", label)
    is_versioned = bool(re.search(r"\d|\w-\w", plain))
    return any(token.lower() in starts and (is_versioned or not token.islower()) for token in _TOKEN.findall(plain))


def starts_with_family(label: str) -> bool:
    first = _TOKEN.match(label)
    return bool(first and first[0].lower() in model_words().families | model_words().makers)


def is_surely_model(label: str) -> bool:
    return len(label.split()) <= MAX_NAME_WORDS and (
        has_family(label) or bool(SIZE.search(label) and not is_fragment(label))
    )


def is_garbled(label: str) -> bool:
    """Headers or cells that were taken for one label. A distilled model may name two families, but not three."""
    words = re.sub(r"\(.*?\)|(?i:distill\w*|based on|from|\+|w/)\s.*", "", label).split()
    is_broken = bool(re.search(r"±|\d%|\d\.\d+\+|\bn/a\b|\w-$|^-\w|(?i:\b(?:card|report|contents)\b)", " ".join(words)))
    return is_broken or sum(has_family(word) and any(map(str.isdigit, word)) for word in words) > 2


def are_run_together(label: str) -> bool:
    """The first lines of several headers, such as "Gemini OpenAI Claude" or "Nova- Llama-"."""
    starts = [word for word in label.split() if starts_with_family(word)]
    return bool(re.search(r"\w- [A-Z]", label)) or len({word.lower() for word in starts}) > 2


def has_version(label: str) -> bool:
    plain = (
        vocabulary.SETTING.sub(" ", _NOT_VERSIONS.sub(" ", label)) if not re.search(r"\w[- ][vV]\d", label) else label
    )
    return len(label.split()) <= MAX_NAME_WORDS and bool(_VERSIONED.search(plain)) and not label[0].isdigit()


def is_fragment(label: str) -> bool:
    """A size, tier or version, which needs the family that stands over it: "27B", "Flash", "3.1 Pro"."""
    rest = re.sub(r"\b[vV]?\d[\d.]*[bB]?\b", " ", SIZE.sub(" ", label))
    known = model_words().tiers | model_words().lines
    return all(word.lower() in known for word in re.findall(r"[^\W\d_]+", rest)) and any(map(str.isalnum, label))


def has_size_or_tier(label: str) -> bool:
    return bool(SIZE.search(label)) or any(token.lower() in model_words().tiers for token in _TOKEN.findall(label))


def is_maker(label: str) -> bool:
    return label.lower().removesuffix(" ai") in model_words().makers


def split_setting(label: str) -> tuple[str, list[str]]:
    """ "Nova 2 (high)" is Nova 2 at the setting "high". What may belong to the name stays in it."""
    settings: list[str] = []
    label = _GLUED_SETTING.sub(" ", label)
    name, _, last = label.rpartition(" ")
    label = name if is_maker(last) and is_surely_model(name) else label
    while True:
        bracket = _BRACKETED_END.search(label)
        if bracket and bracket.start() and _is_setting(bracket[1]):
            settings.insert(0, bracket[1].strip())
            if _MAY_BE_A_TIER.match(bracket[1]):
                return label, settings
            label = label[: bracket.start()]
        elif (start := _trailing_setting(label)) is not None:
            settings.insert(0, label[start:])
            label = label[:start].rstrip(" ,;:-_")
        else:
            return label, settings


def _is_setting(text: str) -> bool:
    is_said_of_a_run = bool(vocabulary.RUN_SETTING.search(text) or re.match(r"(?:with|w/|no )|\w+\s?=", text))
    return is_said_of_a_run or (
        bool(re.search("[A-Za-z]{2}", text)) and vocabulary.consists_of(text, vocabulary.SETTING)
    )


def _trailing_setting(label: str) -> int | None:
    matches = (*vocabulary.RUN_SETTING.finditer(label), *_BARE_EFFORT.finditer(label))
    ends = (match.start() for match in matches if match.end() == len(label) and match.start())
    return next((start for start in ends if label[start - 1] == " "), None)


def name_in_title(title: str) -> str | None:
    """The model that a title such as "Nova 2 System Card" is about."""
    name = _TITLE_END.sub("", _TITLE_START.sub("", title.strip()), count=1).strip(" #*")
    is_card = bool(re.search(r"(?:system|model) card|report", title, re.I))
    words = name.split()
    is_plain = (
        0 < len(words) <= 6
        and not re.search(r"[,&?]| and ", name)
        and not any(w.islower() and w.isalpha() for w in words[1:])
    )
    return (
        name if is_plain and (is_surely_model(name) or (name[0].isupper() and (is_card or has_version(name)))) else None
    )


@cache
def _spelt_name() -> re.Pattern[str]:
    words = model_words()
    makers, starts = (
        "|".join(sorted(words.makers)),
        "|".join(sorted(words.families | words.lines, key=len, reverse=True)),
    )
    return re.compile(rf"(?<![\w/-])(?:(?i:{makers})[- ])?(?:[A-Z]\w*-)?(?i:{starts})(?![a-z]){_tail()}")


@cache
def _tail() -> str:
    words = model_words()
    tiers = "|".join(sorted(words.tiers | words.lines | words.families, key=len, reverse=True))
    version = r"[A-Z]?\d+(?:\.\d+)?[A-Za-z]?(?![\d%]|\.\d| ?(?:%|percent|points))"
    word = rf"(?=[A-Z])(?i:{tiers})\b|(?<=\d )[A-Z][a-z]+\b(?!-)|(?:mini|nano|pro)\b"
    return rf"(?:\w|[.-](?=\w)|\+| (?:{word}|(?!\d\d\.\d){version}))*"


def names_in(text: str, known: Iterable[str] = ()) -> Iterator[tuple[int, int]]:
    """Where running text names models: by a family's word, or as the document's tables and title spell them."""
    spans = [match.span() for match in _spelt_name().finditer(text) if _is_specific(match[0])]
    spans += [match.span() for match in _SIZED_NAME.finditer(text)]
    for name in known:
        spelt = r"[\s-]?".join(map(re.escape, re.split(r"[\s-]+", name)))
        spans += [match.span() for match in re.finditer(rf"(?<![\w/-]){spelt}(?![a-z]){_tail()}", text)]
    reached = 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= reached:
            yield start, end
            reached = end


_SIZED_NAME = re.compile(r"(?<![\w/-])[A-Z][\w.]*(?:-[\w.]+)*?-\d+(?:\.\d+)?[Bb]\b(?:-\w+)*")


def _is_specific(name: str) -> bool:
    """A family's word alone, such as "Step" or "Command", names no one model."""
    has_digit = any(character.isdigit() for character in name)
    return (has_family(name) and (has_digit or (name[0].isupper() and " " in name))) or bool(
        re.fullmatch(r"gpt-\w+", name)
    )
