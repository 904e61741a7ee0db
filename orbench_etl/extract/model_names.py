"""Telling a model's name from other words, and parting it from the setting that is printed with it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, reduce

from orbench_etl.catalog.reader_words import words
from orbench_etl.documents.numbers import FOOTNOTE_SIGNS
from orbench_etl.extract import vocabulary

FAMILIES = words("families", "lines")
_STARTS = words("families", "makers")
_SIZED_FAMILIES = words("sized_families")
_TIERS = words("tiers")
_GRADES, _STAGES = words("grades"), words("stages")
_PLAIN_FAMILIES = words("plain_families")
_LINES = words("lines")
_COMPLETIONS = words("tiers", "lines")
_MAKERS = words("makers")

SIZE = re.compile(r"(?<![A-Za-z0-9.])(?:\d+[x×])?[AE]?\d+(?:\.\d+)?[BMT](?![A-Za-z])|(?<=-)\d+(?:\.\d+)?b\b")
_VERSIONED = re.compile(r"\b[A-Za-z]+[- ]?[vV]?\d+(?:\.\d+)?(?![\d%@])")
_NOT_VERSIONS = re.compile(
    r"\b(?!(?-i:Step-?\d))(?:stage|step|phase|"
    r"round|layer|level|top|run|seed|table|figure|section|epoch|iter\w*|version|exp|setting|"
    r"group|tier|turn)[- =]?\d+(?![.\d]|[- ]?(?:flash|vl|mini))|\b(?!(?-i:K)\d\b)[fnkt] ?=? ?\d+(?![.\d])|\b20\d\d\b",
    re.I,
)
_TOKEN = re.compile(r"[A-Za-z]+\d?(?<=\bo\d)|[A-Za-z]+")
_COMPLETES_A_PLAIN_WORD = re.compile(r"[- ]?[vV]?\d|-\w| [A-Z]\w?\b")
_CITATION = re.compile(
    r"\s*(?:\[[\d,\s–-]+\]|\[(?:[A-Z][A-Za-z]{1,3}\+? ?[012]\d[a-z]?(?:, )?)+\]|"
    r"[(\[][^()\[\]]*(?:et al\b|, (?:19|20)\d\d[a-z]?\b)[^()\[\]]*[)\]])"
)
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]+)\]\(\S+\)")
_DECORATION = re.compile(
    rf"[{FOOTNOTE_SIGNS.replace('#', '')}↑↓⭐\uFE0F✓✔✗✘✅❌\U0001F300-\U0001F48D\U0001F48F-\U0001FAFF]+|(?<=\w\w)[#$]$"
    r"|\s*\((?:ours?|this work|this model|(?:open|closed?)[ -](?:sourced?|weights?)|[-–—%↑↓]|)\)",
    re.I,
)
_TIMES = re.compile(r"(?<=\d)[*∗](?=\d+B)")
_BRACKETED_END = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]$")
# Alone in brackets these are settings, but they are also tiers or sizes, so the label keeps them too.
_MAY_BE_A_TIER = re.compile(r"max|\d(?!.*[a-z]{3})", re.I)
_SIZE_AND_SETTING = re.compile(r"(\d[\w.-]*[BMT]), (.+)")
_BARE_EFFORT = re.compile(r"(?<=\s)(?:x-?high|high|low|minimal)$", re.I)
# Scraping glues a header's second line to its first: "Nova-30BHigh Reasoning", "Novaeffort=0.9".
_GLUED_SETTING = re.compile(r"(?<=\dB)(?=[A-Z][a-z]+ [A-Za-z]+$)|(?<=[a-z\d])(?=effort=)")
# The header of a group has joined that of its first column: "Nova family Nova 2".
_GROUP_WORD = re.compile(r"^(\w+) (?:family|models|series) (?:\1 )?")
_TITLE_END = re.compile(
    r"\s*(?:[:|·—–]|\s-\s|\b(?:system|model) card\b|\b(?:technical|evaluation|preparedness|report)\b"
    r"|\smodel$|\bsafety(?= (?:&|and|report|eval|assess))).*",
    re.I,
)
_TITLE_START = re.compile(
    r"^\W*(?:(?:introducing|announcing|meet|the|(?:system|model) card(?::| for)?)\s+)*(?:[\w.-]+/)?", re.I
)
# A digit that is glued to an unknown word in a title may be the mark of an author's affiliation.
_SET_OFF_VERSION = re.compile(r"[A-Za-z](?:[- ][vV]?\d(?!\d\d)|\d\.\d)")
# What follows a name in a title or a heading.
_NO_PART = r"(?:Technical|System|Models?|Report|Series|Family|Benchmarks?|Results?|Performance|Evaluations?)\b"
MAX_NAME_WORDS = 9


@lru_cache(maxsize=4096)
def tidy(label: str) -> str:
    """Without citations, footnote signs and arrows."""
    label = _TIMES.sub("x", _MARKDOWN_LINK.sub(r"\1", label))
    return " ".join(_DECORATION.sub("", _CITATION.sub("", label)).split())


def has_citation(label: str) -> bool:
    return bool(_CITATION.search(label))


@lru_cache(maxsize=4096)
def squashed(label: str) -> str:
    return re.sub(r"[^\w.+]|_", "", label.casefold())


@lru_cache(maxsize=4096)
def has_family(label: str) -> bool:
    """In small letters a family's word needs a version too."""
    plain = _NOT_VERSIONS.sub(" ", label)
    is_versioned = bool(re.search(r"\d|\w-\w", plain))
    return any(
        _COMPLETES_A_PLAIN_WORD.match(plain, token.end())
        if token[0].lower() in _PLAIN_FAMILIES
        else is_versioned or not token[0].islower()
        for token in _TOKEN.finditer(plain)
        if token[0].lower() in FAMILIES
    )


