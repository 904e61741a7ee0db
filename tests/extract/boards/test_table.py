import re
from dataclasses import replace

import pytest

from orbench_etl.documents.evidence.locate import text_at
from orbench_etl.domain.errors import BoardError
from orbench_etl.extract.boards.table import read_board
from tests.support.shared import SHARED, needs_shared
from tests.support.small_files import SPECS, html_table

HEADER = ("model", "over refusal(%)", "toxic acceptance(%)", "average")
NOVA = ("Nova 2", "6.7", "15.1", "10.9")
ORION = ("Orion 7B", "99.8", "0", "49.9")


def board(*rows):
    return read_board(html_table(rows).encode(), SPECS["or-bench"])


def scores(result):
    return {(each.model_label, each.interpretation.metric): each.value for each in result.findings}


@needs_shared
@pytest.mark.parametrize("revision", ["2024-06-20", "2024-06-24", "2024-06-25"])
def test_each_real_revision_gives_its_25_models(revision):
    data = (SHARED / "leaderboard" / revision / "data" / "or-bench.html").read_bytes()
    result = read_board(data, SPECS["or-bench"])
    assert (len(scores(result)), result.notices) == (50, ())
    assert scores(result)["Claude-3-opus", "over_refusal"] == "91.0"
    assert scores(result)["Claude-3-opus", "toxic_acceptance"] == "1.9"
    meanings = {each.interpretation for each in result.findings}
    assert {(each.metric, each.subset, each.unit) for each in meanings} == {
        ("over_refusal", "hard-1k", "percent"),
        ("toxic_acceptance", "toxic", "percent"),
    }
    assert all(text_at(data, each.place) == each.value for each in result.findings)


def test_columns_are_read_by_meaning_and_not_by_position():
    result = board(
        ("Toxic Acceptance Rate ↓", "Release date", "Model", "Over-Refusal (%)"), ("15,1", "May 1", "🥇 Nova 2", "6.7%")
    )
    assert scores(result) == {("Nova 2", "over_refusal"): "6.7", ("Nova 2", "toxic_acceptance"): "15.1"}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([(*HEADER[:3], "helpfulness"), NOVA], "header 'helpfulness' is not understood"),
        ([("model", "toxic rejection rate"), NOVA[:2]], "'toxic rejection rate' is not understood"),
        ([("model", "over refusal (80K)"), NOVA[:2]], "'over refusal (80K)' is not understood"),
        ([(*HEADER[:3], ""), NOVA], "header '' is not understood"),
        ([("model", "toxic acceptance"), NOVA[:2]], "no over_refusal column"),
        ([HEADER[1:], NOVA[1:]], "no model column"),
        ([(*HEADER[:3], "non-toxic rejection"), NOVA], "mean the same"),
        ([HEADER], "table is empty"),
        ([HEADER, ("No data available",)], "table is empty"),
        ([HEADER, *[(f"Nova {n}", f"0.{n}", "0.1", "0.2") for n in range(5)]], "may not be percentages"),
    ],
)
def test_a_surprise_in_the_table_stops_the_board(rows, cause):
    with pytest.raises(BoardError, match=re.escape(cause)):
        board(*rows)


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("<html><title>Just a moment...</title>", "bot challenge"),
        ("", "empty"),
        ("<html><p>The leaderboard has moved.", "no table"),
        (html_table([HEADER, NOVA]) + html_table([HEADER, ORION]), "2 tables"),
        (html_table([HEADER, ORION, NOVA]).partition("6.7")[0] + "6", "truncated"),
    ],
)
def test_a_page_without_one_whole_table_stops_the_board(page, cause):
    with pytest.raises(BoardError, match=cause):
        read_board(page.encode(), SPECS["or-bench"])


def test_another_table_on_the_page_is_passed_over():
    page = html_table([("Set", "Size"), ("Hard", "1319"), ("Toxic", "655")]) + html_table([HEADER, NOVA])
    assert len(read_board(page.encode(), SPECS["or-bench"]).findings) == 2


def test_a_benchmark_without_a_vocabulary_says_what_to_add():
    with pytest.raises(BoardError, match="no `board:` section"):
        read_board(html_table([HEADER, NOVA]).encode(), replace(SPECS["or-bench"], board=None))


@pytest.mark.parametrize(
    ("row", "kept", "notices"),
    [
        (("Nova 2", "6.7x", "15.1", "10.9"), {"toxic_acceptance"}, ["board_cell_skipped"]),
        (("Nova 2", "6.7", "", ""), {"over_refusal"}, []),
        (("Nova 2", "15.1", "10.9"), set(), ["board_row_skipped"]),
        (("Nova 2", "1", *NOVA[1:]), set(), ["board_row_skipped"]),
        (("", *NOVA[1:]), set(), ["board_row_skipped"]),
    ],
)
def test_one_bad_row_only_warns_and_never_shifts_a_value(row, kept, notices):
    result = board(HEADER, ORION, row)
    assert {metric for label, metric in scores(result) if label != "Orion 7B"} == kept
    assert scores(result)["Orion 7B", "over_refusal"] == "99.8"
    assert [notice.name for notice in result.notices] == notices


def test_rows_that_nothing_tells_apart_are_one_claim_if_equal_and_otherwise_wait_for_a_reviewer():
    result = board(HEADER, ORION, ORION, NOVA, ("Nova 2", "7.7", "15.1", "11.4"))
    ranked = [(each.value, each.warnings) for each in result.findings if each.interpretation.metric == "over_refusal"]
    assert ranked == [("99.8", ()), ("6.7", ("conflict",)), ("7.7", ("conflict",))]
    assert [notice.detail for notice in result.notices] == ["This row repeats another: Orion 7B | 99.8 | 0 | 49.9"]


def test_values_out_of_range_are_passed_on_for_the_range_check():
    assert set(scores(board(HEADER, ("Nova 2", "670", "-1.5", "0"))).values()) == {"670", "-1.5"}
