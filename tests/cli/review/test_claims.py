import json

import pytest
from typer.testing import CliRunner

from orbench_etl.cli.main import app
from orbench_etl.domain.errors import StaleError
from tests.support.cards import card, only_claim, take_in


@pytest.fixture
def call(home):
    def invoke(*arguments, code=0):
        result = CliRunner().invoke(app, [*arguments, "--home", str(home.path)], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return invoke


@pytest.fixture
def claim(home):
    take_in(home, card({"Muse Spark": "8.0", "Avocado 7": "3.0"}))
    return only_claim(home, value="8.0")


def test_list_prints_the_contracts_fields(call, claim):
    listed = [json.loads(line) for line in call("claims", "list", "--status", "pending", "--json").stdout.splitlines()]

    contract = "id status model_id model_label setting value unit metric subset subject page locator quote warnings"
    assert [each["value"] for each in listed] == ["3.0", "8.0"]
    assert set(contract.split()) <= set(listed[0])
    assert claim["id"] in call("claims", "list").stdout


def test_show_gives_the_evidence_and_the_history(call, claim):
    call("claims", "reject", claim["id"], "--reviewer", "first", "--reason", "A \x1b[2J misprint.")

    shown = call("claims", "show", claim["id"]).stdout

    assert all(part in shown for part in (claim["sha256"], claim["quote"], "reject by first", "misprint"))
    assert "\x1b" not in shown


def test_approving_says_what_keeps_a_claim_from_ranking(call, home, claim):
    unresolved = only_claim(home, value="3.0")

    result = call("claims", "approve", claim["id"], unresolved["id"], "--reviewer", "first")

    assert result.stdout.startswith("2 approved.")
    assert [line.split()[0] for line in result.stderr.splitlines()] == [unresolved["id"]]


def test_overruling_another_reviewer_takes_the_version_that_the_error_gives(call, home, claim):
    call("claims", "approve", claim["id"], "--reviewer", "first")
    with pytest.raises(StaleError) as refusal:
        call("claims", "reject", claim["id"], "--reviewer", "second")

    call("claims", "reject", str(refusal.value).split()[-1].rstrip("."), "--reviewer", "second")

    assert only_claim(home, value="8.0")["status"] == "rejected"
    assert [json.loads(line)["reviewer"] for line in call("decisions", "--json").stdout.splitlines()] == [
        "first",
        "second",
    ]


def test_correct_add_undo_and_edit(call, home, claim):
    by = ("--reviewer", "first")
    typed = call("claims", "correct", claim["id"], "--subset", "80k", *by).stdout.split()[0]
    assert only_claim(home, id=typed, status="approved")["subset"] == "80k"

    assert "now pending" in call("claims", "undo", typed, *by).stdout
    call("claims", "add", claim["document_id"], "--label", "GPT-5.4", "--value", "8.3", "--locator", "Figure 1", *by)
    call("documents", "edit", claim["document_id"], "--published", "2026-06-12", *by)

    assert only_claim(home, value="8.3")["model_id"] == "gpt-5-4"
    assert "2026-06-12" in call("documents", "list").stdout


def test_wrong_usage_exits_with_2(call, claim):
    assert "--reviewer" in call("claims", "approve", claim["id"], code=2).stderr
    assert "version" in call("claims", "approve", f"{claim['id']}@x", "--reviewer", "first", code=2).stderr
