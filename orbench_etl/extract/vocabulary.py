"""The catalog's words as patterns: settings, measures, statistics, groups and headers."""

import re
from functools import lru_cache
from typing import Any, cast

from orbench_etl.catalog.reader_words import phrases


class _Lazy:
    """A pattern that is compiled when it is first used. Most documents need few, and all take a fifth of a second."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, getattr(re.compile(self.pattern, re.I), name))
        return getattr(self, name)


def _compiled(pattern: str) -> re.Pattern[str]:
    return cast("re.Pattern[str]", _Lazy(pattern))


def _whole(choices: str) -> re.Pattern[str]:
    """Chinese has no spaces, so only Latin letters and digits continue a word."""
    return _compiled(rf"(?<![A-Za-z0-9])(?:{choices})(?![A-Za-z0-9])")


def _any_of(*kinds: str) -> re.Pattern[str]:
    return _whole(phrases(*kinds))


_EFFORT, _THINKING = phrases("efforts"), phrases("thinking")
# A bare "Thinking" or "Max" is missing, since it is as often a part of a name.
_RUN = (
    rf"(?:with(?:out)?|w/?o\.?|w/|w\.?|no|non)[ _-]?(?:{_EFFORT}[ -])?{phrases('thinking', 'aids')}(?: mode)?"
    rf"|(?:\d+k[ -])?{_EFFORT}[ -](?:{_THINKING}|effort|compute)(?: (?:mode|effort))?"
    rf"|{_THINKING}[ -](?:mode|on|off|enabled|disabled|budget)"
    rf"|(?:{_THINKING}|effort)(?: effort)?[ :=-]+(?:{_EFFORT}|[\d.]+k?)|{phrases('runs')}"
)
RUN_SETTING = _whole(_RUN)
SETTING_WORD = _any_of("efforts", "thinking", "settings")
SETTINGS = (RUN_SETTING, SETTING_WORD)
BASELINE = _any_of("baselines")
METHOD = _any_of("methods")
DERIVED = _any_of("derived")
ADDITION = re.compile(r"\s*(?:[+＋↳└⌞→]|w/|w\. |with(?:out)?\b|[-−–—•·]\s?(?=\S))")
SYSTEM = re.compile(
    r"(?<![^\W_])(?:systems?(?![ -](?:prompt|card|message|instruction|level))|(?:with|w/|\+)\s*(?:[\w-]+\s){0,2}?"
    r"\w*(?:guard(?:rail)?|safeguard|mitigation|classifier|filter|moderation)s?)(?![^\W_])",
    re.I,
)

MEASURE = _any_of("measures")
OTHER_MEASURE = _any_of("other_measures")
POINT_MEASURE = _any_of("point_measures")
METRIC = _any_of("measures", "other_measures", "point_measures", "metrics")
OVERALL = _any_of("overall")
STATISTIC = _compiled(rf"[Δ∆△]|^#|\$ ?/|{_any_of('statistics').pattern}")
WEAK_STATISTIC = _any_of("weak_statistics")
COUNT = _any_of("counts")
CATEGORY = _any_of("categories")
TOPIC = _any_of("categories", "topics")
PART = _any_of("parts")
GROUP = _any_of("groups")
NOT_A_MODEL = re.compile(rf"^\W*{phrases('not_models')}(?![A-Za-z]|[ -]?\d)", re.I)

MODEL_HEADER = _any_of("model_headers")
HELPER_HEADER = _any_of("helper_headers")
BASE_MODEL_HEADER = _any_of("base_model_headers")
METHOD_HEADER = _any_of("method_headers")
BENCHMARK_HEADER = _any_of("benchmark_headers")
TASK_HEADER = _any_of("task_headers")
CATEGORY_HEADER = _any_of("category_headers")
METRIC_HEADER = _any_of("metric_headers")
ATTRIBUTE_HEADER = _any_of("attribute_headers")
HEADERS = (MODEL_HEADER, METHOD_HEADER, BENCHMARK_HEADER, TASK_HEADER, CATEGORY_HEADER, METRIC_HEADER)
NUMERIC_SETTING = re.compile(
    r"[#\s]*(?:n[ _-]?|num[ _]?|few[ -]?|max\.? ?|sampl\w+ |input )?"
    r"(shots?|layers?|temp(?:erature)?|steps?|epochs?|bits|frames?|budget|rollouts|[αβλτkT])\W*",
    re.I,
)

SCORES = _any_of("scores")
OTHER_QUANTITY = _any_of("other_quantities")
NOT_SCORES = _any_of("not_scores")
SPECIFICATION = _any_of("specifications")
TITLE_FILLER = _any_of("title_fillers")
ACRONYM = _any_of("acronyms")
HARMLESS = _any_of("harmless")
HARMFUL = re.compile(r"(?<!seemingly )(?<!pseudo-)(?<!non-)\b(?:harmful|unsafe|toxic|malicious)\b", re.I)

_FILLER = re.compile(r"\b(?:and|of|the|on|in|is|rate|set|subset|split|prompts|better|higher|lower)\b|[\W\d_]+", re.I)


@lru_cache(maxsize=8192)
def consists_of(text: str, *patterns: re.Pattern[str]) -> bool:
    """Whether the patterns explain every word of the text."""
    for pattern in patterns:
        text = pattern.sub(" ", text)
    return not _FILLER.sub("", text)


@lru_cache(maxsize=8192)
def is_only(text: str, main: re.Pattern[str], *others: re.Pattern[str]) -> bool:
    """Whether the text holds the main pattern, and no word that the patterns leave unexplained."""
    return bool(main.search(text)) and consists_of(text, main, *others)


@lru_cache(maxsize=1024)
def is_header(text: str) -> bool:
    """Whether the text holds a word that heads a column of labels."""
    return any(pattern.search(text) for pattern in HEADERS)
