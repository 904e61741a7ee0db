"""A table or a chart as an exhibit: its grid, in which every number is a result or is skipped for a reason."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from orbench_etl.documents import line_roles
from orbench_etl.documents.model import Table, Text, enclose
from orbench_etl.documents.numbers import PrintedNumber, is_placeholder
from orbench_etl.domain import warnings
from orbench_etl.domain.claims import Box, Form, Unit
from orbench_etl.domain.exhibits import CellRole, Exhibit, ExhibitKind, GridCell, Result, SkipReason
from orbench_etl.extract import model_names, units, vocabulary
from orbench_etl.extract.charts.titles import with_titles
from orbench_etl.extract.context import DocumentContext
from orbench_etl.extract.prose import sentences
from orbench_etl.extract.subjects import subject_of
from orbench_etl.extract.tables import cells, checks, footnotes, grid
from orbench_etl.extract.tables.grid import NumberCell, Panel
from orbench_etl.extract.tables.labels import Axis, Label, with_raised_text
from orbench_etl.extract.tables.panel import PanelRoles, read_panel
from orbench_etl.extract.tables.repairs import Row, repaired
from orbench_etl.extract.tables.roles import Roles
from orbench_etl.extract.tables.surroundings import surroundings

MAX_LABEL_CHARACTERS = 300
MAX_UNCLEAR_SHARE = 0.4


_SAMPLE_SIZE = re.compile(r"\b[nN]\s?=\s?(\d{1,3}(?:,\d{3})+|\d{2,6})")


def table_exhibit(source: DocumentContext, index: int, position: int, table: Table) -> Exhibit | None:
    """None for a table that holds no numbers, and for the ticks of a chart."""
    if not table.rows or (table.rebuilt and not table.chart and grid.has_axis_ticks(table)):
        return None
    if table.chart:
        table = with_titles(table, surroundings(source, index, position).caption)
    return _TableReader(source, index, position, table).exhibit()


@dataclass
class _Reading:
    """One score, with what its row, its column and its cell say of it."""

    entry: NumberCell
    score: cells.Score
    roles: list[Roles]

    @property
    def measure(self) -> tuple[int, ...]:
        """Equal for the numbers of one measure, which share a unit."""
        return (*map(id, self.roles[1:-1]), hash(self.score.note) if self.roles[-1].metrics else 0)


class _TableReader:
    def __init__(self, source: DocumentContext, index: int, position: int, table: Table) -> None:
        self._source, self._index, self._position, self._table = source, index, position, table
        self._rows = repaired(table)
        self._places = _places(self._rows)
        self._roles: dict[int, CellRole] = {}
        self._skipped: dict[int, SkipReason] = {}
        self._notes: dict[str, str | None] = {}
        self._label_box, self._header_box, self._marks = cache(_label_box), cache(_header_box), cache(_marks)

    def exhibit(self) -> Exhibit | None:
        table = self._table
        panels = [panel for panel in grid.panels(table, self._rows, self._label_string) if panel.entries]
        if not panels:
            return None
        around = self._around = surroundings(self._source, self._index, self._position)
        title = sentences.first_of_caption(around.caption or "") or around.section or ""
        self._titles = (title, *self._source.sections(self._index, self._position))
        self._labels = {label for panel in panels for axis in (*panel.rows, *panel.columns) for label in axis.path}
        read = [pair for panel in panels for pair in self._results(panel)]
        checked = checks.told_apart([result for _, result in read], [_groups(reading) for reading, _ in read])
        for (reading, _), result in zip(read, checked, strict=True):
            if result is None:
                self._skipped[id(reading.entry.cell)] = SkipReason.UNCLEAR_LABELS
        return Exhibit(
            kind=ExhibitKind.CHART if table.chart else ExhibitKind.TABLE,
            locator=around.locator,
            page=self._source.page(self._index),
            box=table.box,
            section=around.section,
            caption=around.caption,
            near_words=around.near_words,
            cells=tuple(self._cells()),
            header_rows=max(
                (self._places[id(x)][2] for axis in panels[0].columns for y in axis.labels for x in y.cells), default=-1
            )
            + 1,
            carried_rows=table.carried_rows,
            results=tuple(filter(None, checked)),
        )

    def _label_string(self, text: Text) -> str:
        string = self._source.mend(with_raised_text(text)[:MAX_LABEL_CHARACTERS])
        is_layout_text = self._table.rebuilt and text.anchor(0, 1)
        return footnotes.without_glued_mark(string, self._source, self._index) if is_layout_text else string

    def _results(self, panel: Panel) -> Iterator[tuple[_Reading, Result]]:
        found = read_panel(panel, self._around, self._source, self._labels)
        for roles in (*found.conditions.values(), *found.benchmarks.values(), *found.models.values()):
            self._roles |= {id(cell): role for label, role in roles.of_label.items() for cell in label.cells}
        is_garbled = self._table.rebuilt and _is_garbled(panel, found)
        readings = [each for entry in panel.entries for each in self._readings(entry, found, is_garbled)]
        peers = defaultdict(list)
        for reading in readings:
            peers[reading.measure].append(reading.score.printed)
        scales = {key: units.Scale.of(each) for key, each in peers.items()}
        among_fractions = 2 * sum(float(each.score.printed.value) <= 1 for each in readings) > len(readings)
        said = " ; ".join((panel.corner, self._around.caption or "", *self._around.titles))
        has_lost_header = len(self._places) < len(_places(self._table.rows)) if not self._table.rebuilt else False
        is_shaky = has_lost_header or (any(not axis.labels for axis in panel.columns) and len(panel.columns) > 1)
        for reading in readings:
            printed = reading.score.printed
            if printed.sign and not _is_negative_score(printed, peers[reading.measure]):
                self._skipped[id(reading.entry.cell)] = SkipReason.CHANGE
                continue
            if self._table.rebuilt and reading.entry.cell.anchor(0, 1):
                printed = footnotes.without_glued_digits(printed, peers[reading.measure], self._source, self._index)
            words = self._own_words(reading)

            unit = units.unit_of(printed, scales[reading.measure], words, said, among_fractions=among_fractions)
            groups = (*reading.entry.row.strings, *reading.entry.column.strings, panel.corner)
            yield reading, self._result(reading, printed, unit, words, (*groups, found.topic.text), is_shaky)

    def _readings(self, entry: NumberCell, found: PanelRoles, is_garbled: bool) -> Iterator[_Reading]:
        key, text = id(entry.cell), entry.cell.string
        self._roles[key] = CellRole.VALUE
        if is_placeholder(text) or not any(map(str.isdigit, text)):
            return
        roles = found.of(entry)
        reasons = [each.skipped for each in roles if each.skipped] + [SkipReason.UNCLEAR_LABELS] * is_garbled
        labels = (*entry.row.strings, *entry.column.strings)
        scores = (
            min(reasons, key=list(SkipReason).index)
            if reasons
            else cells.scores_in(text, (*labels, *self._around.explanations))
        )
        if isinstance(scores, SkipReason):
            self._skipped[key] = scores
            return
        names = roles[1].benchmarks
        for score in scores:
            own = Roles(benchmarks=names[:1])
            if len(names) > 1:
                own.benchmarks = names[score.piece : score.piece + 1] if score.piece is not None else ()
            elif model_names.is_surely_model(score.note) and model_names.has_version(score.note):
                own.model, own.warnings = score.note, [warnings.MODEL_FROM_CONTEXT]
            elif score.note:
                own.add_method(score.note) if vocabulary.METHOD.search(score.note) else own.add_qualifier(score.note)
                own.warnings += [] if score.is_explained else [warnings.SETTING_UNCLEAR]
            if own.benchmarks and not own.skipped:
                yield _Reading(entry, score, [*roles, own])
            elif len(scores) == 1:
                self._skipped[key] = own.skipped or SkipReason.UNCLEAR_CELL

    def _own_words(self, reading: _Reading) -> str:
        """The labels that are about this number alone, with their abbreviations spelt out."""

        labels = [words for each in reading.roles[:-1] for words in each.own_words]
        own = reading.roles[-1]
        words = " ; ".join(
            dict.fromkeys((*own.benchmarks, *labels, *reading.roles[0].metrics, *own.metrics, *own.settings))
        )
        return self._source.abbreviations.spelt_out(words)

    def _result(
        self, reading: _Reading, printed: PrintedNumber, unit: Unit, words: str, groups: Sequence[str], is_shaky: bool
    ) -> Result:
        entry, roles, table = reading.entry, reading.roles, self._table
        model, benchmark = roles[-1].model or roles[0].model or "", roles[-1].benchmarks[0]
        row, column = self._places[id(entry.cell)][:2]
        start = printed.start - bool(printed.sign)
        other = reading.score.other_note.lower()
        settings = tuple(x for x in _joined(each.settings for each in roles) if x.lower() != other)
        metrics = tuple(x for x in _joined(each.metrics for each in roles) if x.lower() != other)
        is_listed = reading.score.piece is not None and reading.score.is_explained
        about_model = [*settings, *(label.string for label in roles[0].of_label)]
        flags = {
            warnings.OCR: table.ocr,
            warnings.CHART: bool(table.chart) and not table.ocr,
            warnings.UNCERTAIN_LAYOUT: table.doubtful or is_shaky,
            warnings.HEADER_ON_EARLIER_PAGE: any(label.carried for label in entry.column.labels),
            warnings.APPROXIMATE: printed.approximate,
            warnings.DAMAGED_TEXT: "\ufffd" in model,
        }
        result = Result(
            model_label=model,
            benchmark_label=benchmark,
            value="-" * bool(printed.sign) + printed.value,
            form=Form.OCR if table.ocr else Form.CHART if table.chart else Form.TABLE,
            quote=_quote(entry),
            row=row,
            column=column,
            full_name=self._source.abbreviations.full_name(benchmark),
            parts=_joined(each.parts for each in roles),
            metrics=_without_lists(metrics, is_listed),
            settings=_without_lists(settings, is_listed),
            subject=subject_of(model, about_model, self._titles, self._source, derived=any(x.derived for x in roles)),
            unit=unit,
            interval=printed.interval,
            sample_size=_sample_size(printed, words),
            warnings=(*_joined(each.warnings for each in roles), *(name for name, is_up in flags.items() if is_up)),
            own_words=words,
            group_words=tuple(filter(None, groups)),
            box=entry.cell.box(start, printed.end),
            label_box=self._label_box(entry.row),
            header_box=self._header_box(entry.column),
            bar_box=table.chart.bars[row][column] if table.chart else None,
            anchor=entry.cell.anchor(start, printed.end),
        )
        return self._with_footnotes(result, entry, printed)

    def _with_footnotes(self, result: Result, entry: NumberCell, printed: PrintedNumber) -> Result:
        own = footnotes.marks_of([entry.cell]) + [printed.signs] * (printed.signs.isascii() and printed.signs.isdigit())
        marks = own + self._marks(entry.row) + self._marks(entry.column)
        for mark in (mark for mark in marks if mark not in self._notes):
            self._notes[mark] = self._source.footnote(self._index, self._position, mark)
        return footnotes.with_notes(result, own, {mark: self._notes[mark] for mark in marks}) if marks else result

    def _cells(self) -> Iterator[GridCell]:
        values = [place for key, place in self._places.items() if self._roles.get(key) is CellRole.VALUE]
        first_values = {left: top for top, left, _, _ in reversed(values)}
        for key, (top, left, bottom, right) in self._places.items():
            text = self._rows[top][left]
            role = self._roles.get(key, CellRole.OTHER)
            skipped = self._skipped.get(key)
            if role is CellRole.OTHER and left and top >= (self._table.header_rows or 1):
                if cells.holds_value(text.string):
                    skipped = SkipReason.STATISTIC
                elif top > first_values.get(left, top) and any(map(str.isdigit, text.string)):
                    skipped = SkipReason.UNCLEAR_CELL
            yield GridCell(
                top,
                left,
                line_roles.cleaned(text.string),
                role,
                bottom - top + 1,
                right - left + 1,
                text.box(),
                skipped,
            )


def _places(rows: Sequence[Row]) -> dict[int, tuple[int, int, int, int]]:
    """The first and last row and column of each cell that holds text."""
    found: dict[int, tuple[int, int, int, int]] = {}
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            if text.string:
                top, left, _, right = found.get(id(text), (row, column, row, column))
                found[id(text)] = (top, left, row, max(right, column))
    return found


def _is_garbled(panel: Panel, found: PanelRoles) -> bool:
    """If headers have run together, or many labels make no sense, the rest may belong to their neighbours' numbers."""
    labels = (label for axis in panel.columns if axis in found.models for label in axis.labels)
    unclear = sum(any(x.skipped is SkipReason.UNCLEAR_LABELS for x in found.of(entry)) for entry in panel.entries)
    return (
        unclear > MAX_UNCLEAR_SHARE * len(panel.entries)
        or any(model_names.are_run_together(x.string) for x in labels)
        or _has_slanted_headers(panel)
    )


