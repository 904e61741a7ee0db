import pytest

from orbench_etl.documents.model import Heading, Mark, Picture
from tests.support.small_files import (
    IFEVAL,
    ROWS,
    blocks,
    claims,
    grid,
    html_table,
    layout_table,
    paragraphs,
    reading,
    tables,
)


def cell(markup):
    return tables(f"<table><tr><th>A<th>B<tr><td>C<td>{markup}</td></table>")[0].rows[1][1]


def test_spans_fill_a_full_grid():
    page = """<table><thead>
        <tr><th rowspan=2>Model<th colspan=2>OR-Bench
        <tr><th>Hard<th>Toxic
        <tbody><tr><th colspan=100>Open models
        <tr><td rowspan=0>Nova<td>1.5<td rowspan="2px">2.5
        <tr><td>3.5
        <tbody><tr><td>Orion<td>4.5</table>"""
    assert grid(page) == (
        ("Model", "OR-Bench", "OR-Bench"),
        ("Model", "Hard", "Toxic"),
        ("Open models",) * 3,
        ("Nova", "1.5", "2.5"),
        ("Nova", "3.5", "2.5"),
        ("Orion", "4.5", ""),
    )
    (table,) = tables(page)
    assert table.header_rows == 2
    assert table.rows[0][1] is table.rows[0][2]


def rows_of(row_markup, cell_markup):
    return "".join(row_markup.format("".join(map(cell_markup.format, row))) for row in ROWS)


def cells_of(cell_markup):
    return rows_of("{}", cell_markup)


LAYOUTS = {
    "no header cells": f"<table>{rows_of('<tr>{}</tr>', '<td><p>{}</p></td>')}</table>",
    "only header cells": f"<table>{rows_of('<tr>{}</tr>', '<th>{}</th>')}</table>",
    "no end tags": f"<table>{rows_of('<tr>{}', '<td>{}')}</table>",
    "unclosed bold": f"<table>{rows_of('<tr>{}', '<td><b>{}')}</table>",
    "header without a row": html_table().replace("<thead><tr>", "<thead>").replace("</tr></thead>", "</thead>"),
    "header in its own table": html_table().replace("</thead>", "</thead></table><table>"),
    "inside a layout table": f"<table><tr><td>Menu<td>{html_table()}</table>",
    "hidden column": html_table().replace("<tr>", '<tr><td style="display: none">7.7</td>'),
    "closed tab": f"<div role=tabpanel hidden>{html_table()}</div>",
    "streamed": f'<div hidden id="S:1">{html_table()}</div>',
    "after the end": f"<p>Results</p></body></html>{html_table()}",
    "aria": f"<div role=table>{rows_of('<div role=row>{}</div>', '<span role=cell>{}</span>')}</div>",
    "css grid": f'<div style="grid-template-columns: 2fr repeat(2, minmax(0, 1fr))">{cells_of("<div>{}</div>")}</div>',
    "utility classes": f'<div class="grid md:grid-cols-3">{cells_of("<div>{}</div>")}</div>',
    "rows of div": f"<div>{rows_of('<div>{}</div>', '<div>{}</div>')}</div>",
    "groups of rows": "<div><div>{}</div>{}</div>".format(
        "".join(map("<div>{}</div>".format, ROWS[0])),
        "".join(f"<section><div>{''.join(map('<div>{}</div>'.format, row))}</div></section>" for row in ROWS[1:]),
    ),
    "preformatted": f"<pre>{layout_table().replace('90.4', '<b>90.4</b>')}</pre>",
}


@pytest.mark.parametrize("markup", LAYOUTS.values(), ids=LAYOUTS)
def test_a_table_is_read_however_it_is_marked_up(markup):
    page = f"<html><body>{markup}"
    assert grid(page) == ROWS
    found = reading(page).findings
    assert {(each.model_label, each.value) for each in found} == IFEVAL
    for each in found:
        start = page.index(each.value)
        assert each.place.anchor == f"text:{start}-{start + 4}"


def test_columns_that_only_a_style_sheet_makes_are_doubtful():
    assert tables("<html>" + LAYOUTS["rows of div"])[0].doubtful
    assert not tables("<html>" + LAYOUTS["aria"])[0].doubtful


def test_a_bar_chart_made_of_elements_is_a_doubtful_table():
    bars = "".join(f"<div><b>{name}</b><div><i></i><span>{score}%</span></div></div>" for name, score in sorted(IFEVAL))
    page = f"<html><h3>IFEval</h3><div>{bars}</div>"
    assert grid(page) == (("Nova 2", "90.4%"), ("Orion 7B", "85.1%"))
    assert tables(page)[0].doubtful


def test_tiles_may_give_the_score_before_its_name():
    tiles = "".join(f"<div><h3>{score}</h3><p>{name}</p></div>" for name, score, _ in ROWS[1:])
    assert grid(f"<html><div>{tiles}</div>") == tuple(row[:2] for row in ROWS[1:])


