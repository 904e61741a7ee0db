"""Random tables are typeset by real programs, and each number is read back with its row's and column's labels."""

import random

import pytest

from tests.extract import typeset
from tests.extract.random_tables import random_table

TABLES = 80
MIN_SHARE_RIGHT = 0.98


@pytest.mark.slow
@pytest.mark.parametrize("tool", typeset.PROGRAMS)
def test_typeset_tables_are_read_back(tool, tmp_path):
    if not typeset.is_installed(tool):
        pytest.skip(f"{typeset.PROGRAMS[tool]} is not installed")
    rng = random.Random(13)
    tables = [random_table(rng) for _ in range(TABLES)]
    printed = [typeset.printed_cells(table) for table in tables]
    read = typeset.read_cells(typeset.typeset(tool, tables, rng, tmp_path))
    pages = list(zip(printed, read, strict=True))
    right = sum((ours & theirs).total() for ours, theirs in pages)
    faults = {number: list(ours - theirs)[:2] for number, (ours, theirs) in enumerate(pages, 1) if ours != theirs}
    print(f"{tool}: {right} of {sum(each.total() for each in printed)} cells")
    assert right >= MIN_SHARE_RIGHT * max(sum(each.total() for each in side) for side in (printed, read)), faults
