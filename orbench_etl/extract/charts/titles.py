"""A chart's titles as labels of its grid. A panel's title often says what a table says in a header."""

import re
from collections.abc import Sequence
from dataclasses import replace

from orbench_etl.documents import line_roles
from orbench_etl.documents.model import Table, Text, join
from orbench_etl.extract import benchmark_names, model_names, vocabulary
from orbench_etl.extract.benchmark_names import Evidence
from orbench_etl.extract.tables.labels import Kind, kind_of

MAX_NAME_WORDS = 4

_BRACKETS = re.compile(r"\(.*?\)")
_PANEL_LETTER = re.compile(r"\(?[a-h]\)\s*")
_QUALIFYING = (Kind.SETTING, Kind.METRIC)


def with_titles(table: Table, caption: str | None) -> Table:
    """The same grid, whose side that does not name the models names the benchmark and the panel's setting."""
    if table.chart is None:
        return table
    series, ticks = table.rows[0][1:], [row[0] for row in table.rows[1:]]
    settings = [title for title in table.chart.titles if kind_of(_words(title)) is Kind.SETTING]
    name = _benchmark_title(table.chart.titles, caption or "")
    has_one_bar_each = all(sum(bool(cell.string) for cell in row[1:]) == 1 for row in table.rows[1:])
    if _are_models(ticks) and has_one_bar_each and not _are_benchmarks(series):
        # The legend only sorts the models into kinds, such as a lab's own and the others.
        series = tuple(each if kind_of(_words(each)) in _QUALIFYING else Text() for each in series)
        series = tuple(_labelled(each, name, settings) for each in series)
    elif _are_benchmarks(ticks) or (_are_models(series) and not _are_models(ticks)) or not ticks[0].string:
        ticks = [_labelled(each, name, settings) for each in ticks]
    else:
        series = tuple(_labelled(each, name, settings) for each in series)
    body = ((tick, *row[1:]) for tick, row in zip(ticks, table.rows[1:], strict=True))
    return replace(table, rows=((table.rows[0][0], *series), *body))


def _words(text: Text) -> str:
    return line_roles.cleaned(text.string)


def _are_models(labels: Sequence[Text]) -> bool:
    return 2 * sum(model_names.is_surely_model(_words(each)) for each in labels) >= len(labels)


def _are_benchmarks(labels: Sequence[Text]) -> bool:
    return 3 * sum(benchmark_names.evidence(_words(each)) is Evidence.STRONG for each in labels) >= len(labels)


def _benchmark_title(titles: Sequence[Text], caption: str) -> Text | None:
    """A title of plain words may be only a part of what the caption or a wider title names, and then yields to it."""
    names = [name for title in titles if (name := _as_name(title))]
    sure = [name for name in names if benchmark_names.evidence(name.string) is Evidence.STRONG]
    is_named_elsewhere = any(any(benchmark_names.sure_names(text)) for text in (caption, *map(_words, titles)))
    if not names or (sure and sure[0] is not names[0] and not benchmark_names.evidence(names[0].string)):
        return None
    is_clear = benchmark_names.evidence(names[0].string) or not is_named_elsewhere
    return names[0] if is_clear else None


def _as_name(title: Text) -> Text | None:
    """The title itself if it is short, or else the one benchmark that it names."""
    words = _words(title)
    words = words[letter.end() :] if (letter := _PANEL_LETTER.match(words)) else words
    bare = _BRACKETS.sub("", words).strip()
    named = [words[start:end] for (start, end), sure in benchmark_names.names_in(bare) if sure is Evidence.STRONG]
    fillers = (vocabulary.SCORES, vocabulary.TITLE_FILLER, vocabulary.CATEGORY, vocabulary.GROUP, vocabulary.METRIC)
    if len(bare.split()) > MAX_NAME_WORDS or len(named) > 1:
        words = named[0] if len(named) == 1 and bare == words[: len(bare)] else ""
    elif not named and (kind_of(bare) is not Kind.NAME or model_names.is_surely_model(bare)):
        words = ""
    is_telling = words and (named or not vocabulary.consists_of(bare, *fillers))
    return Text(words, tuple(replace(span, start=0, end=len(words)) for span in title.spans)) if is_telling else None


def _labelled(label: Text, name: Text | None, settings: Sequence[Text]) -> Text:
    """A label that is empty, or is only a setting or a measure, goes in brackets after the benchmark's name."""
    if name and (not label.string or kind_of(_words(label)) in _QUALIFYING):
        label, settings = name, [*([label] if label.string else []), *settings]
    if not label.string:
        return join(settings, "; ")
    return join([label, *(join([Text("("), each, Text(")")], "") for each in settings)])
