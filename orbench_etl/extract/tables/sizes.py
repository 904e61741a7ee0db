"""Sizes that stand apart from a model's name, in a row, a column or a band of their own."""

import re
from collections import defaultdict

from orbench_etl.domain.exhibits import CellRole
from orbench_etl.extract import model_names
from orbench_etl.extract.tables.grid import SIZE_HEADER
from orbench_etl.extract.tables.labels import Axis, Label
from orbench_etl.extract.tables.roles import Roles

FLAGSHIP_PARAMETERS = 100e9

_TOKENS = re.compile(r"[\d.]+ ?[BT] (?:\w+ )?tokens", re.I)
_OF_OTHER_THINGS = re.compile(r"data|batch|vocab|hidden|image|sample|corpus|train", re.I)
_ACTIVE = re.compile(r"(?i)\bact\b|activ|\bA-|\bAP\b")


def add_sizes(found: dict[Axis, Roles]) -> None:
    """A size completes a name that may stand for several sizes. If most names do, it completes all."""
    unsized = {
        axis: roles.model for axis, roles in found.items() if roles.model and not model_names.SIZE.search(roles.model)
    }
    sizes = {axis: pair for axis in unsized if (pair := _size(axis))}
    by_name = defaultdict(set)
    for axis, (_, size) in sizes.items():
        by_name[unsized[axis]].add(size)
    repeated = {axis for axis in sizes if len(by_name[unsized[axis]]) > 1}
    total = {
        axis
        for axis, (label, _) in sizes.items()
        if (repeated or not label.is_band) and not _ACTIVE.search(label.header)
    }
    needed = repeated | {axis for axis in total if _may_have_siblings(unsized[axis], sizes[axis][1])}
    for axis in needed | (total if 2 * len(needed) > len(sizes) else set()):
        label, size = sizes[axis]
        found[axis].model, found[axis].of_label[label] = f"{unsized[axis]} {size}", CellRole.MODEL_PART


def _may_have_siblings(name: str, size: str) -> bool:
    """Of an unknown family nothing says otherwise, except that flagships come in one size."""
    return model_names.needs_size(name) or (
        not model_names.has_family(name) and _parameters(size) < FLAGSHIP_PARAMETERS
    )


def _size(axis: Axis) -> tuple[Label, str] | None:
    """The total size or, where only that is given, the active one or the band's."""
    labels = [
        label for label in axis.labels if SIZE_HEADER.search(label.header) and not _OF_OTHER_THINGS.search(label.header)
    ]
    for label in sorted(labels, key=lambda each: bool(_ACTIVE.search(each.header))):
        in_billions = re.fullmatch(r"[\d.]+", label.words) and re.search(r"\bB\b|illion", label.header)
        printed = model_names.SIZE.findall(
            label.words + "B" if in_billions else re.sub(r"(?<=\d) (?=[BMT]\b)", "", label.words)
        )
        if printed:
            return label, max(printed, key=_parameters)
    banded = (
        (band, model_names.SIZE.findall(_TOKENS.sub("", band.words)))
        for band in axis.bands
        if not re.search("[<>≤≥+]", band.words)
    )
    return next(((band, printed[0]) for band, printed in banded if len(printed) == 1), None)


def _parameters(size: str) -> float:
    """Of "37B / 671B", the larger is the total."""
    return float(re.findall(r"[\d.]+", size)[-1]) * {"M": 1e6, "B": 1e9, "T": 1e12}[size[-1].upper()]
