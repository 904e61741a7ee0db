"""YAML that a person wrote, checked against a type, with each mistake reported by file and line."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError

from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.text import read_text, unfenced

T = TypeVar("T")
Key = str | int

_MAX_DEPTH = 20
_MAX_VALUES = 200_000
_NULL_TAG = "tag:yaml.org,2002:null"
_MERGE_TAG = "tag:yaml.org,2002:merge"
_CURLY_QUOTED = re.compile(r"[“„‘](.*)[”“’]", re.DOTALL)


@dataclass(frozen=True)
class YamlFile:
    """Every scalar is text or None until `validate` gives it a type, so `1.10` and `no` are never misread."""

    path: Path
    data: Any
    lines: dict[tuple[Key, ...], int]

    def error(self, location: Sequence[Key], message: str) -> InputError:
        """An error at the line of `location`, a path of keys and indexes, or of its nearest parent."""
        parents = (tuple(location[:length]) for length in range(len(location), -1, -1))
        line = next((self.lines[parent] for parent in parents if parent in self.lines), 1)
        return InputError(f"{self.path}, line {line}: {message}")

    def validate(self, kind: type[T], data: Any = None, at: Sequence[Key] = ()) -> T:
        """The whole file as `kind`; or `data`, which stands at `at`, where the caller has reshaped a part."""
        adapter = TypeAdapter(kind)
        try:
            return adapter.validate_python(self.data if data is None else data)
        except ValidationError as error:
            # A misspelt key also makes the right one missing, and the misspelling is the cause.
            fault = min(error.errors(), key=lambda each: not _is_unknown_key(each["type"]))
            raise self.error([*at, *fault["loc"]], _explain(dict(fault), adapter)) from error


def read_yaml(path: Path) -> YamlFile:
    text = unfenced(read_text(path)).replace("\u00a0", " ").rstrip("\x1a")
    try:
        node = yaml.compose(text, Loader=yaml.SafeLoader)
    except yaml.YAMLError as error:
        raise InputError(_syntax_message(path, error)) from error
    except (RecursionError, ValueError, OverflowError) as error:
        raise InputError(f"{path}: this is not YAML that can be read ({error}). Simplify the file.") from error
    file = YamlFile(path, None, {})
    return YamlFile(path, None if node is None else _plain(node, (), file), file.lines)


def _plain(node: yaml.Node, location: tuple[Key, ...], file: YamlFile) -> Any:
    file.lines.setdefault(location, node.start_mark.line + 1)
    if len(location) > _MAX_DEPTH or len(file.lines) > _MAX_VALUES:
        raise file.error(location, "this is nested too deeply or repeats itself. Write the values out.")
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, (*location, index), file) for index, item in enumerate(node.value)]
    if isinstance(node, yaml.MappingNode):
        return _mapping(node, location, file)
    if node.tag == _NULL_TAG:
        return None
    text = _text(node)
    return quoted[1] if (quoted := _CURLY_QUOTED.fullmatch(text)) else text


def _text(node: yaml.Node) -> str:
    """JSON escapes a rare character as two halves, which YAML leaves apart. A lone half can be written nowhere."""
    return str(node.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _mapping(node: yaml.MappingNode, location: tuple[Key, ...], file: YamlFile) -> dict[str, Any]:
    inherited: dict[str, Any] = {}
    own: dict[str, Any] = {}
    for key_node, value_node in node.value:
        key = _text(key_node).strip() if isinstance(key_node, yaml.ScalarNode) else ""
        place = (*location, key)
        file.lines[place] = key_node.start_mark.line + 1
        if not key or key in own:
            raise file.error(place, f"the key '{key}' is empty or stands twice. Give each key once.")
        value = _plain(value_node, place, file)
        if key_node.tag == _MERGE_TAG and isinstance(value, dict):
            inherited |= value
        else:
            own[key] = value
    return inherited | own


def _syntax_message(path: Path, error: yaml.YAMLError) -> str:
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        where, problem = f"{path}, line {error.problem_mark.line + 1}", error.problem
    else:
        where, problem = str(path), str(error).splitlines()[0]
    return f"{where}: this is not valid YAML ({problem}). Indent with spaces, and quote text that holds ':' or '#'."


def _is_unknown_key(fault_type: str) -> bool:
    return fault_type in ("extra_forbidden", "unexpected_keyword_argument")


def _explain(fault: dict[str, Any], adapter: TypeAdapter[Any]) -> str:
    name = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), None)
    if _is_unknown_key(fault["type"]):
        schema = adapter.json_schema()
        keys = {key for part in (schema, *schema.get("$defs", {}).values()) for key in part.get("properties", ())}
        close = difflib.get_close_matches(str(name).lower(), keys, n=1)
        return f"'{name}' is not a known key. " + (f"Did you mean '{close[0]}'?" if close else "Remove it.")
    if fault["type"] == "missing":
        return f"'{name}' is missing. Add it."
    if fault["type"] in ("model_type", "dataclass_type", "dict_type"):
        message = "Write it as `key: value` pairs"
    else:
        message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    # A server's address may hold its password or token, and errors end up in logs.
    may_show = isinstance(fault["input"], str) and not str(name).endswith("_url")
    given = f" is {fault['input']!r}" if may_show else " cannot be used"
    return f"{f'{name!r}' if name else 'this entry'}{given}. {message}."
