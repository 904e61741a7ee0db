"""Random results tables, with the claims that they hold. `renderers` prints them in each format."""

import random
from dataclasses import dataclass, field

FAMILIES = ["Nova", "Orion", "Vega", "Lyra", "Atlas", "Corvus", "Draco", "Helios"]
ENDINGS = ["{} 2 Pro", "{}-3.5-Instruct", "{} 4.1", "{}-2-70B", "{} 3 Flash Preview", "{}2.5-32B", "{} 1.5 Mini"]
SIZES = ["1B", "4B", "8B", "27B", "70B"]
OTHERS = [
    "MMLU-Pro",
    "AIME 2025",
    "SimpleQA",
    "LiveCodeBench v6",
    "KOR-Bench",
    "Terminal-Bench 2.0",
    "DROP",
    "Arena Hard",
]
SECTIONS = ["General", "Safety", "Coding", "Long Context"]
CELLS = ["{}", "{}", "{}%", "{} ± 1.5", "{}+1.5/-1.6", "{} (19/50)", "{}*"]


@dataclass
class RandomTable:
    """A grid of strings. A newline wraps a cell, and `^2` ends one with a raised footnote."""

    rows: list[list[str]] = field(default_factory=list)
    header_rows: int = 1
    label_columns: int = 1
    spans: list[tuple[int, int, int, int]] = field(default_factory=list)
    """First row, first column, last row and last column."""
    claims: set[tuple[str, str]] = field(default_factory=set)


def random_table(rng: random.Random, *, spans=True, raised=True) -> RandomTable:
    grouped = spans and rng.random() < 0.3
    models = (
        _sized_models(rng)
        if grouped
        else [("", rng.choice(ENDINGS).format(x)) for x in rng.sample(FAMILIES, rng.randint(2, 5))]
    )
    in_columns = grouped or rng.random() < 0.6
    benchmarks = rng.sample(OTHERS, rng.randint(3, 7) if in_columns else rng.randint(1, 4))
    benchmarks.insert(rng.randint(0, len(benchmarks)), "OR-Bench")
    table, style = RandomTable(), rng.choice(CELLS)
    names = [f"{family} {name}".strip() for family, name in models]
    cells = {(name, each): _cell(rng, table, style, name, each, raised) for name in names for each in benchmarks}
    if in_columns:
        _add_header(rng, table, "Benchmark", models)
        table.rows += [[each, *(cells[name, each] for name in names)] for each in benchmarks]
    else:
        _add_header(rng, table, "Model", [("", each) for each in benchmarks])
        table.rows += [[name, *(cells[name, each] for each in benchmarks)] for name in names]
    if len(table.rows) - table.header_rows > 3:
        rng.choice([_add_bands, _add_categories, lambda *_: None])(rng, table, spans)
    return table


def _sized_models(rng):
    families = [f"{family} {rng.randint(2, 4)}" for family in rng.sample(FAMILIES, 2)]
    return [
        (family, size) for family in families for size in sorted(rng.sample(SIZES, rng.randint(2, 3)), key=SIZES.index)
    ]


def _cell(rng, table, style, model, benchmark, raised):
    if rng.random() < 0.1:
        return rng.choice(["-", "n/a", "—", ""])
    value = f"{rng.uniform(1.1, 99):.1f}"
    if benchmark == "OR-Bench":
        table.claims.add((model, value))
    return style.format(value) + ("^2" if raised and style == "{}" and rng.random() < 0.1 else "")


def _add_header(rng, table, corner, columns):
    if columns[0][0]:
        families = [family for family, _ in columns]
        table.rows.append(["", *(family if families.index(family) == at else "" for at, family in enumerate(families))])
        table.spans += [
            (0, families.index(x) + 1, 0, families.index(x) + families.count(x)) for x in dict.fromkeys(families)
        ]
        table.header_rows = 2
    wraps = rng.random() < 0.5
    table.rows.append(
        [rng.choice([corner, corner, ""]), *(_wrapped(rng, name) if wraps else name for _, name in columns)]
    )


def _wrapped(rng, name):
    breaks = [at for at, character in enumerate(name) if character == " " or (character == "-" and at > 3)]
    if not breaks or rng.random() < 0.3:
        return name
    at = rng.choice(breaks)
    return f"{name[: at + 1].rstrip()}\n{name[at + 1 :]}"


def _groups(rng, table):
    middle = rng.randint(table.header_rows + 1, len(table.rows) - 2)
    return zip(rng.sample(SECTIONS, 2), [(table.header_rows, middle), (middle + 1, len(table.rows) - 1)], strict=True)


def _add_bands(rng, table, spans):
    width = len(table.rows[0])
    for shift, (name, (first, _)) in enumerate(list(_groups(rng, table))):
        table.rows.insert(first + shift, [name, *[""] * (width - 1)])
        table.spans += [(first + shift, 0, first + shift, width - 1)] if spans else []


def _add_categories(rng, table, spans):
    groups = list(_groups(rng, table))
    table.rows = [["", *row] for row in table.rows]
    table.spans = [(top, left + 1, bottom, right + 1) for top, left, bottom, right in table.spans]
    table.label_columns = 2
    for name, (first, last) in groups:
        table.rows[first][0] = name
        table.spans += [(first, 0, last, 0)] if spans else []
