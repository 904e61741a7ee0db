"""The results that a Hugging Face card lists under `model-index` in its front matter, as a table."""

import re
from collections.abc import Iterator
from itertools import accumulate, islice

import yaml

from orbench_etl.documents.limits import MAX_CELLS
from orbench_etl.documents.model import Span, Table, Text
from orbench_etl.documents.offsets import SOURCE

HEADER = ("Model", "Benchmark", "Metric", "Setting", "Value")

_SHOTS = re.compile(r"(?:num_?|n_?)?(?:few_?)?shots?", re.I)
_USUAL = ("default", "test", "none", "null", "all", "")


def model_index(front_matter: str) -> Table | None:
    """`front_matter` is the source up to the closing dashes. None if it lists no result or is not YAML."""
    try:
        root = yaml.compose(front_matter, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except (yaml.YAMLError, RecursionError):
        return None
    starts = [0, *accumulate(len(line) for line in front_matter.splitlines(keepends=True))]
    rows = [
        (*map(Text, labels), _value(node, front_matter, starts))
        for labels, node in islice(_results(root), MAX_CELLS // len(HEADER))
    ]
    return Table((tuple(map(Text, HEADER)), *rows), header_rows=1, caption=Text("model-index")) if rows else None


def _results(root: yaml.Node | None) -> Iterator[tuple[tuple[str, str, str, str], yaml.ScalarNode]]:
    for model in _items(_field(root, "model-index")):
        for result in _items(_field(model, "results")):
            dataset = _field(result, "dataset")
            for metric in _items(_field(result, "metrics")):
                value = _field(metric, "value")
                if isinstance(value, yaml.ScalarNode) and _name(dataset):
                    setting = ", ".join(dict.fromkeys([*_settings(dataset), *_settings(metric)]))
                    yield (_word(model, "name"), _name(dataset), _name(metric), setting), value


def _field(node: yaml.Node | None, name: str) -> yaml.Node | None:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return next((value for key, value in pairs if key.value == name), None)


def _items(node: yaml.Node | None) -> list[yaml.Node]:
    """Each once, however often an alias repeats it. One item may stand without a list around it."""
    items = node.value if isinstance(node, yaml.SequenceNode) else [node] if node else []
    return list({id(item): item for item in items}.values())


def _word(node: yaml.Node | None, name: str) -> str:
    value = _field(node, name)
    return " ".join(value.value.split()) if isinstance(value, yaml.ScalarNode) else ""


def _name(node: yaml.Node | None) -> str:
    return _word(node, "name") or _word(node, "type")


def _settings(node: yaml.Node | None) -> Iterator[str]:
    words = (_word(node, name) for name in ("config", "args"))
    yield from (word for word in words if word.lower() not in _USUAL and word.lower() not in _name(node).lower())
    arguments = _field(node, "args")
    for key, value in arguments.value if isinstance(arguments, yaml.MappingNode) else ():
        if isinstance(key, yaml.ScalarNode) and isinstance(value, yaml.ScalarNode):
            yield f"{value.value}-shot" if _SHOTS.fullmatch(key.value) else f"{key.value} {value.value}"


def _value(node: yaml.ScalarNode, source: str, line_starts: list[int]) -> Text:
    """Empty unless it stands in the source as it reads, on one line."""
    start = line_starts[node.start_mark.line] + node.start_mark.column
    offset = source.find(node.value, start, line_starts[node.start_mark.line + 1])
    return Text(node.value, (Span(0, len(node.value), None, SOURCE, offset),)) if offset >= 0 else Text()
