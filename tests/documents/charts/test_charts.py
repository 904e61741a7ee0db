"""Each layout and each refusal, from charts that matplotlib or a web page draws."""

import pytest
from reportlab.lib import colors
from reportlab.platypus import Table as DrawnTable

from orbench_etl.documents.charts.reader import COLOURS_ALIKE, LENGTHS_DISAGREE, UNNAMED_BARS
from orbench_etl.documents.evidence.locate import text_at
from orbench_etl.documents.model import Paragraph, Table
from orbench_etl.domain.claims import Form, Place
from tests.support.charts import (
    BENCHMARKS,
    as_svg,
    by_matplotlib,
    chart_blocks,
    in_a_page,
    one_panel,
    saved,
    values_in,
)
from tests.support.small_files import blocks, pdf

SCORES = ("81.2", "64.0", "47.5", "30.9")
PAIRS = (("81.2", "64.0"), ("47.5", "70.9"), ("33.3", "21.0"))
GROUPED = {"categories": BENCHMARKS, "series": ("Nova 2", "Orion-7B"), "title": "Results"}


def drawn(plot, source):
    return in_a_page(as_svg(plot)).encode() if source == "svg" else by_matplotlib(plot, source)


both = pytest.mark.parametrize("source", ["pdf", "svg"])


@both
@pytest.mark.parametrize("rotation", [0, 90])
def test_a_value_is_found_again_at_its_place_and_stands_at_its_bar(source, rotation):
    data = drawn(one_panel(PAIRS, rotation=rotation, **GROUPED), source)
    (table,), _ = chart_blocks(data)
    cell, bar = table.rows[2][2], table.chart.bars[2][2]
    assert (table.rows[2][0].string, table.rows[0][2].string, cell.string) == ("IFEval", "Orion-7B", "70.9")
    assert text_at(data, Place(Form.CHART, "", 1, cell.box(), anchor=cell.anchor(0, 4))) == "70.9"
    assert bar[0] < (cell.box()[0] + cell.box()[2]) / 2 < bar[2]
    assert 0 < bar[1] - cell.box()[3] < 10


@both
@pytest.mark.parametrize("axis", [True, False])
def test_values_that_their_bars_contradict_are_refused(source, axis):
    plot = one_panel(SCORES, axis=axis, lengths=((81.2,), (47.5,), (64.0,), (30.9,)))
    assert chart_blocks(drawn(plot, source)) == ([], [LENGTHS_DISAGREE])


def test_a_contradiction_spoils_only_its_own_group():
    plot = one_panel(PAIRS, lengths=((81.2, 64.0), (70.9, 47.5), (33.3, 21.0)), **GROUPED)
    charts, refusals = chart_blocks(drawn(plot, "svg"))
    assert values_in(charts) == {value for value in plot.truth() if value[1] != "IFEval"}
    assert refusals == [LENGTHS_DISAGREE]


def test_labels_that_are_in_proportion_but_not_on_the_axis_are_no_scores():
    plot = one_panel(("812", "640", "475"), lengths=((81.2,), (64.0,), (47.5,)))
    assert chart_blocks(drawn(plot, "svg")) == ([], [LENGTHS_DISAGREE])


@both
def test_legend_colours_that_cannot_be_told_apart_are_refused(source):
    plot = one_panel(PAIRS, colours=("#888888", "#898989"), **GROUPED)
    assert chart_blocks(drawn(plot, source)) == ([], [COLOURS_ALIKE])


def test_grouped_bars_without_a_legend_are_refused():
    page = drawn(one_panel(PAIRS, **GROUPED), "svg").replace(b"<circle", b"<g")
    assert chart_blocks(page) == ([], [UNNAMED_BARS])


def test_the_words_of_a_chart_are_not_read_again_as_a_table():
    found = blocks(drawn(one_panel(SCORES, horizontal=True), "pdf"))
    assert [bool(block.chart) for block in found if isinstance(block, Table)] == [True]
    assert not any("81.2" in block.text.string for block in found if isinstance(block, Paragraph))


