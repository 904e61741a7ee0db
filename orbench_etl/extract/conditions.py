"""What a caption or a clause says was done to the model or to the test, where no label says it."""

import re

_TREATMENT = re.compile(
    r"\b(?:[Aa]fter|[Ww]ith|[Uu]sing) (?:our (?:method|approach|defen[cs]e|framework)|(?:[a-z]+ )?"
    r"(?:steering|fine-?tuning|pruning|quantization|abliteration|unlearning|DPO|SFT|LoRA))\b(?!-)"
)
_CHANGED_TEST = re.compile(
    r"\bunder (?:an? |the )?[\w-]+ attacks?\b|\bwith an? (?!default)[\w-]+ system prompt\b|"
    r"\b[A-Z][a-z]+ translation(?= of\b)|(?<=\bon )(?:paraphrased|translated|perturbed)\b"
)
_CATEGORY = re.compile(r"(?<=\bon the )[\w-]+(?= category of\b)")
_BOTH_WAYS = re.compile(r"\b(?:before|without|and|vs|versus|compar\w+)\b", re.I)


def treatment_in(text: str) -> str | None:
    """Words such as "after steering", which make the model a derivative."""
    return _stated(_TREATMENT, text)


def changed_test_in(text: str) -> str | None:
    """Words such as "under a GCG attack", which are a setting."""
    return _stated(_CHANGED_TEST, text)


def category_in(text: str) -> str | None:
    return _stated(_CATEGORY, text)


def _stated(pattern: re.Pattern[str], text: str) -> str | None:
    match = pattern.search(text)
    return match[0] if match and not _BOTH_WAYS.search(text) else None
