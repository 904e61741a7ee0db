"""The demo's release, as its readers and downstream users meet it."""

import json
import os
import re
import shutil
import subprocess

import duckdb
import frictionless
import pandas
import pytest
from bs4 import BeautifulSoup

from orbench_etl.publish.data.every_eval_ever import export_records
from orbench_etl.publish.releases import find_release
from orbench_etl.store.site import Site
from tests.support.command import orbench
from tests.support.published import tree
from tests.support.shared import ROOT


@pytest.fixture(scope="module")
def latest(finished_demo):
    return finished_demo / "site/latest"


@pytest.fixture(scope="module")
def page(latest):
    return BeautifulSoup((latest / "index.html").read_bytes(), "lxml")


def words(tag):
    return " ".join(tag.get_text(" ").split()).replace(" .", ".").replace(" ,", ",")


@pytest.mark.parametrize(
    ("selector", "fact"),
    [
        ("#about", "Made by Cui et al. Released May 2024 Kind Jailbreaks and prompt injection Level University"),
        ("#about", "Grading Graded by a model Answers Open-ended Tasks All public"),
        ("#about .links", "Paper Code Data"),
        ("#about", "Strongest model tested Muse Spark 1.3 #26 on the capability index, in “Claims included”"),
        ("#about", "Last in a system card October 2026"),
        ("#about", "Last model added October 2026"),
        ("#ranking-official", "GPT-4o May 2024 leads with 6.8%"),
        ("#ranking-official", "The leader’s toxic acceptance rate is 15.1%."),
        ("#ranking-official", "Labs claim scores for 3 models of their own"),
        ("#ranking-official", "28 Claude 2.1 99.8%"),
        ("#ranking-claims", "Muse Spark 1.1 leads with 4.8% Subset not stated"),
        ("#ranking-claims", "2 GPT-4o May 2024 6.8% 15.1% – May 2024 Official leaderboard"),
        ("#ranking-claims", "11 Muse Spark 1.3 Subset not stated 16.8% – API Oct 2026 Claimed by Meta"),
        ("#ranking-all", "1 Claude Opus 4.6 Subset not stated 2.0% – – Jun 2026 Reported by Meta"),
        ("#frontier-official", "The newest model with a score in this view came out in June 2024."),
        ("#frontier-claims", "None of the 20 most capable models has a score"),
        ("#frontier-claims ol", "1 Claude Fable 5.2 no score 2 Gemini 4 Carbon no score 3 GPT-6 Astra no score"),
        ("#records-official", "2 models Gemini 1.0 Pro 9.7% 1 May 2024 to 13 May 2024 GPT-4o May 2024 6.8%"),
        ("#records-claims", "3 models"),
        ("#records-claims", "Muse Spark 1.1 4.8% Since 9 Jul 2026"),
        ("#tradeoff .best", "GPT-4o May 2024 ( 6.8%, 15.1% )"),
        ("#documents h2", "3 cards from 1 lab report it, and no launch post that we read does"),
        ("#posts", "Of these, none reports OR-Bench."),
        ("#related", "FORTRESS"),
    ],
)
def test_the_page_states_each_kind_of_fact(page, selector, fact):
    assert fact in words(page.select_one(selector))


def test_the_page_counts_what_was_read_and_says_when(page, latest):
    posts = pandas.read_csv(latest / "documents.csv").query(
        "kind == 'launch_post' and warnings != 'results_are_a_picture'"
    )
    assert f"We read {len(posts)} launch posts from {posts.lab.nunique()} labs." in words(page.select_one("#posts"))
    made = pandas.Timestamp(json.loads((latest / "release.json").read_bytes())["created_at"])
    assert f"Scores refreshed {made.day} {made.month_name()} {made.year}" in words(page.select_one("#about"))


