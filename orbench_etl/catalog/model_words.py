"""The words of models' names, which are data so that no code names a lab or a model."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml


@dataclass(frozen=True, slots=True)
class ModelWords:
    """In small letters."""

    families: frozenset[str]
    lines: frozenset[str]
    tiers: frozenset[str]
    makers: frozenset[str]


@cache
def model_words() -> ModelWords:
    lists = yaml.safe_load((Path(__file__).parent / "data" / "model_words.yaml").read_text(encoding="utf-8"))
    return ModelWords(**{kind: frozenset(words.lower().split()) for kind, words in lists.items()})
