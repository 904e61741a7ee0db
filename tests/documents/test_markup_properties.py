"""Random tables in HTML and Markdown are read back, and no bytes crash a reader."""

import html
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from orbench_etl.documents.evidence.locate import excerpt, text_at
from tests.support.small_files import draw_table, html_table, layout_table, pdf, pipe_table, reading, tables

MODELS = ["Nova 2", "Nova 2.5 Mini", "Orion-7B", "Vega 3 Pro", "Lyra-70B-Instruct", "Atlas R1"]
OTHERS = ["MMLU", "GSM8K", "HumanEval", "MATH-500", "IFBench"]
GAPS = ["—", "-", "n/a", ""]
HTML_STYLES = [
    "{}",
    "<b>{}</b>",
    "<span class='c1'>{}</span>",
    "\n  <p>{}</p>\n",
    "<sup>{}</sup>",
    "<a href='/4.2'>{}</a>",
]
MARKDOWN_STYLES = ["{}", "**{}**", "*{}*", "<u>{}</u>", "`{}`", "[{}](https://example.org/4.2)"]
scores = st.integers(101, 999).map(lambda tenths: f"{tenths / 10:.1f}")


@st.composite
def results(draw):
    """Rows of printed cells, and the IFEval claims that they make."""
    models = draw(st.lists(st.sampled_from(MODELS), min_size=2, max_size=5, unique=True))
    names = draw(st.permutations(["IFEval", *draw(st.lists(st.sampled_from(OTHERS), min_size=1, unique=True))]))
    form = draw(st.sampled_from(["{}", "{}%", "{} ± 0.4", "{}<sup>2</sup>", "{}†"]))
    rows, expected = [["Benchmark", *models]], set()
    for name in names:
        values = [draw(scores), *(draw(st.one_of(scores, scores, st.sampled_from(GAPS))) for _ in models[1:])]
        rows.append([name, *(value if value in GAPS else form.format(value) for value in values)])
        if name == "IFEval":
            expected = {pair for pair in zip(models, values, strict=True) if pair[1] not in GAPS}
    if draw(st.booleans()):
        rows = [list(column) for column in zip(*rows, strict=True)]
        rows[0][0] = "Model"
    return rows, expected


@st.composite
def as_html(draw, rows):
    style, header = draw(st.sampled_from(HTML_STYLES)), draw(st.sampled_from(["th", "td"]))
    closed, grouped = draw(st.booleans()), draw(st.booleans())
    lines = []
    for index, row in enumerate(rows):
        tag = "td" if index else header
        lines.append("".join(f"<{tag}>{style.format(cell)}" + f"</{tag}>" * closed for cell in row))
    if grouped:
        lines[0] = f"<{header}></{header}>{lines[0]}"
        lines[1] = f"<td rowspan={len(rows) - 1}>General</td>{lines[1]}"
    if draw(st.booleans()):
        lines.insert(1, f"<td colspan={len(rows[0]) + grouped}><i>Main results</i></td>")
    return "<table>\n" + "".join(f"<tr>{line}" + "</tr>\n" * closed for line in lines) + "</table>\n"


@st.composite
def as_pipes(draw, rows):
    style = draw(st.sampled_from(MARKDOWN_STYLES[:4] if "<" in str(rows) else MARKDOWN_STYLES))
    cells = [[style.format(cell) if cell not in GAPS else cell for cell in row] for row in rows]
    cells.insert(1, [draw(st.sampled_from(["---", ":-:", "-----:"]))] * len(rows[0]))
    pad = draw(st.sampled_from(["", " ", "    "]))
    return "".join("|" + "|".join(pad + cell + pad for cell in row) + "|\n" for row in cells)


@settings(max_examples=120)
@given(results(), st.data())
def test_random_tables_are_read_back_with_their_evidence(result, data):
    rows, expected = result
    page = as_html(rows).map("<html><h2>Results &amp; more</h2>".__add__)
    card = st.one_of(as_html(rows), as_pipes(rows)).map("## Results\n\n".__add__)
    source = data.draw(st.one_of(page, card)).encode()
    findings = reading(source).findings
    assert {(finding.model_label, finding.value) for finding in findings} == expected
    for finding in findings:
        assert text_at(source, finding.place) == finding.value
        marked = [cell.text for row in excerpt(source, finding.place).rows for cell in row if cell.role]
        assert {finding.model_label, "IFEval"} <= set(marked)


@settings(max_examples=60)
@given(st.lists(st.text("ab <>&\"'12.,|*é", min_size=1).filter(str.strip), min_size=4, max_size=4))
def test_any_words_survive_html_and_each_number_leads_to_itself(words):
    source = "<html>" + html_table([list(map(html.escape, words[:2])), list(map(html.escape, words[2:]))])
    cells = [cell for row in tables(source)[0].rows for cell in row]
    assert [cell.string for cell in cells] == [" ".join(each.split()) for each in words]
    for cell in cells:
        for digits in re.finditer(r"\d+", cell.string):
            start, end = map(int, re.findall(r"\d+", cell.anchor(*digits.span())))
            assert source[start:end] == digits[0]


SAMPLES = [
    f"<html><h1>Nova</h1>{html_table()}<pre>{layout_table()}</pre>".encode(),
    f"---\na: b\n---\n## Nova\n\n{pipe_table()}\n```\n{layout_table()}```\n{html_table()}".encode(),
    layout_table().encode(),
    pdf(draw_table, pageCompression=0, invariant=True),
]
PIECES = [
    *("<td rowspan=0>", "</table>", "<table>", "<tr>", "<sup>", "<pre>", "<div>", "<!--", "&#0;"),
    *("|", "\n", "\f", "\0", "```", "$^", "[^1]", ">", "\ufdd01\ufdd1", "²", "٣"),
]
splices = st.tuples(
    st.floats(0, 1), st.integers(0, 40), st.binary(max_size=6) | st.sampled_from(PIECES).map(str.encode)
)


def assert_accounted_for(data):
    result = reading(data)
    assert bool(result.cause) == (result.outcome == "unreadable")
    assert bool(result.findings) == (result.outcome == "claims")


@settings(max_examples=250)
@given(st.sampled_from(SAMPLES), st.lists(splices, min_size=1, max_size=6))
def test_no_damage_crashes_a_reader(data, edits):
    for share, removed, added in edits:
        at = int(share * len(data))
        data = data[:at] + added + data[at + removed :]
    assert_accounted_for(data)


@given(st.sampled_from([b"", b"%PDF-1.4\n", b"<html>", b"# A\n\n", b"\xff\xfe"]), st.binary())
def test_no_bytes_crash_a_reader(start, rest):
    assert_accounted_for(start + rest)
