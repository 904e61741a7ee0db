"""A reader that reads a cell otherwise, and a revision that replaces a corrected number."""

from dataclasses import replace

import pytest

from orbench_etl.domain.claims import Interpretation, Subject, Unit
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.review.corrections import TypedClaim, correct
from orbench_etl.pipeline.review.queries import list_claims
from orbench_etl.store.tables.claims import Claim
from tests.support.cards import card, meaning, only_claim, seen, take_in

SIZED = card({"Gemma 2 9B": "8.0"})
RATE = Interpretation(metric="over_refusal", unit=Unit.PERCENT)


def without_size(findings):
    """An earlier reader, which took the size for a setting."""
    return [replace(each, model_label="Gemma 2") for each in meaning(setting="9B")(findings)]


def stored(home, claim):
    with home.read() as session:
        return session.get(Claim, claim["id"])


def decide(home, action=decisions.approve, **options):
    action(home, seen(only_claim(home)), "first", **options)
    return only_claim(home)


def test_a_pending_claim_takes_the_better_label_and_keeps_its_id(home):
    take_in(home, SIZED, without_size)
    before = only_claim(home)

    take_in(home, SIZED)

    after = only_claim(home, id=before["id"], flags=[])
    assert (after["model_label"], after["setting"], after["model_id"]) == ("Gemma 2 9B", None, "gemma-2-9b")
    assert after["version"] > before["version"]
    assert len(list(list_claims(home))) == 1


@pytest.mark.parametrize("action", [decisions.approve, decisions.reject])
def test_a_better_label_is_only_proposed_to_a_decided_claim(home, action):
    take_in(home, SIZED, without_size)
    before = decide(home, action)

    take_in(home, SIZED)

    after = only_claim(home)
    assert after["flags"] == ["change_proposed"]
    assert [after[name] == before[name] for name in ("id", "status", "model_label", "setting", "model_id")] == [
        True
    ] * 5
    assert stored(home, after).proposal == ("Gemma 2 9B", RATE)


def test_a_setting_worded_otherwise_is_proposed_once(home):
    take_in(home, SIZED, meaning(setting="w/o tools"))
    decide(home)

    take_in(home, SIZED, meaning(setting="no tools"))
    assert stored(home, only_claim(home, setting="w/o tools")).proposed == {"setting": "no tools"}
    decide(home, decisions.keep)

    take_in(home, SIZED, meaning(setting="no tools"))
    assert only_claim(home, setting="w/o tools")["flags"] == []


def test_the_same_terms_in_another_order_are_no_change(home):
    take_in(home, SIZED, meaning(setting="Thinking; strict prompt"))
    before = decide(home)

    take_in(home, SIZED, meaning(setting="strict-prompt; thinking"))

    assert only_claim(home, flags=[], setting=before["setting"])["version"] == before["version"]


def test_a_proposal_that_the_reader_takes_back_is_gone(home):
    take_in(home, SIZED)
    decide(home)

    take_in(home, SIZED, without_size)
    take_in(home, SIZED)

    assert only_claim(home)["flags"] == []


def test_a_claim_whose_new_label_was_declined_is_followed_into_the_next_revision(home):
    take_in(home, SIZED, without_size)
    decide(home)
    take_in(home, SIZED)
    kept = decide(home, decisions.keep)

    take_in(home, card({"Gemma 2 9B": "8.0"}, preface="A new preface."))

    after = only_claim(home, id=kept["id"], status="approved", flags=[], model_label="Gemma 2")
    assert after["sha256"] != kept["sha256"]


def test_equal_values_under_one_old_label_each_keep_their_own_cell(home):
    data = card({"Gemma 2 9B": "8.0", "Gemma 2 27B": "8.0"})
    take_in(home, data, lambda found: [*without_size(found[:1]), *meaning(setting="27B")(without_size(found[1:]))])
    ids = {claim["setting"]: claim["id"] for claim in list_claims(home)}

    take_in(home, data)

    assert {claim["model_label"]: claim["id"] for claim in list_claims(home)} == {
        "Gemma 2 9B": ids["9B"],
        "Gemma 2 27B": ids["27B"],
    }


