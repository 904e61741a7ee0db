"""Grids from PDF pages. In the expected rows `<` goes on with the cell to the left, and `^` with the one above."""

import pytest

from tests.support.small_files import pdf, sketch, tables

COLUMNS = (72, 220, 290, 360, 430)


def table_of(rows, rules=(), more=lambda canvas: None):
    """Each row is its height and its cells: the first is flush left, the others centred. A pair says where."""

    def draw(canvas):
        canvas.setFont("Helvetica", 10)
        for y, *cells in rows:
            for at, cell in enumerate(cells):
                x, text = cell if isinstance(cell, tuple) else (COLUMNS[at], cell)
                (canvas.drawCentredString if at else canvas.drawString)(x, y, text)
        for y, *ends in rules:
            left, right = ends or (66, 460)
            canvas.line(left, y, right, y)
        more(canvas)

    (table,) = tables(pdf(draw))
    return table


SCORES = [(660, "MMLU", "81.2", "77.5", "60.1", "55.0"), (646, "MATH", "50.3", "44.4", "30.9", "21.7")]


def test_a_group_covers_the_columns_over_its_short_rule():
    header = [(694, "", (290, "Ours")), (678, "Task", "Nova", "Vega", "Lyra", "Orion")]
    table = table_of([*header, *SCORES], [(706,), (690, 200, 380), (673,), (641,)])
    assert sketch(table)[:2] == ["Task|Ours|<|<|Orion", "^|Nova|Vega|Lyra|^"]
    assert (table.header_rows, table.ruled_above, table.doubtful) == (2, {2}, False)


def test_headers_of_different_heights_that_are_centred_beside_each_other():
    header = [(700, "", "", "Claude"), (694, "", "Gemini"), (688, "Task", "", "Opus", "Nova", "Vega")]
    header += [(682, "", "3.0 Pro"), (676, "", "", "4.5")]
    assert sketch(table_of([*header, *SCORES], [(671,)]))[0] == "Task|Gemini 3.0 Pro|Claude Opus 4.5|Nova|Vega"


def test_a_phrase_under_the_names_of_several_columns_stays_whole():
    header = [
        (690, "Task", "Nova-3B", "Vega-8B", "Lyra-9B", "Orion-7B"),
        (678, "", "", (360, "With much larger training compute")),
    ]
    rows = sketch(table_of([*header, *SCORES], [(673,)]))
    assert rows[:2] == ["Task|Nova-3B|Vega-8B|Lyra-9B|Orion-7B", "^|^|With much larger training compute|<|<"]


def test_rows_under_a_band_stay_apart():
    rows = [(690, "Task", "A", "B", "C", "D"), (674, "Reasoning"), *SCORES, (632, "", (290, "Long Context"))]
    table = table_of([*rows, (618, "RULER", "1.5", "2.5", "3.5", "4.5")], [(685,), (670,), (642,), (628,)])
    assert [row.split("|")[:2] for row in sketch(table)[1:]] == [
        ["Reasoning", "<"],
        ["MMLU", "81.2"],
        ["MATH", "50.3"],
        ["Long Context", "<"],
        ["RULER", "1.5"],
    ]


def test_a_group_label_of_two_lines_covers_its_ruled_rows():
    labels = ["Math", "", "", "Instruction", "Following", "", "Code", "", ""]
    rows = [(660 - 14 * at, label, f"Test-{at}", "1.5", "2.5") for at, label in enumerate(labels)]
    table = table_of([(678, "Area", "Task", "Nova", "Vega"), *rows], [(672,), (628,), (586,)])
    assert [row.split("|")[0] for row in sketch(table)[1::3]] == ["Math", "Instruction Following", "Code"]


def test_a_number_that_is_centred_between_two_columns_stands_for_both():
    rows = [(690, "Task", "A", "B", "C", "D"), (674, "Elo", (255, "1861"), (360, "1593"), (430, "1500")), *SCORES]
    rows += [(632 - 14 * at, f"Test-{at}", "1.5", "2.5", "3.5", "4.5") for at in range(3)]
    assert sketch(table_of(rows))[1] == "Elo|1861|<|1593|1500"


@pytest.mark.parametrize("angle", [45, 60, 90])
def test_turned_headers(angle):
    def headers(canvas):
        for x, name in zip(COLUMNS[1:], ("Nova 2", "Vega 3 Mini", "Lyra", "Orion 7B"), strict=True):
            canvas.saveState()
            canvas.translate(x, 676)
            canvas.rotate(angle)
            canvas.drawString(0, 0, name)
            canvas.restoreState()

    assert sketch(table_of([(676, "Task"), *SCORES], more=headers))[0] == "Task|Nova 2|Vega 3 Mini|Lyra|Orion 7B"


def test_a_long_table_whose_labels_begin_like_a_corner():
    rows = [(700 - 14 * at, f"Task {letter}a", "1.5", "2.5") for at, letter in enumerate("ABCDEFGHIJKLMNOPQRSTU")]
    table = table_of([(716, "Benchmark", "Nova", "Vega"), *rows])
    assert (table.header_rows, len(table.rows)) == (1, 22)


def test_indent_weight_and_box():
    def bold_row(canvas):
        canvas.setFont("Helvetica-Bold", 10)
        for x, text in ((82, "+ SFT"), (210, "88.8"), (280, "79.9")):
            canvas.drawString(x, 632, text)

    table = table_of([(678, "Task", "A", "B", "C", "D"), *SCORES], more=bold_row)
    assert [(row[0].indent, row[1].bold) for row in table.rows[2:]] == [(0, False), (1, True)]
    assert table.box == pytest.approx((72, 106, 440, 162), abs=1)


def test_names_beside_their_sizes_are_not_the_lines_of_one_label():
    rows = [(700, "Model", "Size", "MMLU"), (680, "Harbor", "175B", "43.9"), (668, "Quay", "70B", "67.5")]
    for top, name in ((648, "Vega"), (616, "Lyra")):
        rows += [(top, "", "8B", "25.4"), (top - 6, name), (top - 12, "", "62B", "53.7")]
    table = table_of(rows, [(712,), (694,), (661,), (629,), (597,)])
    assert [row.split("|")[0] for row in sketch(table)] == ["Model", "Harbor", "Quay", "Vega", "^", "Lyra", "^"]


def test_a_description_under_a_name_in_bold_is_part_of_its_label():
    def names(canvas):
        canvas.setFont("Helvetica-Bold", 10)
        canvas.drawString(72, 680, "MMLU")
        canvas.drawString(72, 648, "GPQA")

    rows = [(700, "", "", "Nova"), (680, "", "0-shot", "43.9"), (668, "General reasoning", "5-shot", "67.5")]
    rows += [(648, "", "0-shot", "25.4"), (636, "Graduate level questions", "5-shot", "53.7")]
    table = table_of(rows, [(712,), (694,), (661,), (629,)], names)
    assert [row[0].string.split("\n")[0] for row in table.rows[1:]] == ["MMLU", "MMLU", "GPQA", "GPQA"]
