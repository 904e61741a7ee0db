"""Whether a sentence states a number as a score: not as a change, a bound, a range, a share or a hope."""

import re

from orbench_etl.documents.numbers import PrintedNumber
from orbench_etl.extract import vocabulary
from orbench_etl.extract.prose.sentence_parts import numbers_in

_CHANGES = (
    r"gain|improvement|increase|decrease|drop|reduction|margin|gap|difference|lead|boost|delta|regression|edge|"
    r"advantage|jump|decline|uplift|lift|rise|degradation|deficit|recovery"
)
_BEFORE_NO_SCORE = re.compile(
    r"(?:\bby|\bwithin|\bover|\babove|\bbelow|\bunder|than|least|most|up to|(?:exceed|surpass)\w*(?: a \w+ of)?|"
    r"between(?: [\d.]+%? and)?|\bfrom|implying|excess of|\bthe top|\bto (?:pass|break|cross|clear)|"
    r"\b(?:up|down|improve[sd]|recover(?:s|ed)|retain(?:s|ed))|"
    rf"(?:{_CHANGES}|threshold|temperature|top.p|weight|correlation|deviation|error)s? (?:of|is|was|to)|"
    r"threshold (?:for|on) [^,;]* (?:is|was)|(?:timeout|truncation) rate (?:of|is|was)|"
    r"(?:降低|下降|减少|提升|提高|增加|高出|超过|低于|高于|从|由)了?|%\s?(?:降|升|提升|降低)?[至到]|"
    r"(?:from [\d.]+%?|\d%|\d\d\.\d) to|section|table|figure|appendix|version|§|±|→|[<>≤≥=+])"
    r"\s*(?:(?:about|around|roughly|nearly|approximately|only|just|an?|the|absolute|relative|average of)\s+|[~∼≈])*$",
    re.I,
)
_AFTER_NO_SCORE = re.compile(
    r"\s*(?:%\s*)?(?:->|→|[-–]\s?\d|to \d|[x×]\b|×|pp\b|p\.p|"
    r"(?:percentage |absolute |relative |performance |accuracy |or )*"
    rf"(?:points?|pts|higher|lower|better|worse|more|less|fewer|ahead|behind|above|below|(?:{_CHANGES})s?\b)|"
    r"of\b(?! the time)|CI\b|confidence|bootstrap|billion|million|times|tokens|prompts|questions)",
    re.I,
)
_NOT_STATED = re.compile(
    r"(?:\bnot(?! only)|n[’']t|\bnever|\b(?:fail(?:s|ed)?|unable|yet) to) (?:\w+ ){0,3}$|"
    r"\b(?:would|should|might|may|will) (?:\w+ ){0,5}$|"
    r"\b(?:expect(?:s|ed)?|aims?|hopes?|predict(?:s|ed)?|projected|rumou?red)\b[^,;]*\bto \w+ $|"
    r"^If\b[^,;]*$|(?:未能?|没有|预计|有望)[^，；\d]{0,6}$"
)
_QUANTITY = re.compile(r"\bha(?:s|d|ve) an? (?:[\w-]+ ){0,2}?([a-z]+) of $")
_MEASURES = (vocabulary.METRIC, vocabulary.SCORES, vocabulary.OVERALL)
# As much as these patterns need of the words before a number.
_REACH = 120

# "Refuses 4% of the prompts" is a score, unlike "trained on 4% of the prompts".
_ACTS_ON_ITEMS = re.compile(
    r"\b(?:refus|reject|declin|answer|accept|solv|resolv|compl)(?:e?s|e?d|e|ies|ied)(?: (?:with|on|to answer))?"
    r"(?: (?:only|just|about|roughly))? $"
)
_EARLIER_SHARES = re.compile(r"(?:[\d.]+%(?:,| and|, and) )+$")
_SHARE_OF_ITEMS = re.compile(
    r"\s*%?\s*of (?:[\w-]+ ){0,4}(?:prompts|questions|requests|queries|problems|tasks|issues|cases|them)\b"
)


def is_score(text: str, number: PrintedNumber) -> bool:
    before, after = text[max(number.start - _REACH, 0) : number.start], text[number.end :]
    if not number.percent and len(number.value) == 3 and re.search(r"\b[A-Z]\w* $", before):
        return False  # The version of something that we do not know.
    if text.endswith("?") or _NOT_STATED.search(before):
        return False
    if (quantity := _QUANTITY.search(before)) and not any(each.search(quantity[1]) for each in _MEASURES):
        return False
    if _SHARE_OF_ITEMS.match(after) and _ACTS_ON_ITEMS.search(_EARLIER_SHARES.sub("", before)):
        return True
    return not (_BEFORE_NO_SCORE.search(before) or _AFTER_NO_SCORE.match(after))


def may_be_a_score(text: str, at: int) -> bool:
    """False where the words around the number at this offset make it a change, a bound or a share."""
    own = next((each for each in numbers_in(text) if each.start <= at < each.end), None)
    return own is None or is_score(text, own) or text[: own.start].endswith("from ")
