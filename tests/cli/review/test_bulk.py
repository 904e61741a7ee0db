"""Deciding an exhibit or a filter on the command line."""

import json

import pytest
from typer.testing import CliRunner

from orbench_etl.cli.main import app
from orbench_etl.pipeline.review.queries import list_claims
from tests.support.cards import card, take_in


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

    assert "3 would be rejected" in run("bulk", "reject", *exhibit, "--dry-run")
    run("bulk", "approve", code=2)
    assert states(home) == before

    run("bulk", "correct", *exhibit, "--label", "muse spark", "--setting", "high")
    said = run("bulk", "approve", *exhibit)
    assert states(home) == before | {"8.0": ("approved", "high")}
    assert "1 with warnings" in said and "1 with an unknown name" in said

    run("undo", said.partition("orbench undo ")[2].split()[0])
    run("bulk", "approve", "--document", document, "--warning", "approximate")
    assert states(home) == before | {"8.0": ("pending", "high"), "8.3": ("approved", None)}
