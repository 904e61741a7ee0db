"""What kind of document a title or an address speaks of, and which models a title is about."""

import re
from urllib.parse import unquote

from orbench_etl.domain.documents import DocumentKind

_KIND_CUES = (
    (
        DocumentKind.SYSTEM_CARD,
        r"system ?cards?|safety card|(?:safety|preparedness|evaluation|risk)(?: \w+){0,2} report",
    ),
    (DocumentKind.MODEL_CARD, r"model ?cards?"),
    (DocumentKind.TECHNICAL_REPORT, r"tech(?:nical)? ?report|white ?paper"),
)
_CUES = tuple((kind, re.compile(rf"\b(?:{cue})\b", re.IGNORECASE)) for kind, cue in _KIND_CUES)
_LAUNCH = re.compile(r"^(?:introducing|announcing|meet|launching|releasing|presenting)\s+", re.IGNORECASE)
_CARD_WORDS = re.compile(
    r"\b(?:(?:system|model|safety) ?card|tech(?:nical)? ?report"
    r"|(?:safety|preparedness|evaluation|risk)(?: [\w&]+){0,2} report)\b(?: for\b)?",
    re.IGNORECASE,
)
_ADDITION = re.compile(r"^(?:update|addendum|supplement) to\b", re.IGNORECASE)
_SUBTITLE = re.compile(r"\s*[:|(—–]\s*|\s+-\s+|,\s+(?=(?:an?|our|the)\b)")
_BETWEEN_NAMES = re.compile(r"\s*(?:,|&|\band\b)\s*")
_ORDINARY_WORD = re.compile(r"\b(?:an?|the|our|new|for|in|of|on|to|with|your|models?|evaluations?)\b", re.IGNORECASE)
_MAX_NAME_WORDS = 5


def kind_named(words: str) -> DocumentKind | None:
    """The kind of card that these words name, or None. An address is read as the words of its path."""
    plain = re.sub(r"[\W_]+", " ", unquote(words))
    return next((kind for kind, cue in _CUES if cue.search(plain)), None)


def is_launch_title(title: str) -> bool:
    return bool(_LAUNCH.match(title))


def models_named(title: str) -> tuple[str, ...]:
    """The names in the likes of "Nova 2 System Card" and "Introducing Nova 2 and Nova 2 Mini: ...". None in doubt."""
    is_about_a_model = is_launch_title(title) or _CARD_WORDS.search(title)
    parts = [part for part in _SUBTITLE.split(_CARD_WORDS.sub("", _LAUNCH.sub("", title)).strip()) if part]
    if not parts:
        return ()
    subject = parts[-1] if _ADDITION.match(title) else parts[0]
    if not is_about_a_model and not (len(subject.split()) <= 3 and len(parts) > 1 and re.search(r"\d", subject)):
        return ()
    names = (name.strip(" .!-") for name in _BETWEEN_NAMES.split(subject))
    return tuple(name for name in names if _could_be_a_name(name))


def _could_be_a_name(name: str) -> bool:
    return (
        bool(re.search(r"[^\W\d]", name)) and len(name.split()) <= _MAX_NAME_WORDS and not _ORDINARY_WORD.search(name)
    )
