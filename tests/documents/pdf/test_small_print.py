"""Small, raised and lowered print in a table's cells."""

import pytest

from orbench_etl.extract.reader import read_content
from tests.support.small_files import pdf


def read(label, value):
    """Each is pieces of text that touch, with their sizes and rises."""

    def draw(canvas):
        rows = [([("Benchmark", 10, 0)], [("Nova 2", 10, 0)]), (label, value), ([("PIQA", 10, 0)], [("61.5", 10, 0)])]
        for at, row in enumerate(rows):
            for x, pieces in zip((72, 260), row, strict=True):
                text = canvas.beginText(x, 700 - 18 * at)
                for string, size, rise in pieces:
                    text.setFont("Times-Roman", size)
                    text.setRise(rise)
                    text.textOut(string)
                text.setRise(0)
                canvas.drawText(text)

    result = read_content(pdf(draw)).exhibits[0].results[0]
    return result.benchmark_label, result.setting, result.value


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ([("MMLU", 10, 0), ("PRO", 7, -1.5)], ("MMLU PRO", None)),
        ([("MMMU", 10, 0), ("val", 7, -1.5)], ("MMMU", "val")),
        ([("PopQA", 10, 0), ("10-shot", 7, 0)], ("PopQA", "10-shot")),
        ([("VQA", 10, 0), ("v2", 7, 3.6)], ("VQA v2", None)),
        ([("ANLI [NWD", 10, 0), ("+", 10, 3), ("20]", 10, 0)], ("ANLI", None)),
    ],
    ids=["an edition", "a split", "shots", "a raised version", "a citation"],
)
def test_small_print_after_a_name(label, expected):
    assert read(label, [("45.1", 10, 0)]) == (*expected, "45.1")


def test_a_lowered_deviation_without_a_sign_stays_with_its_score():
    assert read([("MMLU", 10, 0)], [("45.1", 10, 0), ("1.2", 7, -1.5)]) == ("MMLU", None, "45.1")