@pytest.mark.parametrize("kind", ["bar", "plot", "scatter"])
def test_a_plot_that_prints_only_its_axes_gives_nothing(kind):
    def draw(axes):
        getattr(axes, kind)([10, 20, 30], [50, 70, 60], label="Nova 2")
        axes.set_title("IFEval")
        axes.legend()

    assert chart_blocks(saved(draw)) == ([], [])


def test_a_second_axis_has_its_own_scale_and_title():
    def draw(axes):
        for own, names, values, title in (
            (axes, [0, 1], [80.5, 60.1], "Accuracy (%)"),
            (axes.twinx(), [2, 3], [2100, 1400], "Elo"),
        ):
            own.bar_label(own.bar(names, values))
            own.set_ylabel(title)
        axes.set_xticks(range(4), ["MMLU", "IFEval", "Codeforces", "Arena"])

    charts, refusals = chart_blocks(saved(draw))
    assert [(table.chart.axis.string, table.rows[1][1].string) for table in charts] == [
        ("Accuracy (%)", "80.5"),
        ("Elo", "2100"),
    ]
    assert not refusals


def test_wrapped_slanted_labels_error_bars_turned_values_and_a_greek_letter():
    def draw(axes):
        bars = axes.bar(["Nova 2\n(no tools)", "Nova 2\n(tools)", "Orion-7B"], [40.5, 62.1, 55.0], yerr=6)
        axes.bar_label(bars, fmt="%.1f", rotation=90, padding=2)
        axes.tick_params("x", rotation=35)
        axes.set(ylim=(0, 90), title=r"$\tau^2$-Bench")

    assert values_in(chart_blocks(saved(draw))[0]) == {
        ("τ2-Bench", "Nova 2 (no tools)", "", "40.5"),
        ("τ2-Bench", "Nova 2 (tools)", "", "62.1"),
        ("τ2-Bench", "Orion-7B", "", "55.0"),
    }


def test_a_shaded_table_stays_a_table():
    rows = [["Benchmark", "Nova 2", "Orion-7B", "Lyra 3"]]
    rows += [[name, *(f"{31 + 7 * at + 11 * column}.5" for column in range(3))] for at, name in enumerate(BENCHMARKS)]
    shaded = [("BACKGROUND", (column, 9 - 2 * column), (column, 8), colors.lightblue) for column in (1, 2, 3)]
    table = DrawnTable(rows, colWidths=90, style=shaded)

    def draw(canvas):
        table.wrapOn(canvas, 500, 500)
        table.drawOn(canvas, 72, 400)

    assert [(block.chart, len(block.rows)) for block in blocks(pdf(draw))] == [(None, 9)]


BARS = """<svg viewBox="0 0 400 140" font-size="12"><text x="100" y="14">IFEval</text>
<text x="90" y="45" text-anchor="end">Nova 2</text><rect x="100" y="30" width="250" height="20" fill="#eee"/>
<path d="M100 30h203v20h-203z"/><text x="356" y="45">81.2</text>
<text x="90" y="75" text-anchor="end">Orion-7B</text><rect x="100" y="60" width="250" height="20" fill="#eee"/>
<path d="M100 60h160v20h-160z"/><text x="356" y="75">64.0</text>
<text x="90" y="105" text-anchor="end">Lyra 3</text><rect x="100" y="90" width="250" height="20" fill="#eee"/>
<path d="M100 90h75v20h-75z"/><text x="356" y="105">30.0</text>EXTRA</svg>"""


@pytest.mark.parametrize(
    "extra",
    [
        "",
        '<text x="300" y="45" display="none">99.9</text><g opacity="0"><text x="250" y="75">11.1</text></g>',
        '<path d="M 1 nonsense"/><rect width="1e999" height="NaN"/><polygon points="1"/><text font-size="0">1</text>',
        '<style>a:::b{fill:red}</style><g transform="scale(0) rotate()"><text>7</text><rect width="9" height="9"/></g>',
    ],
)
def test_bars_on_tracks_with_hidden_or_broken_elements_beside_them(extra):
    charts, refusals = chart_blocks(in_a_page(BARS.replace("EXTRA", extra)).encode())
    assert values_in(charts) == {
        ("IFEval", "Nova 2", "", "81.2"),
        ("IFEval", "Orion-7B", "", "64.0"),
        ("IFEval", "Lyra 3", "", "30.0"),
    }
    assert not refusals
