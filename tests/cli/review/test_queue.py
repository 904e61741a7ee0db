import json

import pytest
from typer.testing import CliRunner

from orbench_etl.cli.main import app
from orbench_etl.domain.errors import InputError
from orbench_etl.pipeline.review.queries import list_claims
from tests.support.cards import card, only_claim, take_in


@pytest.fixture
def run(home):
    prose = "On OR-Bench, Claude Opus 4.6 has an over-refusal rate of 2.6%."
    take_in(home, card({"GPT-5.4": "8.3", "Muse Spark": "8.0", "Claude Opus 4.6": "2.0"}, preface=prose))
    return lambda *words: CliRunner().invoke(app, [*words, "--home", str(home.path)], catch_exceptions=False)


def test_the_queue_puts_what_changes_the_main_ranking_first(run):
    first = json.loads(run("queue", "--json").stdout.splitlines()[0])

    assert (first["model_label"], first["impact"]) == ("Muse Spark", "changes_main_ranking")
    assert "Muse Spark" not in run("queue", "--warning", "conflict").stdout


def test_compare_gives_the_rank_and_the_conflict(home, run):
    claim_id = only_claim(home, value="2.0")["id"]

    compared = json.loads(run("claims", "compare", claim_id, "--json").stdout)

    assert compared["ranks"] == [{"view": "all", "rank": 1, "models": 1, "claim_id": claim_id}]
    assert [each["value"] for each in compared["conflicts"]] == ["2.6"]
    assert "rank 1 of 1" in run("claims", "compare", claim_id).stdout


def test_a_tables_clean_claims_are_approved_in_one_step(home, run):
    command = ("claims", "approve-table", only_claim(home, value="8.0")["id"], "--reviewer", "ada")

    assert "2 would be approved" in run(*command, "--dry-run").stdout
    assert list(list_claims(home, status="approved")) == []
    assert only_claim(home, value="2.0")["id"] in run(*command).stderr
    assert {each["value"] for each in list_claims(home, status="approved")} == {"8.0", "8.3"}
    with pytest.raises(InputError, match="one by one"):
        run(*command)
