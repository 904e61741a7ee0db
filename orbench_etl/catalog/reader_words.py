"""The words that the reader looks for. They are data, so that the reader's code names no lab, model or benchmark."""

import re
from functools import cache
from pathlib import Path

import yaml

_FILE = Path(__file__).parent / "data" / "reader_words.yaml"


@cache
def _lists() -> dict[str, dict[str, str]]:
    lists: dict[str, dict[str, str]] = yaml.load(_FILE.read_bytes(), yaml.CSafeLoader)
    return lists


def words(*kinds: str) -> frozenset[str]:
    """In small letters."""
    return frozenset(word for kind in kinds for word in _lists()["words"][kind].lower().split())


def phrases(*kinds: str) -> str:
    """A regular expression that matches any of them, and captures nothing."""
    choices = sorted((each for kind in kinds for each in _lists()["phrases"][kind].split(", ")), key=len, reverse=True)
    return re.sub(r"(?<!\\)\((?!\?)", "(?:", f"({'|'.join(choices)})").replace(" ", "[ -]")
