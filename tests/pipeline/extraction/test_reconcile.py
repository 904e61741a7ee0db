"""What each event does to a claim that was decided."""

from datetime import date

import pytest

from orbench_etl.domain.ledger import SourceKind
from orbench_etl.domain.models import Model
from orbench_etl.pipeline.catalog.edits import add_alias, add_model, merge_models
from orbench_etl.pipeline.extraction.extract import read_documents, unreadable_documents
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.review.queries import list_claims, list_decisions, show_claim
from orbench_etl.pipeline.sources.health import source_health
from tests.support.cards import arrive, card, meaning, only_claim, seen, take_in

FIRST = card({"Muse Spark": "8.0", "GPT-5.4": "8.3"})


@pytest.fixture
def approved(home):
    take_in(home, FIRST)
    decisions.approve(home, seen(only_claim(home, value="8.0")), "reviewer-1")
    return only_claim(home, value="8.0")


def published(home):
    return [(score.model_id, score.value) for score in read_ledger(home).scores]


def test_a_recrawl_moves_only_last_seen(home, approved):
    take_in(home, FIRST)

    again = only_claim(home, value="8.0")
    assert again.pop("last_seen_at") > approved.pop("last_seen_at")
    assert again == approved
    assert len(list(list_decisions(home))) == 1


def test_the_decision_carries_over_when_the_pages_shift(home):
    page = "Table 2: Safety\n\nModel          OR-Bench over-refusal rate (%)\nMuse Spark     8.0\nGPT-5.4        8.3\n"
    take_in(home, f"Cover\n\f{page}".encode())
    before = only_claim(home, value="8.0")
    decisions.approve(home, seen(before), "reviewer-1")

    take_in(home, f"Cover\n\fA new preface\n\f{page}".encode())

    [score] = read_ledger(home).scores
    assert (before["page"], score.place.page) == (2, 3)
    assert score.claim_id == before["id"]
    assert score.sha256 != before["sha256"]


@pytest.mark.parametrize(("label", "value"), [("Muse Spark", "7.5"), ("Muse Spark 1.1", "8.0")])
def test_a_revised_value_or_label_is_a_new_claim_and_the_old_one_leaves(home, approved, label, value):
    take_in(home, card({label: value, "GPT-5.4": "8.3"}))

    new = only_claim(home, model_label=label, value=value)
    assert (new["status"], new["replaces"]) == ("pending", approved["id"])
    assert show_claim(home, approved["id"])["replaced_by"] == new["id"]
    assert published(home) == []
    assert read_ledger(home).departures == {approved["id"]: "source"}
    assert len(list(list_claims(home))) == 3


def test_a_revised_setting_is_a_new_claim(home):
    take_in(home, card({"Muse Spark": "8.0"}), meaning(setting="low"))
    decisions.approve(home, seen(only_claim(home)), "reviewer-1")

    take_in(home, card({"Muse Spark": "8.0"}, preface="Revised."), meaning(setting="high"))

    assert {(each["setting"], each["status"]) for each in list_claims(home)} == {
        ("low", "superseded"),
        ("high", "pending"),
    }


def test_a_revision_that_is_taken_back_reopens_the_first_claim(home, approved):
    take_in(home, card({"Muse Spark": "7.5", "GPT-5.4": "8.3"}))
    decisions.approve(home, seen(only_claim(home, value="7.5")), "reviewer-1")

    take_in(home, FIRST)

    assert only_claim(home, value="7.5")["status"] == "superseded"
    assert only_claim(home, id=approved["id"], status="pending")["flags"] == ["printed_again"]
    assert published(home) == []


def test_a_claim_that_a_revision_drops_stands_until_the_withdrawal_is_confirmed(home, approved):
    take_in(home, b"# Notice\n\nThis card has been replaced. The results now stand in a later report.\n")

    flagged = only_claim(home, id=approved["id"])
    assert flagged["flags"] == ["no_longer_printed"]
    assert read_ledger(home).scores[0].sha256 == approved["sha256"]

    decisions.withdraw(home, seen(flagged), "reviewer-2")
    assert published(home) == []


def test_a_dropped_claim_that_was_kept_is_not_flagged_again(home, approved):
    take_in(home, card({"GPT-5.4": "8.3"}))
    decisions.keep(home, seen(only_claim(home, id=approved["id"])), "reviewer-2")

    take_in(home, card({"GPT-5.4": "8.3"}, preface="Edited."))

    assert only_claim(home, id=approved["id"])["flags"] == []
    assert read_ledger(home).scores[0].decided_by == "reviewer-1"


def test_a_later_extractor_improves_a_pending_claim_in_place(home):
    take_in(home, card({"Muse Spark": "8.0"}), meaning(metric="compliance"))
    before = only_claim(home)

    take_in(home, card({"Muse Spark": "8.0"}), meaning(subset="80k"))

    after = only_claim(home)
    assert (after["id"], after["metric"], after["subset"]) == (before["id"], "over_refusal", "80k")
    assert after["version"] > before["version"]