def starts_with_family(label: str) -> bool:
    first = _TOKEN.match(label)
    return bool(first and first[0].lower() in _STARTS)


@lru_cache(maxsize=4096)
def is_surely_model(label: str) -> bool:
    return len(label.split()) <= MAX_NAME_WORDS and (
        has_family(label) or bool(SIZE.search(label) and not is_fragment(label))
    )


def is_garbled(label: str) -> bool:
    """Headers or cells that were taken for one label. A distilled model may name two families, but not three."""
    parts = re.sub(r"\(.*?\)|(?i:-?distill\w*|based on|from|\+|w/)\s.*", "", label).split()
    is_broken = bool(
        re.search(
            r"±|(?<![\w.-])[\d.]+[%×]|\d\.\d+\+|\bn/a\b|\w-$|^-\w|(?i:\b(?:card|report|contents)\b)", " ".join(parts)
        )
    )
    return is_broken or sum(has_family(word) and any(map(str.isdigit, word)) for word in parts) > 2


def are_run_together(label: str) -> bool:
    """The first lines of several headers, such as "Gemini OpenAI Claude" or "Nova- Llama-"."""
    starts = [word for word in label.split() if starts_with_family(word)]
    return bool(re.search(r"\w- [A-Z]", label)) or len({word.lower() for word in starts}) > 2


def has_version(label: str) -> bool:
    plain = (
        vocabulary.SETTING_WORD.sub(" ", vocabulary.RUN_SETTING.sub(" ", _NOT_VERSIONS.sub(" ", label)))
        if not re.search(r"\w[- ][vV]\d", label)
        else label
    )
    return len(label.split()) <= MAX_NAME_WORDS and bool(_VERSIONED.search(plain)) and not label[0].isdigit()


@lru_cache(maxsize=4096)
def is_fragment(label: str) -> bool:
    """A size, tier or version, which needs the family that stands over it: "27B", "Flash", "3.1 Pro"."""
    rest = re.sub(r"\b[vV]?\d[\d.]*[bB]?\b", " ", SIZE.sub(" ", label))
    return all(word.lower() in _COMPLETIONS for word in re.findall(r"[^\W\d_]+", rest)) and any(map(str.isalnum, label))


def has_size_or_tier(label: str) -> bool:
    return bool(SIZE.search(label)) or any(token.lower() in _TIERS for token in _TOKEN.findall(label))


def needs_size(name: str) -> bool:
    """Whether a size beside the name says which model is meant. "DeepSeek-V3" is one model; "Gemma 2" is three."""
    tokens = {token.lower() for token in _TOKEN.findall(name)}
    is_sized_family = bool(tokens & _SIZED_FAMILIES) and not tokens & _LINES
    return not SIZE.search(name) and (is_sized_family or not has_version(name))


def sibling(name: str, fragments: Sequence[str]) -> str:
    """Another member of the family. Beside "Nova-VL-8B-Chat", "2B" is "Nova-VL 2B" and "Base" is "Nova-VL-8B Base"."""
    new = set().union(*map(_parts, fragments))
    replaced = (word for word in re.finditer(r"(?<=[\s_-])[^\s_-]+", name) if _parts(word[0]) & new)
    name = name[: next((word.start() for word in replaced), len(name))].rstrip(" _-")
    return reduce(completed, fragments, name)


def _parts(words: str) -> set[str]:
    """Which parts of a name the words give."""
    tokens = {token.lower() for token in _TOKEN.findall(words)}
    found = {"size": SIZE.search(words), "grade": tokens & _GRADES, "stage": tokens & _STAGES}
    return {part for part, is_there in found.items() if is_there}


def names_two_families(label: str) -> bool:
    return len({token[0].lower() for word in label.split() if (token := _TOKEN.match(word))} & FAMILIES - _LINES) > 1


def completed(name: str, fragment: str) -> str:
    if squashed(fragment) in squashed(name) and not SIZE.search(fragment):
        return name
    if fragment.casefold() in re.split(r"[\s()-]+", name.casefold()):
        return name
    version = re.split(r"[\s-]", fragment)[0]
    if name.casefold().endswith((f"-{version.casefold()}", f" {version.casefold()}")):
        return name + fragment[len(version) :]
    return f"{name}{'' if name.endswith('-') or fragment.startswith('-') else ' '}{fragment}"


