"""What the words in a model's name mean to the resolver. The data file explains each key."""

from datetime import date
from functools import cache
from pathlib import Path
from typing import Literal

import yaml
from pydantic import BaseModel, ConfigDict

_SHIPPED = Path(__file__).parent / "data" / "models_vocabulary.yaml"


class _Frozen(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class SettingRule(_Frozen):
    kind: Literal["chat", "stage", "mode", "plain"]
    words: frozenset[str]
    bare_for: tuple[str, ...] | None = None
    beside: frozenset[str] = frozenset()
    never_for: tuple[str, ...] = ()
    since: date | None = None
    in_brackets: bool = True
    hosted_only: bool = False


class Vocabulary(_Frozen):
    spellings: dict[str, str]
    synonyms: dict[str, str]
    no_thinking_patterns: tuple[str, ...]
    thinking_words: frozenset[str]
    setting_patterns: tuple[str, ...]
    plain_patterns: tuple[str, ...]
    settings: tuple[SettingRule, ...]
    hosts: frozenset[str]
    lab_words: dict[str, tuple[str, ...]]
    implied: dict[str, frozenset[str]]
    dropped_when_dated: frozenset[str]
    size_tiers: frozenset[str]
    sizes: dict[str, str]
    base_words: frozenset[str]
    derivative_words: frozenset[str]
    system_words: frozenset[str]
    guard_words: frozenset[str]


@cache
def load_vocabulary() -> Vocabulary:
    return Vocabulary.model_validate(yaml.load(_SHIPPED.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