def test_cards_side_by_side_are_no_table():
    cards = "".join(f"<div><h3>{name}</h3><p>Good at {name}</p><a>More</a></div>" for name, _, _ in ROWS[1:])
    assert tables(f"<html><div>{cards}</div>") == []


def test_rows_that_are_stacked_with_line_breaks_are_parted():
    page = html_table([ROWS[0], ["<br>".join(cells) for cells in zip(*ROWS[1:], strict=True)]])
    assert grid(page) == ROWS
    assert reading(page).findings[0].place.anchor.startswith(f"text:{page.index('90.4')}-")


def test_a_change_under_a_score_is_no_row_of_its_own():
    assert len(grid(html_table([("Model", "IFEval"), ("Nova 2<br>Mini", "90.4<br>+2.3")]))) == 2


@pytest.mark.parametrize(
    ("markup", "string", "marks"),
    [
        ("4.8<sup>2</sup>", "4.8", [Mark(3, "2")]),
        ("4.8<sup><a href='#n'>[12]</a></sup>", "4.8", [Mark(3, "12")]),
        ("4.8<a href='#fn2'>2</a>", "4.8", [Mark(3, "2")]),
        ("4.8<span style='vertical-align: super'>†</span>", "4.8", [Mark(3, "†")]),
        ("<sup>*</sup>4.8", "4.8", [Mark(0, "*")]),
        ("4.8<span class=note>2</span>", "4.8 2", []),
        ("4.8<sub>0.3</sub>", "4.8 (0.3)", []),
        ("<span class=sr-only>Best: </span>4.8", "4.8", []),
        ("<svg></svg><span class=sr-only>Nova 2</span>", "Nova 2", []),
        ("8.0<sup>+1.5</sup><sub>−1.6</sub>", "8.0+1.5−1.6", []),
        ("<sup>75</sup>", "75", []),
        ("<sup>Nova 2 <br><sup>(thinking)</sup></sup>", "Nova 2\n(thinking)", []),
        ("τ<sup>2</sup>-Bench", "τ2-Bench", []),
        ("IFEval<span class=sub>strict</span>", "IFEval strict", []),
        ("<b>N</b>ova", "Nova", []),
        ("<del>91.0</del> 90.4", "90.4", []),
        ("<span hidden>0904</span>90.4<!-- was 91.0 -->", "90.4", []),
        ("<img src=a.svg alt='Nova 2'>", "Nova 2", []),
        ("<img src=a.svg alt='Orion logo'> Nova", "Nova", []),
        ("<table><tr><td>Nova<tr><td>Mini</table>", "Nova\nMini", []),
        ("<math><semantics><mn>8.0</mn><annotation>8.0</annotation></semantics></math>", "8.0", []),
        ("&lt;b&gt;&nbsp;&#8211;", "<b> –", []),
    ],
)
def test_a_cell_holds_what_a_reader_sees(markup, string, marks):
    assert (cell(markup).string, list(cell(markup).marks)) == (string, marks)


def test_captions_are_tied_to_their_tables():
    own = html_table().replace("<table>", "<table><caption>Table 1: Own</caption>")
    page = f"<html>{own}<figure>{html_table()}<figcaption>Table 2: Figure's</figcaption></figure>"
    assert [table.caption.string for table in tables(page)] == ["Table 1: Own", "Table 2: Figure's"]
    assert paragraphs(page) == []


def test_notes_in_the_foot_follow_the_table():
    page = html_table().replace("<tbody>", "<tfoot><tr><td colspan=3>* Our own run.</tfoot><tbody>")
    assert (grid(page), paragraphs(page)) == (ROWS, ["* Our own run."])


def test_furniture_and_hidden_parts_are_not_read():
    page = f"""<html><title>Nova 2</title><style>.IFEval {{}}</style><nav>IFEval</nav>
        <h2>Safety<a hidden>#</a></h2><p>Nova 2 is <b>safe</b>.<br>It is fast.</p>
        <div style="display:none">{html_table()}</div><!-- {html_table()} --><template>IFEval</template>
        <script>show("<p>IFEval</p>")</script><footer>More on IFEval</footer>"""
    assert [(each.level, each.text.string) for each in blocks(page) if isinstance(each, Heading)] == [
        (0, "Nova 2"),
        (2, "Safety"),
    ]
    assert paragraphs(page) == ["Nova 2 is safe.", "It is fast."]
    assert reading(page).outcome == "absent"


def test_only_pictures_that_may_hold_results_are_kept():
    page = """<html><p>Nova</p><img src=logo.png><img src=a.png width=24><svg><path/></svg>
        <img src="/img/chart.png?w=900" alt="Scores by model">"""
    assert [each for each in blocks(page) if isinstance(each, Picture)] == [Picture("Scores by model chart.png")]


def test_a_paged_text_inside_pre_keeps_its_pages():
    page = f"<html><title>Nova</title><pre>A &lt;first&gt; page\n\fResults\n\n{layout_table()}\f</pre>"
    first = reading(page).findings[0]
    start = page.index(first.value)
    assert (first.place.page, first.place.anchor) == (2, f"text:{start}-{start + 4}")
    assert claims(page) == IFEVAL
