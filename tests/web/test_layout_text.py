from orbench_etl.documents.evidence.excerpt import Highlight, Segment
from orbench_etl.web.layout_text import text_blocks


def texts(*segments):
    return ["".join(part.text for part in block) for block in text_blocks(segments)]


def test_the_header_is_set_apart_and_the_columns_still_line_up():
    assert texts(
        Segment("   Results\n\n           "),
        Segment("Nova", Highlight.COLUMN_HEADER),
        Segment("   Rival\n\n   MMLU    1.0    2.0\n\n   "),
        Segment("IFEval", Highlight.ROW_LABEL),
        Segment("  "),
        Segment("3.0", Highlight.VALUE),
        Segment("    4.0"),
    ) == ["Results\n", "        Nova   Rival\n", "MMLU    1.0    2.0\nIFEval  3.0    4.0\n"]


def test_lines_without_a_header_stay_together():
    assert texts(Segment("a,b\nNova,"), Segment("3.0", Highlight.VALUE)) == ["", "", "a,b\nNova,3.0\n"]
