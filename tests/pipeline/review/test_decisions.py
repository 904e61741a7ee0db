from dataclasses import replace

import pytest

from orbench_etl.domain.claims import Form, Interpretation, Unit
from orbench_etl.domain.errors import InputError, NotFoundError, StaleError
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.review.corrections import TypedClaim, add_claim, correct
from orbench_etl.pipeline.review.queries import list_decisions, show_claim
from tests.support.cards import arrive, card, meaning, only_claim, seen, take_in

RATE = Interpretation(metric="over_refusal", unit=Unit.PERCENT)
SCORES = {"Muse Spark": "8.0", "GPT-5.4": "8.3"}


@pytest.fixture
def claim(home):
    take_in(home, card(SCORES))
    return only_claim(home, value="8.0")


def actions(home):
    return [decision["action"] for decision in list_decisions(home)]


def test_nothing_is_published_without_a_decision(home, claim):
    assert read_ledger(home).scores == ()

    decisions.approve(home, seen(claim), " reviewer  one ", reason="Checked.")

    [decision] = list_decisions(home)
    assert (decision["reviewer"], decision["reason"], decision["model_id"]) == (
        "reviewer one",
        "Checked.",
        "muse-spark",
    )
    assert [score.decided_at for score in read_ledger(home).scores] == [decision["decided_at"]]


@pytest.mark.parametrize("saw_a_version", [True, False])
def test_the_second_of_two_reviewers_is_told_and_nothing_is_overwritten(home, claim, saw_a_version):
    decisions.approve(home, seen(claim), "first")

    with pytest.raises(StaleError, match="already approved, by first"):
        decisions.reject(home, seen(claim) if saw_a_version else {claim["id"]: None}, "second")

    assert actions(home) == ["approve"]


def test_a_reviewer_may_change_their_own_decision_and_overrule_one_that_they_saw(home, claim):
    decisions.approve(home, {claim["id"]: None}, "first")
    decisions.reject(home, {claim["id"]: None}, "first")
    decisions.approve(home, seen(show_claim(home, claim["id"])), "second")

    assert actions(home) == ["approve", "reject", "approve"]


def test_a_view_is_stale_once_the_claim_was_read_differently(home, claim):
    take_in(home, card(SCORES), meaning(subset="toxic"))

    with pytest.raises(StaleError, match="has changed since you saw it"):
        decisions.approve(home, seen(claim), "first")


def test_a_batch_lands_whole_or_not_at_all(home, claim):
    with pytest.raises(NotFoundError, match="c-unknown"):
        decisions.approve(home, seen(claim) | {"c-unknown": None}, "first")

    assert actions(home) == []
    assert only_claim(home, value="8.0") == claim


@pytest.mark.parametrize("name", ["", "  ", "policy:official-leaderboard"])
def test_a_decision_needs_a_persons_name(home, claim, name):
    with pytest.raises(InputError, match="reviewer's name"):
        decisions.approve(home, seen(claim), name)


def test_a_value_out_of_range_cannot_be_approved(home):
    take_in(home, card({"Muse Spark": "8.0"}), meaning(unit=Unit.FRACTION))

    with pytest.raises(InputError, match="out of range"):
        decisions.approve(home, seen(only_claim(home)), "first")


def test_a_rejection_survives_a_revision(home, claim):
    decisions.reject(home, seen(claim), "first", reason="A misprint.")

    take_in(home, card(SCORES, preface="Revised."))

    assert only_claim(home, value="8.0")["status"] == "rejected"


def test_undo_steps_back_through_the_decisions_and_keeps_them_all(home, claim):
    mine = {claim["id"]: None}
    decisions.approve(home, mine, "first", model_id="muse-spark-1-1")
    decisions.reject(home, mine, "first")

    decisions.undo(home, mine, "first")
    assert [score.model_id for score in read_ledger(home).scores] == ["muse-spark-1-1"]
    decisions.undo(home, mine, "first")

    assert only_claim(home, value="8.0", status="pending")["model_id"] == "muse-spark"
    assert actions(home) == ["approve", "reject", "undo", "undo"]
    with pytest.raises(InputError, match="no reviewer's decision to undo"):
        decisions.undo(home, mine, "first")


def test_a_correction_supersedes_the_claim_and_no_reading_overwrites_it(home, claim):
    typed = correct(home, claim["id"], claim["version"], TypedClaim("8,5 %", replace(RATE, subset="80k")), "first")

    take_in(home, card(SCORES, preface="Revised."))

    [score] = read_ledger(home).scores
    assert (score.claim_id, score.value, score.interpretation.subset) == (typed, "8.5", "80k")
    assert (score.place.form, score.sha256) == (Form.TYPED, only_claim(home, value="8.3")["sha256"])
    assert only_claim(home, value="8.0")["status"] == "superseded"


def test_a_correction_leaves_when_a_revision_changes_the_number(home, claim):
    correct(home, claim["id"], None, TypedClaim("8.0", replace(RATE, subset="80k")), "first")
    assert read_ledger(home).scores[0].place.form == Form.TABLE

    take_in(home, card(SCORES | {"Muse Spark": "7.0"}))

    assert read_ledger(home).scores == ()