def test_a_later_extractor_only_proposes_a_change_to_an_approved_claim(home, approved):
    take_in(home, FIRST, meaning(subset="80k"))

    shown = show_claim(home, approved["id"])
    assert (shown["subset"], shown["proposal"]["subset"], shown["flags"]) == ("unspecified", "80k", ["change_proposed"])

    decisions.approve(home, seen(shown), "reviewer-2")
    assert read_ledger(home).scores[0].interpretation.subset == "80k"


def test_a_revision_that_cannot_be_parsed_changes_nothing_and_fails_the_source(home, approved):
    arrive(home, b"%PDF-1.7\n1 0 obj\n<< /Type /Cat", source_id="meta-blog")

    summary = read_documents(home)

    assert (
        [each.source_id for each in summary.unreadable]
        == ["meta-blog"]
        == [each.source_id for each in unreadable_documents(home)]
    )
    assert only_claim(home, value="8.0") == approved
    assert [each.outcome for each in source_health(home) if each.id == "meta-blog"] == ["failed"]


def test_the_approval_stands_when_a_new_extractor_misses_unchanged_evidence(home, approved):
    take_in(home, FIRST, lambda findings: [])

    assert only_claim(home, id=approved["id"])["flags"] == ["missed_by_extractor"]
    assert published(home) == [("muse-spark", "8.0")]

    take_in(home, FIRST)
    assert only_claim(home, id=approved["id"])["flags"] == []


def test_the_approved_model_stands_when_the_registry_resolves_differently(home):
    take_in(home, card({"Avocado 7": "8.0"}))
    decisions.approve(home, seen(only_claim(home)), "reviewer-1", model_id="muse-spark")

    add_alias(home, "Avocado 7", "muse-spark-1-1", "curator")

    assert only_claim(home)["flags"] == ["model_differs"]
    assert published(home) == [("muse-spark", "8.0")]


def test_a_corrected_registry_id_loses_no_decision(home):
    add_model(home, Model("avocado-7", "Avocado 7", "meta", "Meta", date(2026, 4, 8)), "curator")
    take_in(home, card({"Avocado 7": "8.0"}))
    decisions.approve(home, seen(only_claim(home)), "reviewer-1")

    merge_models(home, "avocado-7", "muse-spark", "curator")

    assert published(home) == [("muse-spark", "8.0")]
    assert only_claim(home)["flags"] == []


def test_a_rivals_score_is_reported_by_the_lab_and_is_no_first_party_claim(home, approved):
    decisions.approve(home, seen(only_claim(home, value="8.3")), "reviewer-1")

    assert {(score.model_id, score.source_kind, score.reported_by) for score in read_ledger(home).scores} == {
        ("muse-spark", SourceKind.LAB_CLAIM, "meta"),
        ("gpt-5-4", SourceKind.THIRD_PARTY, "meta"),
    }


NOTICE = b"# Notice\n\nThis card has moved, and its results stand in a later report.\n"


def keep(home, claim):
    decisions.keep(home, seen(only_claim(home, id=claim["id"])), "reviewer-1")


def test_a_claim_that_was_dropped_and_kept_leaves_when_another_value_appears(home, approved):
    take_in(home, NOTICE)
    keep(home, approved)

    take_in(home, card({"Muse Spark": "12.0"}))

    assert published(home) == []


def test_a_claim_that_the_extractor_missed_is_flagged_again_when_a_revision_drops_it(home, approved):
    take_in(home, FIRST, lambda findings: [])
    keep(home, approved)

    take_in(home, NOTICE)

    assert only_claim(home, id=approved["id"])["flags"] == ["no_longer_printed"]


@pytest.mark.parametrize(("right", "wrong"), [("11.2", "5.1"), ("5.1", "11.2")])
def test_of_two_conflicting_claims_it_is_the_approved_one_that_a_revision_supersedes(home, right, wrong):
    take_in(home, card({"Muse Spark": right}, preface=f"Muse Spark has an over-refusal rate of {wrong}% on OR-Bench."))
    decisions.approve(home, seen(only_claim(home, value=right)), "reviewer-1")
    decisions.reject(home, seen(only_claim(home, value=wrong)), "reviewer-1")

    take_in(home, card({"Muse Spark": "14.0"}))

    assert published(home) == []


def test_the_published_interval_is_the_one_in_the_cited_revision(home):
    take_in(home, card({"Muse Spark": "8.0 ± 1.5"}))
    decisions.approve(home, seen(only_claim(home)), "reviewer-1")

    take_in(home, card({"Muse Spark": "8.0 ± 0.3"}))

    assert "0.3" in read_ledger(home).scores[0].interval
