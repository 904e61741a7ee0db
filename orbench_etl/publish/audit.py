"""Whether the files of a release agree with their hashes, with each other and with the claims that they cite."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from orbench_etl.domain.claims import Unit, as_percent
from orbench_etl.publish.data.formats import FORMATS, as_text, read_rows
from orbench_etl.publish.data.schema import BENCHMARKS, LEADERBOARD, RECORDS, SCORES, TABLES, Row, TableSchema
from orbench_etl.publish.releases import Release
from orbench_etl.publish.text import shown_number, shown_score

_COMPANION_COLUMNS = ("companion_pct", "toxic_acceptance_pct", "companion_score")
_COLUMNS_ON_SCALE = ("score", "companion_score")

_FIGURE_ON_A_PAGE = re.compile(rb'<a class="figure" href="[^"#]*#([\w-]+)">(-?[0-9.]+%?)</a>')

Copies = dict[str, list[Row]]
"""One table's rows in each file that can be read, by the file's name. Files with the right hash come first."""


@dataclass(frozen=True, slots=True)
class AuditFault:
    problem: str
    claim_id: str | None = None
    file: str | None = None


class Audit:
    def __init__(self, release: Release) -> None:
        self._release = release
        self._altered = release.altered_files
        self.copies = {table.name: self._read_copies(table) for table in TABLES}

    def rows(self, table: TableSchema) -> list[Row]:
        """From the most trustworthy file."""
        return next(iter(self.copies[table.name].values()), [])

    def faults(self) -> Iterator[AuditFault]:
        for table in TABLES:
            yield from self._disagreements(table)
        for name, rows in self.copies[SCORES.name].items():
            yield from (AuditFault(problem, row["claim_id"], name) for row in rows for problem in _misconverted(row))
        for table in (LEADERBOARD, RECORDS):
            yield from self._misquoted(table)
        for name in self._altered:
            yield from self._misprinted(name)
            yield AuditFault("is missing, or does not have the hash that release.json records", file=name)

    def _read_copies(self, table: TableSchema) -> Copies:
        names = [name for extension in FORMATS if (name := f"{table.name}.{extension}") in self._release.manifest.files]
        copies = {}
        for name in sorted(names, key=lambda name: name in self._altered):
            # A file that cannot be parsed is reported for its hash.
            with suppress(ValueError):
                if (data := self._release.read_unchecked(name)) is not None:
                    copies[name] = read_rows(table, data, name.rpartition(".")[2])
        return copies

    def _disagreements(self, table: TableSchema) -> Iterator[AuditFault]:
        names = list(self.copies[table.name])
        expected = _by_key(table, self.rows(table))
        for name in names[1:]:
            found = _by_key(table, self.copies[table.name][name])
            for key in expected | found:
                right, wrong = expected.get(key, {}), found.get(key, {})
                for column, problem in _differences(right, wrong, key, names[0]):
                    cited = "companion_claim_id" if column in _COMPANION_COLUMNS else "claim_id"
                    row = right or wrong
                    yield AuditFault(problem, row.get(cited) or row.get("claim_id"), name)

    def _misquoted(self, table: TableSchema) -> Iterator[AuditFault]:
        """A ranked figure must be its claim's own value, or 100 minus it where the claim is of the complement."""
        scores = {row["claim_id"]: row for row in self.rows(SCORES)}
        rules = {row["benchmark"]: row for row in self.rows(BENCHMARKS)}
        for name, rows in self.copies[table.name].items():
            for row in rows:
                for column, claim_id, metric in _figures(row, rules.get(row["benchmark"], {})):
                    score = scores.get(claim_id)
                    if score is None or score["model_id"] != row["model_id"]:
                        yield AuditFault(f"is not a score of {row['model_id']}, for which it is cited", claim_id, name)
                    elif not _same(right := _in_metric(score, metric, column), row[column]):
                        problem = f"has {column} {as_text(row[column])}, but the printed value gives {as_text(right)}"
                        yield AuditFault(problem, claim_id, name)

    def _misprinted(self, name: str) -> Iterator[AuditFault]:
        """On a page that was altered, the figures that are neither their claim's value nor its complement."""
        scores = {row["claim_id"]: row for row in self.rows(SCORES)}
        for found in _FIGURE_ON_A_PAGE.finditer(self._release.read_unchecked(name) or b""):
            claim_id, shown = found[1].decode(), found[2].decode()
            if claim_id not in scores or shown not in _ways_to_show(scores[claim_id]):
                yield AuditFault(f"is shown as {shown}", claim_id, name)


def _same(one: object, other: object) -> bool:
    """Parquet holds numbers as doubles, so digits beyond those cannot count."""
    if isinstance(one, Decimal) and isinstance(other, Decimal):
        return float(one) == float(other)
    return as_text(one) == as_text(other)


def _by_key(table: TableSchema, rows: list[Row]) -> dict[str, Row]:
    return {" ".join(as_text(row[column]) for column in table.key): row for row in rows}


def _differences(right: Row, wrong: Row, key: str, trusted: str) -> Iterator[tuple[str | None, str]]:
    if not wrong:
        yield None, f"lacks the row {key}, which {trusted} has"
    elif not right:
        yield None, f"has a row {key}, which {trusted} lacks"
    elif wrong != right:
        for column in right:
            ours, theirs = as_text(wrong[column]), as_text(right[column])
            if not _same(wrong[column], right[column]):
                yield column, f"has {column} {ours or 'empty'} in the row {key}, where {trusted} has {theirs or 'none'}"


def _figures(row: Row, rule: Row) -> Iterator[tuple[str, str | None, str | None]]:
    """Each number of a ranked row: its column, the claim that it cites, and the metric that it is in."""
    for column in ("value_pct", "score"):
        yield column, row["claim_id"], rule.get("ranked_metric")
    for column in _COMPANION_COLUMNS:
        if row.get(column) is not None:
            yield column, row["companion_claim_id"] or row["claim_id"], rule.get("companion_metric")


def _misconverted(score: Row) -> Iterator[str]:
    for column in ("value_pct", "score"):
        if not _same(right := _from_printed(score, column), score[column]):
            yield f"has {column} {as_text(score[column])}, but its value {score['value']} gives {as_text(right)}"


def _in_metric(score: Row, metric: str | None, column: str) -> Decimal | None:
    number = _from_printed(score, column)
    return number if number is None or score["metric"] == metric else 100 - number


def _from_printed(score: Row, column: str) -> Decimal | None:
    """Points fill only the columns that are on the metric's own scale."""
    try:
        if score["unit"] == Unit.POINTS and column in _COLUMNS_ON_SCALE:
            return Decimal(score["value"])
        return as_percent(score["value"], Unit(score["unit"]))
    except (ArithmeticError, TypeError, ValueError):
        return None


def _ways_to_show(score: Row) -> list[str]:
    percent = _from_printed(score, "value_pct")
    both = [] if percent is None else [shown_number(each, is_percent=True) for each in (percent, 100 - percent)]
    with suppress(ArithmeticError, TypeError):
        both.append(shown_score(score | {"value_pct": percent}))
    return both