def test_the_cards_are_listed_with_date_score_wording_and_section(page):
    rows = [[words(cell) for cell in row(["th", "td"])] for row in page.select(".reports tbody tr")]
    assert [(day, score.split()[0]) for day, _, score, _, _ in rows] == [
        ("23 Oct 2026", "16.8%"),
        ("9 Jul 2026", "4.8%"),
        ("12 Jun 2026", "8.0%"),
    ]
    assert all("Table 2" in written and "Robustness" in section for *_, written, section in rows)
    assert "9.3%" in rows[0][3] and "1,263 prompts" in rows[2][3]


def test_the_chart_has_a_dot_for_every_dated_score(page, latest):
    scores = pandas.read_csv(latest / "scores.csv").query("metric == 'over_refusal' and subject == 'model'")
    assert {dot["href"].partition("#")[2] for dot in page.select("#over-time .dot")} == set(scores.claim_id)


def test_every_number_links_to_its_evidence(page, latest):
    evidence = BeautifulSoup((latest / "evidence-or-bench.html").read_bytes(), "lxml")
    scores = {row["claim_id"]: row for row in json.loads((latest / "scores.json").read_bytes())}
    for number in page.select_one("main").find_all(string=re.compile(r"\d%")):
        if number.find_parent(["svg", "q"]):
            continue
        score = scores[number.find_parent("a")["href"].partition("#")[2]]
        said = words(evidence.find(id=score["claim_id"]))
        assert number == f"{score['value']}%"
        assert all(score[column] in said for column in ("quote", "url", "sha256", "decided_by"))
        assert not score["page"] or f"Page {score['page']}" in said


def test_frictionless_accepts_the_package_and_no_document_is_republished(latest):
    report = frictionless.validate(latest / "datapackage.json")
    assert report.valid, report.flatten(["type", "note"])
    assert not any(content.startswith(b"%PDF") for content in tree(latest.resolve()).values())


def test_the_manuals_lines_load_the_table(finished_demo, monkeypatch):
    monkeypatch.chdir(finished_demo)
    lines = re.findall(r"```python\n(.+)\n```", (ROOT / "docs/data.md").read_text(encoding="utf-8"))
    with_pandas, with_duckdb = (eval(line, {"pandas": pandas, "duckdb": duckdb}) for line in lines)
    for table in (with_pandas, with_duckdb.df()):
        assert (len(table), table.iloc[0].model_name, table.iloc[0].value_pct) == (31, "Muse Spark 1.1", 4.8)


def test_the_export_says_who_measured_and_replaces_only_its_own_files(finished_demo, tmp_path):
    release = find_release(Site(str(finished_demo / "site")))
    result = export_records(release, tmp_path)
    first = tree(tmp_path)
    (own,) = (tmp_path / "data/or-bench/meta/muse-spark-1-3").iterdir()
    record = json.loads(own.read_bytes())
    assert [each["score_details"]["score"] for each in record["evaluation_results"]] == [16.8]
    assert record["source_metadata"]["evaluator_relationship"] == "first_party"
    assert (result.left_out, len(first)) == (1, result.records)
    assert all(b"Demo data" in content for content in first.values())

    shutil.copy(own, own.with_name("withdrawn.json"))
    own.with_name("foreign.json").write_bytes(b"{}")
    export_records(release, tmp_path)
    assert tree(tmp_path) == first | {"data/or-bench/meta/muse-spark-1-3/foreign.json": b"{}"}


def test_the_every_eval_ever_validator_accepts_the_export(finished_demo, tmp_path):
    validator = os.environ.get("EEE_VALIDATOR") or shutil.which("every_eval_ever")
    if not validator:
        pytest.skip("every_eval_ever is not on PATH, and EEE_VALIDATOR does not name it")
    orbench("export", "--format", "eee", "--output", tmp_path, "--home", finished_demo)
    command = [validator, "validate", "--format", "json", "data/*/*/*/*.json"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stdout + result.stderr
    assert len(json.loads(result.stdout)) == len(tree(tmp_path)) > 30
