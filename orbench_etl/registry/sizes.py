"""Whether the parameter counts in a printed name fit a model: its total (355B) and its active part (A32B)."""

import re

from orbench_etl.registry.name_index import IndexedModel, NameForm
from orbench_etl.registry.names import Name

_COUNT = re.compile(r"(a?)(\d+(?:\.\d+)?)([mbt])")
_BILLIONS = {"m": 0.001, "b": 1.0, "t": 1000.0}
# Counts differ with rounding, and with whether embeddings are counted.
_TOTAL_TOLERANCE = 0.06
# Below this, a size after a flagship's name usually marks a distilled or pruned model.
_SMALLEST_UNCONFIRMED_TOTAL = 100


def sizes_agree(name: Name, form: NameForm) -> bool:
    """A size that the registry lacks may describe the model, but never replaces a size in the model's own name."""
    entry = form.entry
    if not form.required_sizes <= name.sizes:
        return False
    if name.sizes <= entry.sizes:
        return True
    named = {size for size in entry.own.sizes if not _is_active(size)}
    if not named <= name.sizes:
        return False
    return all(_may_describe(size, name, entry) for size in unconfirmed_sizes(name, entry))


def unconfirmed_sizes(name: Name, entry: IndexedModel) -> frozenset[str]:
    return frozenset(size for size in name.sizes - entry.sizes if not any(_is_near(size, x) for x in entry.sizes))


def _may_describe(size: str, name: Name, entry: IndexedModel) -> bool:
    billions = _billions(size)
    # A count of experts, such as 8x7B, says nothing against a total.
    if billions is None or any(_is_active(known) == _is_active(size) and _billions(known) for known in entry.sizes):
        return False
    if _is_active(size):
        # Nova-32B-A3B is not the dense Nova-32B, but a remark in brackets describes the name before it.
        return name.has_brackets or not entry.own.sizes
    return billions >= _SMALLEST_UNCONFIRMED_TOTAL or any(map(_is_active, name.sizes))


def _is_near(size: str, known: str) -> bool:
    one, other = _billions(size), _billions(known)
    if one is None or other is None or _is_active(size) != _is_active(known):
        return False
    if _is_active(size):
        return round(one) == round(other)
    return abs(one - other) <= other * _TOTAL_TOLERANCE


def _is_active(size: str) -> bool:
    return size.startswith("a")


def _billions(size: str) -> float | None:
    count = _COUNT.fullmatch(size)
    return float(count[2]) * _BILLIONS[count[3]] if count else None
