"""Only what a reader of the page sees is read, and no cell moves because another is hidden."""

import pytest

from orbench_etl.documents.evidence.locate import text_at
from orbench_etl.domain.claims import Form, Place
from tests.support.small_files import grid, paragraphs, tables

SHOWN = (("Model", "FRR", "MMLU"), ("Nova 2", "4.8", "81.0"))


def page(sheet="", cell="4.8", row="", head=""):
    return (
        f"<html><head>{head}<style>{sheet}</style></head><body><table id=scores><tr><th>Model<th>FRR<th>MMLU"
        f"<tr><td>Nova 2<td>{cell}<td>81.0</tr>{row}</table></body></html>"
    )


@pytest.mark.parametrize(
    "sheet",
    [
        ".old{display:none}",
        "/* {} */ a, #scores tr.old { color: red; DISPLAY : None !important }",
        "tr:last-child{visibility:collapse}",
        "[data-draft]{opacity:0}",
        ".old td{color:#FFF}",
        ".old{color:rgba(0,0,0,0)}",
        ".old>td{font-size:0}",
        ".old{text-decoration:line-through}",
        ".old{position:absolute;left:-9999px}",
        "@media screen and (min-width:40em){.old{display:none}}",
        "@layer base{#scores .old{display:none}} .old{display:table-row}",
    ],
)
def test_a_row_that_a_style_sheet_hides(sheet):
    assert grid(page(sheet, row="<tr class=old data-draft><td>Nova 3<td>2.1<td>88.8")) == SHOWN


@pytest.mark.parametrize(
    "sheet",
    [
        "@media print{tr{display:none}}",
        "@media (max-width:600px){td{display:none}}",
        "td{display:none} @media (min-width:768px){td{display:table-cell}}",
        "tr{display:none} #scores tr{display:table-row}",
        "tr:hover{display:none} td::after{display:none} td:unknown(1){display:none}",
        "table{visibility:hidden} tr{visibility:visible}",
        "body{background:#111;color:white}",
        "td{color:white;background:linear-gradient(red,blue)}",
        "table{opacity:0;transition:opacity 1s}",
        "@keyframes out{td{opacity:0}}",
    ],
)
def test_rules_that_leave_the_table_in_view(sheet):
    assert grid(page(sheet)) == SHOWN


def test_white_text_may_stand_on_a_ground_that_a_linked_sheet_paints():
    assert grid(page("td{color:white}", head='<link rel="stylesheet" href="dark.css">')) == SHOWN


@pytest.mark.parametrize(
    "old",
    [
        '<span style="text-decoration: red line-through">9.6</span>',
        '<font color="white">9.6</font>',
        '<i style="visibility:hidden">9.6</i>',
        '<b style="background:black;color:#050505">9.6</b>',
    ],
)
def test_an_old_value_in_a_cell(old):
    assert grid(page(cell=f"{old} 4.8")) == SHOWN


def test_an_invisible_cell_keeps_its_place():
    assert grid(page("td:nth-child(2){visibility:hidden}"))[1] == ("Nova 2", "", "81.0")


def test_a_closed_panel_is_read_and_a_hidden_note_is_not():
    source = (
        "<html><style>.box,.draft{display:none}.box.active{display:block}</style><body>"
        "<div class='box active'>First</div><div class=box>Second</div><div class=draft>Third</div></body></html>"
    )
    assert paragraphs(source) == ["First", "Second"]


@pytest.mark.parametrize(
    "cell",
    [
        r'<span class="ltx_ERROR">\cellcolor</span>teal!15 4.8',
        r'<span class="ltx_ERROR">\cellcolor</span>[HTML]E6F0FF<b>4.8</b>',
        r'<span class="ltx_ERROR">\cellcolor</span>lightgray4.8',
        r"\cellcolor[rgb]{0.9,0.9,1}\textbf{4.8}",
        r"\rowcolor{blue!10!white} 4.8",
        r"\cmidrule(lr){2-3} 4.8",
        r"\midrule 4.8",
    ],
)
def test_leaked_latex_is_dropped_and_the_number_keeps_its_anchor(cell):
    source = page(cell=cell)
    assert grid(source) == SHOWN
    anchor = tables(source)[0].rows[1][1].anchor(0, 3)
    assert text_at(source.encode(), Place(Form.TABLE, "", anchor=anchor)) == "4.8"


def test_a_colour_that_runs_into_the_number_gives_no_number():
    assert grid(page(cell=r"\cellcolor gray!154.8"))[1][1] == "gray!154.8"


@pytest.mark.parametrize(
    ("cell", "indent"),
    [
        ("<td class=sub>", 1.5),
        ("<td>&nbsp;&nbsp;&nbsp;&nbsp;", 1),
        ("<td><span style='margin-left:2em'>", 2),
        ("<td> ", 0),
    ],
)
def test_indents_are_counted_from_the_columns_edge(cell, indent):
    (table,) = tables(page("td{padding:4px 8px} td.sub{padding-left:32px}", row=f"<tr>{cell}+ SFT<td><b>2.1</b><td>8"))
    assert [row[0].indent for row in table.rows] == [0, 0, indent]
    assert [row[1].bold for row in table.rows] == [True, False, True]
