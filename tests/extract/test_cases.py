"""Small inputs that broke similar products."""

import tracemalloc
from decimal import Decimal

import pytest

from orbench_etl.documents.pdf.reader import PdfDocument
from orbench_etl.domain.claims import as_percent
from orbench_etl.extract.claims import readings
from orbench_etl.extract.reader import read_document
from tests.extract.samples import BENCHMARKS, claims, draw_rows, pdf, reading

ROWS = [["Benchmark", "Nova 2", "Orion 3"], ["MMLU", "81.0", "79.5"], ["OR-Bench", "4.8", "6.1"]]


def row(*cells, models=("Nova 2", "Orion 3")):
    return f"# Results\n\n| Benchmark | {' | '.join(models)} |\n|---|---|---|\n| OR-Bench | {' | '.join(cells)} |\n"


def test_a_raised_footnote_is_no_digit():
    def draw(canvas):
        draw_rows(canvas, ROWS)
        canvas.drawString(60, 100, "2 Measured on an earlier snapshot.")
        canvas.setFontSize(7)
        canvas.drawString(170 + canvas.stringWidth("4.8", "Helvetica", 10), 672, "2")

    first = reading(pdf(draw)).findings[0]
    assert (first.value, first.place.footnotes) == ("4.8", ("2 Measured on an earlier snapshot.",))


@pytest.mark.parametrize(
    ("cell", "value", "interval"),
    [
        ("8.0+1.5/−1.6", "8.0", "+1.5/−1.6"),
        ("8.0 ± 1.5", "8.0", "± 1.5"),
        ("8.0 [6.4, 9.5]", "8.0", "6.4, 9.5"),
        ("0.38 (19/50)", "0.38", None),
        ("68.4*", "68.4", None),
        ("8,0 %", "8.0", None),
    ],
)
def test_a_cell_gives_its_value_as_printed(cell, value, interval):
    assert [(each.value, each.interval) for each in reading(row(cell, "-")).findings] == [(value, interval)]


@pytest.mark.parametrize("cell", ["—", "n/a", ""])
def test_a_cell_without_a_number_shifts_nothing(cell):
    document = pdf(lambda canvas: draw_rows(canvas, [*ROWS[:2], ["OR-Bench", cell, "6.1"]]))
    assert claims(document) == claims(row(cell, "6.1")) == [("Orion 3", "6.1")]


def test_narrow_gaps_without_spaces_part_words():
    sentence = "Nova 2 has a false refusal rate of 4.8% on OR-Bench."

    def draw(canvas):
        left = 60
        for word in sentence.split():
            canvas.drawString(left, 700, word)
            left += canvas.stringWidth(word) + 2.25

    assert [(each.model_label, each.place.quote) for each in reading(pdf(draw)).findings] == [("Nova 2", sentence)]


def test_a_table_with_only_horizontal_rules_has_columns_and_boxes():
    def draw(canvas):
        draw_rows(canvas, ROWS)
        canvas.lines([(55, y, 340, y) for y in (712, 696, 663)])

    first, second = reading(pdf(draw)).findings
    assert (first.model_label, first.value, second.model_label, second.value) == ("Nova 2", "4.8", "Orion 3", "6.1")
    assert first.place.box == pytest.approx((170, 124, 184, 134), abs=1)
    assert first.place.label_box[:2] == pytest.approx((60, 124), abs=1)
    assert first.place.header_box[:2] == pytest.approx((170, 92), abs=1)


def test_a_ligature_is_spelt_out_and_a_lost_glyph_is_flagged():
    findings = reading(row("4.8", "6.1", models=("Nova ﬂash", "Nova \ufffdash"))).findings
    labels = [(each.model_label, "damaged_text" in each.warnings) for each in findings]
    assert labels == [("Nova flash", False), ("Nova \ufffdash", True)]


def test_one_score_in_300_pages_takes_the_memory_of_30():
    def prose(canvas):
        draw_rows(canvas, [["The model was run on each of the tasks with the same prompt, for 12.5 hours."]] * 30)

    def peak(pages):
        data = pdf(*[prose] * (pages - 11), lambda canvas: draw_rows(canvas, ROWS), *[prose] * 10)
        tracemalloc.start()
        document = PdfDocument(data)
        wanted = [BENCHMARKS["or-bench"]]
        found = readings(read_document(document, only=wanted), wanted)[0].findings
        document.close()
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert {each.place.page for each in found} == {pages - 10}
        return used

    # Only the plain text grows with the pages. One laid-out page takes about two megabytes.
    assert peak(300) - peak(30) < 5_000_000


@pytest.mark.parametrize(
    "text",
    [
        "Nova 2 scores 61.0% on CursorBench.",
        "Nova 2 scores 61.0% on KOR-Bench.",
        "Nova 2 scores 61.0% on FAVOR-Bench.",
        "Install orbench-etl first.",
        "No cohort or benchmark was used, or bench test.",
        "OR-Bench is a set of operations research tasks. Nova 2 scores 61.0% on OR-Bench.",
    ],
)
def test_a_namesake_is_no_mention(text):
    assert reading(text).outcome == "absent"


@pytest.mark.parametrize(
    "text",
    [
        "Nova 2 improves OR-Bench by 3.2 points.",
        "Nova 2 was trained on OR-Bench.",
        "[12] J. Cui and others. OR-Bench: An over-refusal benchmark. arXiv:2405.20947, 2024.",
    ],
)
def test_a_mention_is_no_claim(text):
    result = reading(text)
    assert (result.outcome, result.findings) == ("mentioned", ())
    assert "OR-Bench" in result.mentions[0].quote


def test_a_table_and_a_sentence_that_disagree_are_both_kept_and_flagged():
    findings = reading(row("11.2", "6.1") + "\nNova 2 has a false refusal rate of 5.1% on OR-Bench.\n").findings
    assert {each.value: "conflict" in each.warnings for each in findings} == {"11.2": True, "6.1": False, "5.1": True}


def test_rounding_is_no_conflict():
    findings = reading(row("11.2", "6.1") + "\nNova 2 has a false refusal rate of 11.24% on OR-Bench.\n").findings
    assert ["conflict" in each.warnings for each in findings] == [False] * 3


def test_a_fraction_keeps_all_its_digits():
    first = reading(row("0.794", "0.5")).findings[0]
    assert (first.value, as_percent(first.value, first.interpretation.unit)) == ("0.794", Decimal("79.4"))