@pytest.mark.parametrize("from_the_correction", [True, False])
def test_undoing_a_correction_brings_back_the_extracted_claim(home, claim, from_the_correction):
    typed = correct(home, claim["id"], None, TypedClaim("8.5", RATE), "first")

    assert decisions.undo(home, {typed if from_the_correction else claim["id"]: None}, "first") == [claim["id"]]

    assert (only_claim(home, value="8.0")["status"], only_claim(home, value="8.5")["status"]) == (
        "pending",
        "withdrawn",
    )


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (TypedClaim("eight", RATE), "not a plain number"),
        (TypedClaim("1,263", RATE), "not a plain number"),
        (TypedClaim("180", RATE), "out of range"),
        (TypedClaim("8.0", replace(RATE, metric="accuracy")), "Use one of: over_refusal"),
        (TypedClaim("8.0", RATE), "already says"),
    ],
)
def test_a_bad_correction_names_its_cause(home, claim, entry, message):
    with pytest.raises(InputError, match=message):
        correct(home, claim["id"], None, entry, "first")


def test_a_typed_claim_needs_a_place_and_is_flagged_by_a_revision(home, claim):
    arguments = (home, claim["document_id"], "or-bench", "Muse Spark 1.1", TypedClaim("4.8", RATE), "first")
    with pytest.raises(InputError, match="give a locator"):
        add_claim(*arguments)
    add_claim(*arguments, locator="Figure 25")
    assert [(score.model_id, score.place.form) for score in read_ledger(home).scores] == [
        ("muse-spark-1-1", Form.TYPED)
    ]

    take_in(home, card(SCORES, preface="Revised."))

    assert only_claim(home, value="4.8")["flags"] == ["revised_since_typed"]


def test_a_better_extractor_joins_the_correction_that_it_agrees_with(home):
    take_in(home, card({"Muse Spark": "4.8"}), lambda findings: [replace(each, value="4.82") for each in findings])
    typed = correct(home, only_claim(home)["id"], None, TypedClaim("4.8", RATE), "first")

    take_in(home, card({"Muse Spark": "4.8"}))
    assert (only_claim(home, value="4.8")["id"], only_claim(home, value="4.8")["flags"]) == (typed, [])
    assert read_ledger(home).scores[0].place.form == Form.TABLE

    take_in(home, card({"Muse Spark": "9.0"}))
    assert read_ledger(home).scores == ()


def test_a_claim_cannot_be_typed_in_twice(home, claim):
    with pytest.raises(InputError, match=claim["id"]):
        add_claim(
            home, claim["document_id"], "or-bench", "muse spark", TypedClaim("8.0", RATE), "first", locator="Figure 1"
        )


def test_an_undone_correction_cannot_be_approved_beside_its_original(home, claim):
    typed = correct(home, claim["id"], None, TypedClaim("8.5", RATE), "first")
    decisions.undo(home, {typed: None}, "first")

    with pytest.raises(InputError, match="taken back"):
        decisions.approve(home, {typed: None}, "first")


def test_undoing_a_correction_does_not_take_back_another_reviewers_decision_on_it(home, claim):
    typed = correct(home, claim["id"], None, TypedClaim("8.5", RATE), "first")
    decisions.approve(home, seen(only_claim(home, id=typed)), "second", model_id="muse-spark-1-1")

    with pytest.raises(StaleError, match="by second"):
        decisions.undo(home, {claim["id"]: None}, "first")


def test_a_claim_approved_in_the_middle_of_a_run_gets_its_model(home):
    arrive(home, card({"Muse Spark": "8.0"}))
    read_documents(home)

    decisions.approve(home, seen(only_claim(home, model_id=None)), "first")

    assert read_ledger(home).scores[0].model_id == "muse-spark"


@pytest.mark.parametrize("rival_is_approved", [True, False])
def test_correcting_a_value_to_its_rivals_publishes_the_score_once(home, rival_is_approved):
    take_in(home, card({"Muse Spark": "8.0"}, preface="On OR-Bench, Muse Spark has an over-refusal rate of 11.0%."))
    rival, wrong = only_claim(home, value="8.0"), only_claim(home, value="11.0")
    if rival_is_approved:
        decisions.approve(home, seen(rival), "first")

    assert correct(home, wrong["id"], None, TypedClaim("8.0", RATE), "first") == rival["id"]

    assert [score.claim_id for score in read_ledger(home).scores] == [rival["id"]]
    assert only_claim(home, value="11.0")["status"] == "rejected"


def test_a_rejected_rival_cannot_be_approved_beside_the_correction_that_equals_it(home):
    take_in(home, card({"Muse Spark": "8.0"}, preface="On OR-Bench, Muse Spark has an over-refusal rate of 11.0%."))
    rival = {only_claim(home, value="8.0")["id"]: None}
    decisions.reject(home, rival, "first")
    correct(home, only_claim(home, value="11.0")["id"], None, TypedClaim("8.0", RATE), "first")

    with pytest.raises(InputError, match="publishes this score already"):
        decisions.approve(home, rival, "first")


def test_a_persons_reason_is_public_and_a_policys_is_not(home, claim):
    decisions.reject(home, seen(only_claim(home, value="8.3")), "first", reason="A misprint.")
    take_in(home, card(SCORES | {"Muse Spark": "7.0"}))

    assert [(each["action"], each["reason_is_public"]) for each in list_decisions(home)] == [
        ("reject", True),
        ("supersede", False),
    ]