def _has_slanted_headers(panel: Panel) -> bool:
    """In layout text, headers that were set at a slant fall into pieces: the starts of words, and their middles."""
    words = {word for axis in panel.columns for label in axis.path for word in label.string.split()}
    pieces = [word for word in words if len(word) == 2 and word.isalpha() and not word.isupper()]
    starts = sum(map(str.istitle, pieces))
    return min(starts, len(pieces) - starts) > 2 and 3 * len(pieces) > len(words)


def _is_negative_score(printed: PrintedNumber, peers: Sequence[PrintedNumber]) -> bool:
    """A number with a sign is a change, unless it is a minus among plain numbers."""
    plain = sum(not peer.sign for peer in peers)
    return printed.sign != "+" and not printed.percent and plain > 1 and not any(peer.sign == "+" for peer in peers)


def _joined(lists: Iterable[Sequence[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each for own in lists for each in own))


def _without_lists(labels: tuple[str, ...], is_listed: bool) -> tuple[str, ...]:
    """ "wo / w tools" says nothing more of a number that has been given its own half."""
    return tuple(label for label in labels if not (is_listed and re.search(r"(?<!\bw)/| \| ", label)))


def _groups(reading: _Reading) -> tuple[str, ...]:
    return _joined(each.groups for each in reading.roles)


def _quote(entry: NumberCell) -> str:
    return " | ".join(filter(None, (entry.row.quote, entry.column.quote, line_roles.cleaned(entry.cell.string))))


def _marks(axis: Axis) -> list[str]:
    return footnotes.marks_of(label.text for label in axis.labels)


def _label_box(row: Axis) -> Box | None:
    return _box([label for label in row.labels if not label.shared] or row.labels)


def _header_box(column: Axis) -> Box | None:
    return _box([label for label in column.labels if not label.carried])


def _box(labels: Sequence[Label]) -> Box | None:
    return enclose(box for label in labels if (box := label.box))


def _sample_size(printed: PrintedNumber, words: str) -> int | None:
    """From the cell ("19/50") or its labels ("n = 200")."""
    stated = re.match(r"\(\d+\s?/\s?(\d+)\)", printed.rest) or _SAMPLE_SIZE.search(words)
    return int(stated[1].replace(",", "")) if stated else None
