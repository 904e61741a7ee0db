import textwrap

import pytest

from orbench_etl.documents.model import Heading, Mark, Picture
from tests.support.small_files import (
    IFEVAL,
    ROWS,
    blocks,
    grid,
    html_table,
    layout_table,
    paragraphs,
    pipe_table,
    reading,
    tables,
)

FRONT = "---\nlicense: mit\ntitle: 'Nova 2'\nscore: 90.4\n---\n\n## Results\n\n"
LAYOUTS = {
    "plain": pipe_table(),
    "no outer pipes": "".join(line.strip("| ") + "\n" for line in pipe_table().splitlines()),
    "short rule": pipe_table().replace("| --- | --- | --- |", "|:-|-:|"),
    "no rule": pipe_table().replace("| --- | --- | --- |\n", ""),
    "rule between rows": pipe_table().replace("| GSM8K", "|---|---|---|\n| GSM8K"),
    "empty header": "| | | |\n|-|-|-|\n" + pipe_table().replace("| --- | --- | --- |\n", ""),
    "between sentences": f"See the table.\n{pipe_table()}That is all.",
    "quoted": textwrap.indent(pipe_table(), "> "),
    "in a list": "1. Scores\n\n" + textwrap.indent(pipe_table(), "   "),
    "indented": textwrap.indent(pipe_table(), "    "),
    "folded": f"<details>\n<summary>Scores</summary>\n\n{pipe_table()}\n</details>",
    "centred": f'<div align="center">\n{pipe_table()}</div>',
    "linked": pipe_table().replace("IFEval", "[IFEval](https://example.org/2311.07911)"),
    "html": html_table(),
    "html with blank lines": html_table().replace("<tr>", "\n\n    <tr>\n\n      "),
    "fenced": f"```\n{layout_table()}```",
    "fenced in a list": "- Scores\n" + textwrap.indent(f"```text\n{layout_table()}```", "  "),
    "unfenced": layout_table(),
}


@pytest.mark.parametrize("markup", LAYOUTS.values(), ids=LAYOUTS)
def test_a_table_is_read_however_it_is_written(markup):
    source = FRONT + markup
    assert grid(source) == ROWS
    found = reading(source).findings
    assert {(each.model_label, each.value) for each in found} == IFEVAL
    for each in found:
        start = source.rindex(each.value)
        assert each.place.anchor == f"text:{start}-{start + 4}"


def test_tables_without_a_blank_line_between_them_stay_apart():
    assert [len(table.rows) for table in tables(FRONT + pipe_table() + pipe_table())] == [4, 4]


@pytest.mark.parametrize(
    ("markup", "string", "marks"),
    [
        ("**68.4**", "68.4", []),
        ("**68.4**\\*", "68.4*", []),
        ("<u>68.4</u>", "68.4", []),
        ("68\\.4", "68.4", []),
        ("4.8[^2]", "4.8", [Mark(3, "2")]),
        ("4.8[^own-run]", "4.8", [Mark(3, "own-run")]),
        ("4.8^2^", "4.8", [Mark(3, "2")]),
        ("$4.8^{2}$", "4.8", [Mark(3, "2")]),
        ("$\\mathbf{8.0} \\pm 1.5$", "8.0 ±1.5", []),
        ("$5 or $6", "$5 or $6", []),
        ("~~91.0~~ 90.4", "90.4", []),
        ("a \\| b", "a | b", []),
        ("`pass@1`", "pass@1", []),
        ("Nova<br>Mini", "Nova\nMini", []),
    ],
)
def test_a_cell_holds_what_a_reader_sees(markup, string, marks):
    cell = tables(f"{FRONT}| A | B |\n|-|-|\n| C | {markup} |")[0].rows[1][1]
    assert (cell.string, list(cell.marks)) == (string, marks)


def test_front_matter_gives_only_the_title():
    assert [(type(each), each.text.string) for each in blocks(FRONT)] == [(Heading, "Nova 2"), (Heading, "Results")]


def test_each_footnote_is_a_paragraph_that_starts_with_its_mark():
    notes = blocks(FRONT + "[^1]: Self-reported.\n[^b]: Our own run.")[2:]
    assert [(each.text.string, each.text.marks) for each in notes] == [
        ("Self-reported.", (Mark(0, "1"),)),
        ("Our own run.", (Mark(0, "b"),)),
    ]


def test_a_number_in_a_wrapped_sentence_leads_to_its_own_digits():
    source = FRONT + "> - As [we said](https://example.org/90.4), Nova 2 scores\n>   **90.4%** on IFEval."
    (finding,) = reading(source).findings
    start = source.rindex("90.4")
    assert finding.place.anchor == f"text:{start}-{start + 4}"


def test_pictures_and_comments():
    source = FRONT + "![Scores](figures/main-1.png)\n\n<!--\n\n" + pipe_table() + "\n-->\n\nThe end."
    assert blocks(source)[2] == Picture("Scores main-1.png")
    assert (tables(source), paragraphs(source)) == ([], ["The end."])


@pytest.mark.parametrize("tag", ["<think>", "<script>", "<style>", "<textarea>", "<s>", "<title>", "<template>"])
def test_a_tag_that_is_only_talked_about_hides_nothing(tag):
    assert grid(f"{FRONT}Each reply starts with {tag} and then goes on.\n\n{pipe_table()}") == ROWS
