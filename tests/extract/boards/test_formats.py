"""Boards in CSV, JSON and YAML, read by a spec alone."""

import json
import re

import pytest

from orbench_etl.catalog.benchmarks import load_benchmark
from orbench_etl.documents.evidence.locate import text_at
from orbench_etl.domain.errors import BoardError, InputError
from orbench_etl.extract.boards.table import read_board

BOARD = "metrics: {score: [score, results.score]}, setting: agent, date: day, other_columns: ignore"
EXPECTED = [("Növa 2", "70.10", 'Kit, "v2"', "2026-03-25"), ("Növa 2", "8", None, "2026-01-02")]
CSV = 'model,note,agent,score,day\nNöva 2,"70.10\n😀","Kit, ""v2""",70.10,2026-03-25\nNöva 2,8,,8,2026-01-02\n'
JSON = r"""[{"note": ["70.10 😀", {}], "model": "N\u00f6va 2", "agent": "Kit, \"v2\"",
"score": 70.10, "day": "2026-03-25"},
{"model": "Növa 2", "agent": null, "note": "\"score\": 8", "score": "8", "day": "2026-01-02T10:00:00Z"}]"""
YAML = """# Runs 😀
- &first
  model: Növa 2
  agent: 'Kit, "v2"'
  results: {score: 70.10}
  day: 2026-03-25
- {<<: *first, agent: ~, results: {score: "8"}, day: 2026-01-02}
"""
FILES = {
    "csv": CSV.encode(),
    "csv from Excel": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "csv in utf-16": CSV.encode("utf-16"),
    "csv with semicolons, a title and local dates": (
        'sep=;\nRuns;;;\nModel;Agent;Score;Day\nNöva 2; "Kit, ""v2""";70,10;25.03.2026;\n;;;\nNöva 2;;8 %;02.01.2026;'
    ).encode("cp1252"),
    "tsv": 'model\tagent\tscore\tday\nNöva 2\tKit, "v2"\t70.10\t2026-03-25\nNöva 2\t\t8\t2026-01-02\n'.encode(),
    "json": JSON.encode(),
    "yaml": YAML.encode(),
}


@pytest.fixture
def read(tmp_path):
    def read(data, board=BOARD, metric="{id: score, better: higher}"):
        (tmp_path / "b.yaml").write_text(f"name: B\nmetrics: [{metric}]\nboard: {{{board}}}", encoding="utf-8")
        return read_board(data if isinstance(data, bytes) else data.encode(), load_benchmark(tmp_path / "b.yaml"))

    return read


def rows(reading):
    return [(each.model_label, each.value, each.interpretation.setting, each.place.dated) for each in reading.findings]


@pytest.mark.parametrize("form", FILES)
def test_each_form_gives_the_same_rows_with_anchors_that_lead_to_the_number(read, form):
    reading = read(FILES[form])
    assert (rows(reading), reading.notices) == (EXPECTED, ())
    assert [text_at(FILES[form], each.place).replace(",", ".") for each in reading.findings] == ["70.10", "8"]


def test_an_anchor_is_in_its_own_cell_and_not_at_an_equal_number(read):
    anchors = [each.place.anchor for each in read(CSV).findings]
    assert [int(re.search(r"\d+", anchor)[0]) for anchor in anchors] == [CSV.rindex("70.10"), CSV.rindex("8")]


def test_rows_chooses_one_of_several_boards_and_may_filter_by_type(read):
    results = [{"name": "Nova", "score": 7.5, "checked": True}, {"name": "Vega", "score": 9.5, "checked": False}]
    data = json.dumps({"boards": [{"set": "Lite", "runs": results[1:]}, {"set": "Full", "runs": results}]})
    board = """rows: "boards[?set=='Full'].runs[] | [?checked]", metrics: {score: score}, setting: checked"""
    assert rows(read(data, board)) == [("Nova", "7.5", "checked: true", None)]


def test_runs_of_one_model_and_setting_are_told_apart_by_their_dates(read):
    reading = read("model,agent,score,day\nNova,Kit,70,2026-01-02\nNova,Kit,71,2026-01-03\nNova,Pi,72,2026-01-03\n")
    settings = [(each.interpretation.setting, each.warnings) for each in reading.findings]
    assert settings == [("Kit; run of 2026-01-02", ()), ("Kit; run of 2026-01-03", ()), ("Pi", ())]


@pytest.mark.parametrize(
    "cell", ["<a href='https://example.org/n'>Nova 2</a>", "[Nova 2](https://example.org/n)", "**Nova 2**"]
)
def test_a_name_that_is_a_link_is_read_without_its_markup(read, cell):
    assert rows(read(f"model,agent,score,day\n{cell},,70,\n"))[0][0] == "Nova 2"


def test_every_row_that_gives_no_claim_has_its_reason(read):
    lines = ["Nova,,70,", ",Kit,60,", "Vega,,,", "Lyra,,50", "Orion,,40,soon", "Nova,,70,"]
    reading = read("\n".join(["model,agent,score,day", *lines]))
    reasons = ["names no model", "Vega has ''", "not have 4 cells", "date of Orion", "repeats another"]
    assert rows(reading) == [("Nova", "70", None, None)]
    assert all(reason in notice.detail for reason, notice in zip(reasons, reading.notices, strict=True))


@pytest.mark.parametrize(
    ("values", "expected"), [(('"1,470"', "980"), ["1470", "980"]), (('"1,470"', '"3,5"'), ["1.470", "3.5"])]
)
def test_points_keep_their_size(read, values, expected):
    data = "model,elo\nNova,{}\nVega,{}\n".format(*values)
    reading = read(data, "metrics: {elo: elo}", "{id: elo, better: higher, scale: points}")
    assert [(each.value, each.interpretation.unit) for each in reading.findings] == [(x, "points") for x in expected]


@pytest.mark.parametrize(
    ("data", "board", "cause"),
    [
        (CSV, "metrics: {score: score}", "headers 'note', 'agent', 'day' are not understood"),
        ("system,result\nNova,7\n", BOARD, "no model column: its headers are 'system', 'result'"),
        ("model,score,day\nNova,7,\n", BOARD, "no setting column"),
        (CSV.replace('"""', '""'), BOARD, "broken at line 2"),
        (JSON[:-20], BOARD, "not valid JSON"),
        ("[" * 5000, BOARD, "not valid JSON"),
        ("[]", BOARD, "it has no rows"),
        ('{"boards": []}', BOARD, "JMESPath of the list of rows. The file's keys are: boards"),
        ('{"boards": []}', f"rows: runs, {BOARD}", "`runs` is not a list of rows"),
        ('[{"model": "Nova", "score": 1, "score": 2}]', BOARD, "'score' stands twice"),
        (JSON, f"rows: '[].{{model: model, score: score}}', {BOARD}", "builds new rows"),
        (YAML + "- [", BOARD, "not valid YAML"),
        ("<html><title>Just a moment...</title>", f"rows: runs, {BOARD}", "bot challenge"),
    ],
    ids=lambda value: value[:30],
)
def test_a_file_that_does_not_fit_its_spec_stops_the_board_and_names_the_cause(read, data, board, cause):
    with pytest.raises(BoardError, match=re.escape(cause)):
        read(data, board)


@pytest.mark.parametrize(("board", "cause"), [("rows: 'a[?'", "not a JMESPath"), ("unit: points", "scale: points")])
def test_a_mistake_in_the_specs_board_is_named_before_any_crawl(read, board, cause):
    with pytest.raises(InputError, match=f"line 3: .*{cause}"):
        read(CSV, f"{board}, {BOARD}")
