"""Posts that a listing holds only as data in its scripts."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import islice
from typing import Any

from orbench_etl.documents.metadata.dates import day_of

_STRING = r'"(?:[^"\\]++|\\.)*+"'
# Next.js sends its data as string chunks, cut anywhere.
_CHUNK = re.compile(rf"__next_f\.push\(\[\s*1\s*,\s*({_STRING})")
_PARSED_STRING = re.compile(rf"JSON\.parse\(\s*({_STRING})")
_OBJECT_START = re.compile(r'\{\s*"')
_MAX_FAILED_STARTS = 500
_MAX_OBJECTS = 200_000

_ADDRESS_KEYS = ("url", "href", "link", "permalink", "path")
_SLUG_KEYS = ("slug", "titlekey", "handle")
_TITLE_KEYS = ("title", "headline", "name")
_DATE_KEY = re.compile(r"(?:first)?publish(?:ed)?(?:on|at|date|time)?|date(?:published)?|pubdate|(?:post|release)date")
_SLUG = re.compile(r"[\w%][\w%./-]*")
_MILLISECONDS_ABOVE = 10**11


@dataclass(frozen=True, slots=True)
class ScriptPost:
    address: str | None
    slug: str | None
    title: str | None
    day: date | None


def script_posts(scripts: Iterable[str]) -> list[ScriptPost]:
    """Menus and tags have slugs too, so where any record has a date, only those with one are posts."""
    objects = (each for text in _texts(list(scripts)) for value in _json_values(text) for each in _objects(value))
    posts = list(filter(None, (_post(fields, parent) for fields, parent in islice(objects, _MAX_OBJECTS))))
    return (
        [post for post in posts if post.day]
        or [post for post in posts if post.title]
        or [post for post in posts if post.slug]
    )


def _texts(scripts: list[str]) -> Iterator[str]:
    yield "".join(_unquoted(chunk) for script in scripts for chunk in _CHUNK.findall(script))
    for script in scripts:
        if "__next_f" not in script:
            yield script
            yield from map(_unquoted, _PARSED_STRING.findall(script))


def _unquoted(literal: str) -> str:
    with suppress(ValueError):
        return str(json.loads(literal, strict=False))
    return ""


def _json_values(text: str) -> Iterator[Any]:
    decoder, position, failures = json.JSONDecoder(strict=False), 0, 0
    while failures < _MAX_FAILED_STARTS and (start := _OBJECT_START.search(text, position)):
        try:
            value, position = decoder.raw_decode(text, start.start())
            yield value
        except (ValueError, RecursionError):
            position, failures = start.end(), failures + 1


def _objects(value: Any) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Every object in the order of the page, each with the object that directly holds it."""
    pending: list[tuple[Any, dict[str, Any]]] = [(value, {})]
    while pending:
        value, parent = pending.pop()
        if isinstance(value, dict):
            yield value, parent
            pending.extend((child, value) for child in reversed(value.values()))
        elif isinstance(value, list):
            pending.extend((child, {}) for child in reversed(value))


def _post(fields: dict[str, Any], parent: dict[str, Any]) -> ScriptPost | None:
    plain = {key.lower().replace("_", ""): value for key, value in fields.items()}
    address, slug, title = (_first_text(plain, keys) for keys in (_ADDRESS_KEYS, _SLUG_KEYS, _TITLE_KEYS))
    address = address if address and address.startswith(("/", "http")) else None
    if slug and slug.startswith("/"):
        address, slug = address or slug, None
    slug = slug if slug and _SLUG.fullmatch(slug) else None
    if not (address or slug):
        return None
    # Some sites keep a post's date beside its text, in a record of its own.
    siblings = (value for key, value in parent.items() if "meta" in key.lower() and isinstance(value, dict))
    day = next(filter(None, map(_day_in, (fields, *siblings))), None)
    return ScriptPost(address, slug, title, day)


def _first_text(fields: dict[str, Any], keys: tuple[str, ...]) -> str | None:
    values = (value.get("current") if isinstance(value, dict) else value for value in map(fields.get, keys))
    return next((value for value in values if isinstance(value, str) and value), None)


def _day_in(fields: dict[str, Any]) -> date | None:
    values = (value for key, value in fields.items() if _DATE_KEY.fullmatch(key.lower().replace("_", "")))
    return next(filter(None, map(_as_day, values)), None)


def _as_day(value: Any) -> date | None:
    if isinstance(value, str):
        return day_of(value.removeprefix("$D"))
    if isinstance(value, int) and 10**9 < value < 10**13:
        return datetime.fromtimestamp(value / 1000 if value > _MILLISECONDS_ABOVE else value, UTC).date()
    return None
