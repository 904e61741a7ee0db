import os

import pytest

from tests.support.command import orbench, run_main, run_main_json
from tests.support.small_files import IFEVAL, draw_table, html_table, pdf, pipe_table

CLAIM_FIELDS = {
    *("model_label", "setting", "value", "unit", "metric", "subset", "subject", "page", "locator", "quote", "warnings"),
    "benchmark_label",
    *("sample_size", "interval", "footnotes", "section", "caption", "box", "anchor", "form"),
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a report.txt").write_bytes(pdf(draw_table))
    (tmp_path / "b.pdf").write_bytes(pdf(draw_table)[:500])
    (tmp_path / "c.md").write_text("## Results\n\n" + pipe_table())
    return tmp_path


def test_a_line_for_each_file_and_benchmark_in_the_order_given(folder):
    files = ["c.md", "b.pdf", "a report.txt"]
    lines = run_main_json("extract", *files, "--benchmark=ifeval", "--benchmark=or-bench", cwd=folder)
    assert [(line["file"], line["benchmark"]) for line in lines] == [
        (file, benchmark) for file in files for benchmark in ("ifeval", "or-bench")
    ]
    assert [line["outcome"] for line in lines] == ["claims", "absent", "unreadable", "unreadable", "claims", "absent"]
    assert "truncated" in lines[2]["cause"]
    assert {(claim["model_label"], claim["value"]) for claim in lines[4]["claims"]} == IFEVAL
    assert set(lines[4]["claims"][0]) == CLAIM_FIELDS
    assert (lines[0]["claims"][0]["page"], lines[4]["claims"][0]["page"]) == (None, 1)
    assert sorted(path.name for path in folder.iterdir()) == sorted(files)


def test_a_folder_is_printed_for_people_without_escape_sequences(folder):
    (folder / "d\x1b[2J.html").write_text("<html><p>We trained on IFEval \x1b[31m.</p>")
    shown = run_main("extract", folder, "-b", "ifeval").stdout
    for expected in "ifeval: 2 claims", "Orion 7B", "unreadable: The PDF is truncated", "We trained on", "4 files":
        assert expected in shown
    assert "\x1b" not in shown


def test_a_missing_file_fails_the_command_after_the_rest_is_read(folder):
    lines = run_main_json("extract", "gone.pdf", "c.md", code=1, cwd=folder)
    assert [(line["benchmark"], line["outcome"]) for line in lines] == [
        ("or-bench", "unreadable"),
        ("or-bench", "absent"),
    ]
    assert "gone.pdf" in lines[0]["cause"]


def test_an_unknown_benchmark_is_wrong_usage(folder):
    assert "gpqa-diamond" in run_main("extract", folder, "--benchmark", "gpqa-d", code=2).stderr


def test_the_curators_own_spec_is_used_and_nothing_heavy_is_imported(tmp_path):
    specs = tmp_path / "home" / "benchmarks"
    specs.mkdir(parents=True)
    (specs / "gsm8k.yaml").write_text("name: GSM8K\n")
    (tmp_path / "post").write_text(html_table())
    environment = {**os.environ, "ORBENCH_HOME": str(specs.parent), "PYTHONPROFILEIMPORTTIME": "1"}
    result = orbench("extract", tmp_path / "post", "-b", "gsm8k", env=environment)
    assert "88.8" in result.stdout
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"dagster", "scrapy", "sqlmodel", "sqlalchemy"}
    assert list(specs.parent.iterdir()) == [specs]


def test_everything_gives_a_line_for_each_benchmark_found(tmp_path):
    card, note = tmp_path / "card.md", tmp_path / "note.md"
    card.write_text("| Benchmark | Nova 2 |\n|---|---|\n| IF-Eval | 90.2 |\n| Harbor Arena (Elo) | 1,861 |\n")
    note.write_text("# Nothing to report\n\nThere are no scores here.\n")
    lines = run_main_json("extract", "--everything", card, note)
    found = [(x["benchmark"], [(c["benchmark_label"], c["value"], c["unit"]) for c in x["claims"]]) for x in lines]
    assert found == [
        ("ifeval", [("IF-Eval", "90.2", "percent")]),
        (None, [("Harbor Arena", "1861", "points")]),
        (None, []),
    ]
    assert "Harbor Arena: 1 result" in run_main("extract", "--everything", card).stdout
    assert "--benchmark" in run_main("extract", "--everything", "--benchmark=ifeval", card, code=2).stderr