def is_maker(label: str) -> bool:
    return label.lower().removesuffix(" ai") in _MAKERS


def split_setting(label: str) -> tuple[str, list[str]]:
    """ "Nova 2 (high)" is Nova 2 at the setting "high". What may belong to the name stays in it."""
    settings: list[str] = []
    label = _GROUP_WORD.sub(r"\1 ", _GLUED_SETTING.sub(" ", label))
    name, _, last = label.rpartition(" ")
    label = name if is_maker(last) and is_surely_model(name) else label
    while True:
        bracket = _BRACKETED_END.search(label)
        if bracket and (pair := _SIZE_AND_SETTING.fullmatch(bracket[1])) and _is_setting(pair[2]):
            return f"{label[: bracket.start()]} ({pair[1]})", [pair[2], *settings]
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
    is_said_of_a_run |= (
        bool(vocabulary.BASELINE.fullmatch(text)) and not text.lower().startswith("base ") and text.lower() != "base"
    )
    return is_said_of_a_run or (
        bool(re.search("[A-Za-z]{2}", text)) and vocabulary.consists_of(text, *vocabulary.SETTINGS)
    )


def _trailing_setting(label: str) -> int | None:
    matches = (*vocabulary.RUN_SETTING.finditer(label), *_BARE_EFFORT.finditer(label))
    ends = (match.start() for match in matches if match.end() == len(label) and match.start())
    return next((start for start in ends if label[start - 1] == " "), None)


def name_in_title(title: str) -> str | None:
    """The model that a title such as "Nova 2 System Card" is about."""
    name = _TITLE_END.sub("", _TITLE_START.sub("", title.strip()), count=1).strip(" #*")
    is_card = bool(re.search(r"(?:system|model) card|report", title, re.I))
    parts = name.split()
    is_plain = (
        0 < len(parts) <= 6
        and not re.search(r"[,&?]| and ", name)
        and not any(w.islower() and w.isalpha() for w in parts[1:])
    )
    return (
        name
        if is_plain and (is_surely_model(name) or (name[0].isupper() and (is_card or _SET_OFF_VERSION.search(name))))
        else None
    )


def _choices(names: Iterable[str]) -> str:
    return "|".join(sorted(names, key=lambda name: (-len(name), name)))


@cache
def _spelt_name() -> re.Pattern[str]:
    makers, starts = _choices(_MAKERS), _choices(FAMILIES)
    return re.compile(rf"(?<![A-Za-z\d_/-])(?:(?i:{makers})[- ])?(?:[A-Z]\w*-)?(?i:{starts})(?![a-z]){_tail().pattern}")


@cache
def _product_name() -> re.Pattern[str]:
    """A maker's name, with a tier in place of a version."""
    return re.compile(rf"\b(?=[A-Z])(?i:{_choices(_MAKERS)})(?: [A-Z]\w+){{1,2}} (?=[A-Z])(?i:{_choices(_TIERS)})\b")


@cache
def _tail() -> re.Pattern[str]:
    tiers = _choices(_TIERS | FAMILIES)
    version = r"[A-Z]?\d+(?:\.\d+)?[A-Za-z]?(?![\d%]|\.\d| ?(?:%|percent|points))"
    word = rf"(?=[A-Z])(?i:{tiers})\b|(?<=\d )(?!{_NO_PART})[A-Z][a-z]+\b(?!-)|(?:mini|nano|pro)\b"
    return re.compile(rf"(?:[A-Za-z\d_]|[.-](?=[A-Za-z\d])|\+| (?:{word}|(?!\d\d\.\d){version}))*")


def names_in(text: str, known: Iterable[str] = ()) -> Iterator[tuple[int, int]]:
    """Where running text names models: by a family's word, or as the document's tables and title spell them."""
    spans = [match.span() for match in _spelt_name().finditer(text) if _is_specific(match[0])]
    spans += [match.span() for pattern in (_SIZED_NAME, _product_name()) for match in pattern.finditer(text)]
    for name in known:
        if name[:3] in text:
            spans += [(match.start(), _end_of_tail(text, match.end())) for match in _spelling(name).finditer(text)]
    reached = 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= reached:
            yield start, end
            reached = end


@lru_cache(maxsize=1024)
def _spelling(name: str) -> re.Pattern[str]:
    spelt = r"[\s-]?".join(map(re.escape, re.split(r"[\s-]+", name)))
    return re.compile(rf"(?<![A-Za-z\d_/-]){spelt}(?![a-z])")


def _end_of_tail(text: str, start: int) -> int:
    tail = _tail().match(text, start)
    return tail.end() if tail else start


_SIZED_NAME = re.compile(r"(?<![A-Za-z\d_/-])[A-Z][\w.]*(?:-[\w.]+)*?-\d+(?:\.\d+)?[Bb]\b(?:-\w+)*")


def _is_specific(name: str) -> bool:
    """A family's word alone, such as "Step" or "Command", names no one model."""
    has_digit = any(character.isdigit() for character in name)
    return (has_family(name) and (has_digit or (name[0].isupper() and " " in name))) or bool(
        re.fullmatch(r"gpt-\w+", name)
    )
