"""Deciding an exhibit or a filter on the command line."""

import json

import pytest
from typer.testing import CliRunner

from orbench_etl.cli.main import app
from orbench_etl.pipeline.review.queries import list_claims
from tests.support.cards import card, take_in
from tests.support.command import run_main


@pytest.fixture
def run(home):
    def invoke(*words, code=0):
        result = CliRunner().invoke(app, [*words, "--home", str(home.path)], env={"ORBENCH_REVIEWER": "Ada"})
        assert result.exit_code == code, result.output
        return result.output

    return invoke


def states(home):
    return {each["value"]: (each["status"], each["setting"]) for each in list_claims(home)}


def test_an_exhibit_is_corrected_approved_and_undone_and_a_dry_run_changes_nothing(home, run):
    document = take_in(home, card({"Muse Spark": "8.0", "GPT-5.4": "~8.3", "Zephyrine Q": "12.5"}))
    [shown] = map(json.loads, run("documents", "show", document, "--json").splitlines())
    exhibit, before = ("--exhibit", shown["exhibit_id"]), states(home)
    assert shown["states"] == {"ready": 1, "warned": 1, "unmatched": 1}

    listed = run("bulk", "reject", *exhibit, "--dry-run")
    assert "3 would be rejected" in listed and listed.count("or-bench") == 3
    run("bulk", "approve", code=2)
    assert states(home) == before

    run("bulk", "correct", *exhibit, "--label", "muse spark", "--setting", "high")
    said = run("bulk", "approve", *exhibit)
    assert states(home) == before | {"8.0": ("approved", "high")}
    assert "1 with warnings" in said and "1 with an unknown name" in said

    run("undo", said.partition("orbench undo ")[2].split()[0])
    run("bulk", "approve", "--document", document, "--warning", "approximate")
    assert states(home) == before | {"8.0": ("pending", "high"), "8.3": ("approved", None)}


def test_a_name_that_is_given_its_model_is_settled_for_the_document(home, run):
    document = take_in(home, card({"Zephyrine Q": "12.5"}))

    run("bulk", "approve", "--label", "zephyrine q", "--model", "muse-spark")
    take_in(home, card({"Zephyrine Q": "12.5"}) + card({"Zephyrine Q": "90.0"}, "OR-Bench toxic rejection rate (%)"))

    assert [each["model_id"] for each in list_claims(home, document_id=document)] == ["muse-spark"] * 2


def test_a_typed_claim_on_a_benchmark_with_one_metric_can_rank(home, run):
    place = (take_in(home, card({"Muse Spark": "8.0"})), "--locator", "Figure 1")

    said = run("claims", "add", *place, "--label", "Muse Spark", "--value", "89.5", "--benchmark", "gpqa-diamond")

    assert "not ranked" not in said


def test_a_misspelt_filter_or_correction_names_its_cause_in_a_dry_run_too(home):
    take_in(home, card({"Muse Spark": "8.0"}))
    causes = {
        "approve --exhibit e0": "No exhibit has the id e0",
        "approve --benchmark or-bnech": "There is no benchmark",
        "approve --lab mtea": "mtea",
        "reject --warning aproximate": "There is no warning",
        "correct --lab meta --metric refusals": "has no metric",
    }
    common = ("--dry-run", "--reviewer", "Ada", "--home", home.path)

    for words, cause in causes.items():
        assert cause in run_main("bulk", *words.split(), *common, code=1).stderr
    assert "1 would be" in run_main("bulk", "approve", "--lab", "Meta", "--benchmark", "OR-Bench", *common).stdout