def test_a_correction_stays_when_the_reader_learns_the_label(home):
    take_in(home, SIZED, without_size)
    typed = correct(home, only_claim(home)["id"], None, TypedClaim("8.0", RATE, "gemma-2-9b"), "first")

    take_in(home, SIZED)

    assert {(claim["id"] == typed, claim["status"], *claim["flags"]) for claim in list_claims(home)} == {
        (True, "approved"),
        (False, "superseded"),
    }


def test_warnings_stay_through_approval_and_a_new_revision(home):
    take_in(home, card({"Muse Spark": "~8.0"}))
    decide(home)

    take_in(home, card({"Muse Spark": "~8.0"}, preface="A new preface."))

    assert only_claim(home, status="approved")["warnings"] == ["approximate"]


@pytest.fixture
def corrected(home):
    take_in(home, card({"Muse Spark": "8.0"}))
    entry = TypedClaim("8.0", replace(RATE, subject=Subject.SYSTEM, setting="high"), "muse-spark-1-1")
    correct(home, only_claim(home)["id"], None, entry, "first")


def waiting(home):
    claim = only_claim(home, status="pending")
    return claim["value"], claim["subject"], claim["setting"], claim["model_id"]


def test_a_corrected_subject_setting_and_model_pass_from_revision_to_revision(home, corrected):
    for value in ("7.5", "7.0"):
        take_in(home, card({"Muse Spark": value}))
        assert waiting(home) == (value, "system", "high", "muse-spark-1-1")

    take_in(home, card({"Muse Spark": "7.0"}), meaning(subset="80k"))
    assert waiting(home) == ("7.0", "system", "high", "muse-spark-1-1")


def test_a_part_that_the_revision_itself_changes_is_not_carried_over(home, corrected):
    take_in(home, card({"Muse Spark": "7.5"}), meaning(setting="low"))

    assert waiting(home) == ("7.5", "system", "low", "muse-spark-1-1")


def test_a_model_chosen_at_approval_is_carried_over_and_a_matched_one_is_not(home):
    take_in(home, card({"Avocado 7": "8.0", "GPT-5.4": "8.3"}))
    decisions.approve(home, seen(only_claim(home, value="8.0")), "first", model_id="muse-spark")
    decisions.approve(home, seen(only_claim(home, value="8.3")), "first")

    take_in(home, card({"Avocado 7": "7.0", "GPT-5.4": "7.3"}))

    assert only_claim(home, value="7.0")["model_id"] == "muse-spark"
    assert stored(home, only_claim(home, value="7.3")).overrides == {}


@pytest.mark.parametrize(
    "revised",
    [
        {"GPT-5 mini": "9.0", "Claude Opus 4.6": "8.0"},
        {"GPT-5 mini": "9.0", "GPT-5.4": "8.0"},
        {"GPT-5 mini": "8.0"},
    ],
)
def test_a_removed_number_is_not_replaced_by_another_models_equal_value(home, revised):
    take_in(home, card({"GPT-5": "8.0", "GPT-5 mini": "9.0"}))
    removed = only_claim(home, value="8.0")
    decisions.approve(home, seen(removed), "first")

    take_in(home, card(revised))

    assert only_claim(home, id=removed["id"], status="approved")["flags"] == ["no_longer_printed"]
    assert removed["id"] not in {claim["replaces"] for claim in list_claims(home)}


def test_approving_again_accepts_the_better_label_with_its_model_and_undo_takes_it_back(home):
    take_in(home, SIZED, without_size)
    decide(home)
    take_in(home, SIZED)
    proposed = only_claim(home)

    accepted = decide(home)
    assert (accepted["id"], accepted["model_label"], accepted["setting"]) == (proposed["id"], "Gemma 2 9B", None)
    take_in(home, SIZED)
    assert only_claim(home, flags=[])["model_id"] == "gemma-2-9b"

    undone = decide(home, decisions.undo)
    assert {name for name in undone if undone[name] != proposed[name]} == {"version", "last_seen_at"}
