"""The rows of a leaderboard in JSON or YAML, with each value as it is written and where it stands."""

import json
import re
from collections.abc import Iterator
from typing import Any

import jmespath
import yaml
from jmespath.exceptions import JMESPathError

from orbench_etl.documents.model import Span, Text
from orbench_etl.documents.offsets import SOURCE
from orbench_etl.domain.errors import BoardError

_JSON_SCALAR = re.compile(r'"(?:[^"\\]++|\\.)*+"|[^\s"\[\]{},:]+')
_TYPED_TAGS = tuple(f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null"))
_DEEPEST_COLUMN = 3
_REMEDY = "Set `board.rows` in the spec to the JMESPath of the list of rows"

Places = dict[tuple[int, str], tuple[int, int]]
"""The offsets of each value in the source, by the identity of its mapping and by its key."""


def read_records(text: str, rows: str | None, *, is_json: bool) -> list[dict[str, Text]]:
    """A nested value has a dotted key, such as `scores.accuracy`."""
    places: Places = {}
    try:
        root = _load_json(text, places) if is_json else _load_yaml(text, places)
        found = jmespath.search(rows, root) if rows else root
    except JMESPathError as error:
        raise BoardError(f"`board.rows` does not fit the leaderboard: {' '.join(str(error).split())}") from error
    except (ValueError, RecursionError, yaml.YAMLError) as error:
        problem = " ".join(str(error).split())
        kind = "JSON" if is_json else "YAML"
        raise BoardError(f"The leaderboard is not valid {kind} ({problem}). It may be cut short.") from error
    if not isinstance(found, list) or not all(isinstance(row, dict) for row in found):
        keys = f" The file's keys are: {', '.join(list(root)[:10])}." if isinstance(root, dict) else ""
        raise BoardError(f"{f'`{rows}`' if rows else 'The leaderboard'} is not a list of rows. {_REMEDY}.{keys}")
    return [dict(_cells(row, "", text, places)) for row in found]


def located(value: str, source: str, start: int, end: int) -> Text:
    """The value, trimmed, with its place between two offsets. One that is written with escapes has no place."""
    value = value.strip()
    offset = source.find(value, start, end)
    return Text(value, (Span(0, len(value), source=SOURCE, offset=offset),) if value and offset >= 0 else ())


def _cells(row: dict[str, Any], prefix: str, text: str, places: Places, depth: int = 1) -> Iterator[tuple[str, Text]]:
    for key, value in row.items():
        if isinstance(value, dict):
            if depth < _DEEPEST_COLUMN:
                yield from _cells(value, f"{prefix}{key}.", text, places, depth + 1)
        elif isinstance(value, list):
            yield prefix + key, Text(", ".join(_whole(each) for each in value if isinstance(each, str)))
        elif (id(row), key) not in places:
            raise BoardError(f"`board.rows` builds new rows, whose numbers have no place in the file. {_REMEDY}.")
        else:
            start, end = places[id(row), key]
            written = "" if value is None else _whole(value) if isinstance(value, str) else text[start:end]
            yield prefix + key, located(written, text, start, end)


def _whole(text: str) -> str:
    """An escape may give half a character, which can be stored nowhere."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _load_json(text: str, places: Places) -> Any:
    """The parser gives no offsets, but it keeps the order of keys and values, and so does a scan for them."""
    root = json.loads(text, object_pairs_hook=_mapping)
    scalars = _JSON_SCALAR.finditer(text)

    def walk(value: Any) -> tuple[int, int]:
        if isinstance(value, dict):
            for key, each in value.items():
                next(scalars)
                places[id(value), key] = walk(each)
        elif isinstance(value, list):
            for each in value:
                walk(each)
        else:
            return next(scalars).span()
        return 0, 0

    walk(root)
    return root


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        keys = [key for key, _ in pairs]
        repeated = next(key for key in keys if keys.count(key) > 1)
        raise BoardError(f"The key {repeated!r} stands twice in one entry of the leaderboard. Look at the file.")
    return mapping


def _load_yaml(text: str, places: Places) -> Any:
    loader = yaml.SafeLoader(text)
    built: dict[int, Any] = {}

    def build(node: yaml.Node) -> Any:
        if isinstance(node, yaml.ScalarNode):
            return loader.construct_object(node) if node.tag in _TYPED_TAGS else node.value
        # An alias repeats a node, which is built only once.
        if id(node) not in built:
            is_list = isinstance(node, yaml.SequenceNode)
            built[id(node)] = [build(each) for each in node.value] if is_list else mapping_of(node)
        return built[id(node)]

    def mapping_of(node: Any) -> dict[str, Any]:
        loader.flatten_mapping(node)
        values = {str(key.value): value for key, value in node.value}
        mapping = {key: build(value) for key, value in values.items()}
        places.update({(id(mapping), key): (x.start_mark.index, x.end_mark.index) for key, x in values.items()})
        return mapping

    root = loader.get_single_node()
    return root and build(root)
