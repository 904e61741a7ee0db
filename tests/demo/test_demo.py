import csv
import json
import socket

from fixtures.generate import stand_ins
from orbench_etl.demo.stand_in import FIXTURES
from orbench_etl.documents.evidence.locate import is_pdf, page_count, page_text
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.review.queries import list_claims, list_decisions, list_documents
from tests.support.cards import arrive, card, only_claim, seen
from tests.support.command import run_main
from tests.support.shared import SHARED, needs_shared


def rows(home_path, name, **wanted):
    with (home_path / "site/latest" / name).open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if wanted.items() <= row.items()]


@needs_shared
def test_both_rankings_are_the_reference_pages(finished_demo):
    reference = list(csv.DictReader((SHARED / "reference/ranking.csv").read_text(encoding="utf-8").splitlines()))
    fields = ("model_id", "model_name", "value_pct", "source_kind")

    for view in ("official", "claims"):
        ours = rows(finished_demo, "leaderboard.csv", view=view)
        assert [(row["rank"], row["date"][:7], *map(row.get, fields)) for row in ours] == [
            (row[f"rank_{view}"], row["month"], *map(row.get, fields)) for row in reference if row[f"rank_{view}"]
        ]


def test_the_sizes_of_the_rankings_and_who_held_number_one(finished_demo):
    board_holders = ["gemini-1-0-pro", "gpt-4o-may-2024"]

    for view, size, holders in (("official", 28, board_holders), ("claims", 31, [*board_holders, "muse-spark-1-1"])):
        assert len(rows(finished_demo, "leaderboard.csv", view=view)) == size
        assert [row["model_id"] for row in rows(finished_demo, "records.csv", view=view)] == holders


def test_the_systems_score_is_kept_but_not_ranked(finished_demo):
    [system] = rows(finished_demo, "scores.csv", value="9.3")

    assert system["subject"] == "system"
    assert rows(finished_demo, "leaderboard.csv", claim_id=system["claim_id"]) == []
    assert {row["value_pct"] for row in rows(finished_demo, "leaderboard.csv", model_id="muse-spark-1-3")} == {"16.8"}


def test_it_ends_with_the_table_and_the_next_command_and_leaves_claims_to_review(finished_demo, demo_home):
    output = finished_demo.with_suffix(".out").read_text(encoding="utf-8")

    assert "Claude 2.1" in output
    assert output.splitlines()[-1].startswith("Next: orbench serve --home ")
    assert only_claim(demo_home, model_label="Demo Nova 2", status="pending")["model_id"] is None
    assert "conflict" in only_claim(demo_home, value="11.2", status="pending")["warnings"]


def test_a_score_that_is_only_in_a_chart_awaits_review_with_its_warning(demo_home):
    for label, value in (("Demo Vega 1", "13.7"), ("Demo Vega 1 mini", "21.4")):
        claim = only_claim(demo_home, model_label=label)
        assert (claim["value"], claim["metric"], claim["status"]) == (value, "over_refusal", "pending")
        assert (claim["locator"], claim["warnings"]) == ("Figure 1", ["chart"])


def test_a_second_run_on_another_port_adds_nothing_and_loses_no_decision(demo_home):
    decisions.reject(demo_home, seen(only_claim(demo_home, value="12.5")), "newcomer")

    def state():
        ids = [[each["id"] for each in records(demo_home)] for records in (list_claims, list_decisions, list_documents)]
        return ids, sorted((demo_home.path / "site/releases").iterdir())

    before = state()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    run_main("demo", "--home", demo_home.path, "--port", port)

    assert state() == before
    assert json.loads((demo_home.path / "site/status.json").read_text())["demo"] is True


def test_it_refuses_a_home_with_real_data(home):
    arrive(home, card({"Muse Spark": "8.0"}))

    assert "holds real data" in run_main("demo", "--home", home.path, code=1).stderr
    assert not home.is_demo


def test_every_stand_in_says_that_it_is_demo_data():
    for name, data in stand_ins():
        texts = [page_text(data, page + 1) for page in range(page_count(data))] if is_pdf(data) else [data.decode()]
        assert all("demo data" in text.lower() for text in texts), name


def test_the_committed_stand_ins_are_what_the_generator_writes():
    def content(data):
        # Compressed streams differ from one build of zlib to the next.
        return [page_text(data, page + 1) for page in range(page_count(data))] if is_pdf(data) else data

    web = FIXTURES / "web"
    committed = {path.relative_to(web).as_posix(): content(path.read_bytes()) for path in web.rglob("*.*")}
    assert committed == {name: content(data) for name, data in stand_ins()}
