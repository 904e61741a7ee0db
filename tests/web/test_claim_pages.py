"""Deciding claims through the pages, without any script."""

import pytest

from orbench_etl.domain.claims import Unit
from orbench_etl.domain.documents import Outcome
from orbench_etl.domain.ledger import SourceKind
from orbench_etl.domain.models import Model
from orbench_etl.pipeline.catalog.benchmarks import set_tracked
from orbench_etl.pipeline.catalog.edits import add_alias, add_model
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.review.queries import list_claims, list_decisions
from orbench_etl.review.vocabulary import Action
from orbench_etl.web import labels
from tests.support.cards import card, meaning, only_claim, seen, take_in
from tests.support.desk import DeskClient

NOTICE = b"# A notice\n\nThis card has been taken down while it is being revised."


@pytest.fixture
def ada(home):
    take_in(home, card({"Muse Spark": "8.0", "GPT-5.4": "8.3", "Zephyrine Q": "12.5"}))
    return DeskClient(home, "Ada")


def statuses(home):
    return {claim["value"]: claim["status"] for claim in list_claims(home)}


def test_the_page_marks_the_number_its_row_and_its_column(home, ada):
    page = ada.claim(only_claim(home, value="8.3"))

    assert [page.text(f".excerpt .{role}") for role in ("value", "row_label", "column_header")] == [
        "8.3",
        "GPT-5.4",
        "OR-Bench over-refusal rate (%)",
    ]
    assert page.text(".ranks") == "All reported #1 of 1"


def test_approving_leads_to_the_next_claim_and_can_be_undone_from_there(home, ada):
    following = ada.open("/review").follow("Claim by claim").submit("/approve")
    assert following.text("h1") == "8.3% GPT-5.4"
    assert following.text(".confirmation p") == "Approved Muse Spark, 8.0%."

    back = following.submit("/undo")

    assert (back.text("h1"), statuses(home)["8.0"]) == ("8.0% Muse Spark", "pending")
    assert back.form("/undo") is None
    assert back.follow("History").texts(".entries .step b") == ["Undid a decision on", "Approved"]


def test_a_filter_holds_from_claim_to_claim_and_ends_at_the_queue(home, ada):
    take_in(home, card({"GPT-5.4": "7.1", "Muse Spark": "7.2"}), url="https://other.example/", lab_id="openai")

    last = ada.open("/review", lab="openai").follow("Claim by claim").submit("/approve").submit("/approve")

    assert (last.path, last.text(".empty h2")) == ("/review", "No claim matches these filters")
    assert {value for value, status in statuses(home).items() if status == "approved"} == {"7.1", "7.2"}


def test_a_rejection_needs_a_reason(home, ada):
    page = ada.claim(only_claim(home, value="8.0"))

    assert page.submit("/reject", reason=" ").status == 400
    page.submit("/reject", reason="Another benchmark")

    assert [(each["action"], each["reason"]) for each in list_decisions(home)] == [("reject", "Another benchmark")]


def test_the_second_reviewer_is_told_and_nothing_is_overwritten(home, ada):
    claim = only_claim(home, value="8.0")
    graces_page = DeskClient(home, "Grace").claim(claim)
    ada.claim(claim).submit("/approve")

    for action, typed in (("/reject", {"reason": "Wrong row"}), ("/correct", {"value": "9.0"}), ("/approve", {})):
        refused = graces_page.submit(action, **typed)
        assert refused.status == 409
        assert "already approved, by Ada" in refused.text("[role=alert]")
        assert not typed or typed.items() <= refused.fields(action).items()
    assert len(list(list_decisions(home))) == 1


def test_an_undo_does_not_take_back_what_somebody_else_decided_since(home, ada):
    with_confirmation = ada.claim(only_claim(home, value="8.0")).submit("/approve")
    decisions.reject(home, seen(only_claim(home, value="8.0")), "Grace")

    assert with_confirmation.submit("/undo").status == 409
    assert statuses(home)["8.0"] == "rejected"


def test_a_form_without_a_version_decides_nothing(home, ada):
    assert ada.claim(only_claim(home, value="8.0")).submit("/approve", version=None).status == 400
    assert list(list_decisions(home)) == []


@pytest.mark.parametrize("bad", [{"value": "eight"}, {"value": "108"}, {"sample_size": "many"}])
def test_a_correction_that_cannot_be_used_keeps_what_was_typed(home, ada, bad):
    typed = {"setting": "high effort", "subset": "80k", "reason": "See the caption"} | bad

    page = ada.claim(only_claim(home, value="8.0")).submit("/correct", **typed)

    assert page.status == 400
    assert page.soup.select_one("details[open]")["id"] == "correct"
    assert typed.items() <= page.fields("/correct").items()


def test_a_correction_supersedes_the_claim_and_undoing_it_brings_the_claim_back(home, ada):
    typed = {"value": "8,1", "metric": "compliance", "subset": "80k", "setting": "low", "subject": "system"}

    following = ada.claim(only_claim(home, value="8.0")).submit("/correct", **typed)
    assert (typed | {"value": "8.1"}).items() <= only_claim(home, status="approved").items()
    assert "will not rank" in following.text(".confirmation")

    following.submit("/undo")
    assert (statuses(home)["8.0"], statuses(home)["8.1"]) == ("pending", "withdrawn")


def test_the_page_says_what_a_claim_needs_and_why_it_is_in_doubt(home):
    take_in(home, card({"Zephyrine Q": "12.5"}, header="OR-Bench (%)"))

    page = DeskClient(home).claim(only_claim(home))

    assert page.texts(".outlook li") == ["Its name is not matched to a model.", "Its metric is unknown."]
    assert "does not say clearly what this number measures" in page.text(".warning")


@pytest.mark.parametrize("alias", [None, "yes"])
def test_choosing_a_model_by_search_saves_the_alias_only_when_asked(home, ada, alias):
    page = ada.claim(only_claim(home, value="12.5"), search="muse spark 1.1")
    model_id = page.soup.select_one(".candidates button")["value"]

    page.submit("/model", model_id=model_id, alias=alias)

    claim = only_claim(home, value="12.5")
    assert (claim["status"], claim["model_id"], claim["flags"]) == ("approved", "muse-spark-1-1", [])
    assert load_registry(home).match("Zephyrine Q", None).model_id == (model_id if alias else None)


def test_a_new_model_is_created_and_the_claim_approved_under_it(home, ada):
    page = ada.claim(only_claim(home, value="12.5"))

    taken = page.submit("/new-model", new_id="muse-spark", new_name="Zephyrine Quick", new_lab="Meta")
    assert (taken.status, taken.fields("/new-model")["new_name"]) == (400, "Zephyrine Quick")
    taken.submit("/new-model", new_id="zephyrine-quick")

    assert only_claim(home, status="approved", flags=[])["model_id"] == "zephyrine-quick"
    assert load_registry(home).match("Zephyrine Q", None).model_id == "zephyrine-quick"


def test_a_stale_form_adds_no_model_and_no_alias(home, ada):
    page = ada.claim(only_claim(home, value="12.5"), search="muse")
    decisions.reject(home, seen(only_claim(home, value="12.5")), "Grace")

    assert page.submit("/new-model", new_lab="meta").status == 409
    assert page.submit("/model", model_id="muse-spark", alias="yes").status == 409
    assert load_registry(home).match("Zephyrine Q", None).model_id is None


def test_conflicting_values_stand_side_by_side(home):
    take_in(home, card({"Muse Spark": "8.0"}, preface="On OR-Bench, Muse Spark has an over-refusal rate of 11.0%."))

    page = DeskClient(home).claim(only_claim(home, value="8.0"))

    assert page.texts(".compared .excerpt .value") == ["8.0", "11.0"]


def test_a_revised_claim_stands_beside_the_old_one_and_other_sources_are_listed(home, ada):
    decisions.approve(home, seen(only_claim(home, value="8.0")), "Ada")
    take_in(home, card({"Muse Spark": "7.5", "GPT-5.4": "8.3"}))
    take_in(home, card({"Muse Spark": "9.9"}), url="https://other.example/", title="Another report")

    page = ada.claim(only_claim(home, value="7.5"))

    assert page.texts(".compared .excerpt .value") == ["7.5", "8.0"]
    assert page.texts(".context .rows .number") == ["9.9%"]
    assert ada.claim(only_claim(home, value="8.0")).form("/approve") is None


@pytest.mark.parametrize(("action", "status"), [("/withdraw", "withdrawn"), ("/keep", "approved")])
def test_a_withdrawal_is_confirmed_or_the_claim_kept(home, action, status):
    take_in(home, card({"Muse Spark": "8.0"}))
    decisions.approve(home, seen(only_claim(home)), "Ada")
    take_in(home, NOTICE)

    after = DeskClient(home, "Ada").open("/review").follow("Claim by claim").submit(action)

    assert (only_claim(home)["status"], after.text(".empty h2")) == (status, "Nothing is waiting")


def test_a_proposed_change_is_shown_and_accepted(home):
    take_in(home, card({"Muse Spark": "8.0"}))
    decisions.approve(home, seen(only_claim(home)), "Ada")
    take_in(home, card({"Muse Spark": "8.0"}), meaning(subset="hard-1k"))
    page = DeskClient(home, "Ada").open("/review").follow("Claim by claim")

    assert "It would read: Over-refusal rate · Hard-1K" in page.text(".warning")
    page.submit("/approve")
    assert only_claim(home, flags=[])["subset"] == "hard-1k"


def test_a_model_that_the_registry_now_names_differently_can_be_switched_to(home, ada):
    decisions.approve(home, seen(only_claim(home, value="12.5")), "Ada", model_id="muse-spark")
    add_model(home, Model("zephyrine", "Zephyrine Quick", "meta", "Meta"), "Grace")
    add_alias(home, "Zephyrine Q", "zephyrine", "Grace")

    ada.open("/review", status="flagged").follow("Claim by claim").submit("/approve")

    assert only_claim(home, value="12.5", flags=[])["model_id"] == "zephyrine"


def test_a_missing_snapshot_leaves_the_quote_and_says_so(home, ada):
    claim = only_claim(home, value="8.0")
    next(home.path.glob(f"snapshots/*/{claim['sha256']}")).unlink()

    page = ada.claim(claim)

    assert (page.status, page.text(".excerpt")) == (200, " ".join(claim["quote"].split()))
    assert "is missing" in page.text("#exhibit .error")


@pytest.mark.parametrize("from_the_claims_page", [True, False])
@pytest.mark.parametrize(
    ("form", "typed"),
    [
        ("/model", {"model_id": "muse-spark", "alias": "yes"}),
        ("/model", {"model_id": "muse-spark"}),
        ("/new-model", {"new_lab": "meta"}),
    ],
)
def test_undo_takes_back_the_alias_the_model_and_the_matches_that_came_with_a_decision(
    home, form, typed, from_the_claims_page
):
    take_in(home, card({"Zephyrine Q": "12.5"}) + card({"Zephyrine Q": "3.5"}, header="OR-Bench toxic rejection (%)"))
    ada, models = DeskClient(home, "Ada"), load_registry(home).models
    claim = only_claim(home, value="12.5")

    done = ada.claim(claim, search="muse").submit(form, **typed)
    assert only_claim(home, value="3.5")["model_id"] == only_claim(home, value="12.5")["model_id"] is not None
    (ada.claim(claim) if from_the_claims_page else done).submit("/undo")

    assert {(each["status"], each["model_id"]) for each in list_claims(home)} == {("pending", None)}
    assert load_registry(home).models == models


def test_undoing_an_alias_takes_back_the_board_rows_that_it_let_in(home, ada):
    take_in(home, card({"Zephyrine Q": "40.0"}), url=None, benchmark="or-bench", source_id="board")
    done = ada.claim(only_claim(home, value="12.5"), search="muse").submit("/model", model_id="muse-spark", alias="yes")
    assert sorted(score.value for score in read_ledger(home).scores) == ["12.5", "40.0"]

    done.submit("/undo")

    assert read_ledger(home).scores == ()


def test_an_undo_keeps_a_new_model_that_another_approval_uses_and_says_so(home, ada):
    done = ada.claim(only_claim(home, value="12.5")).submit("/new-model", new_lab="meta")
    decisions.approve(home, seen(only_claim(home, value="8.0")), "Grace", model_id="zephyrine-q")

    assert "The registry keeps this" in done.submit("/undo").text(".confirmation")
    assert statuses(home)["12.5"] == "pending"
    assert load_registry(home).get("zephyrine-q")


def test_an_alias_can_hold_for_one_source_and_a_model_can_be_corrected(home):
    take_in(home, card({"Zephyrine Q": "12.5"}), source_id="meta-blog")
    ada = DeskClient(home, "Ada")

    ada.claim(only_claim(home), search="muse").submit(
        "/model", model_id="muse-spark", alias="yes", alias_scope="source"
    )
    form, graces = (
        ada.claim(only_claim(home)).follow("Muse Spark"),
        DeskClient(home, "Grace").open("/review/models/muse-spark"),
    )
    edited = form.submit("/edit", release_date="2 May 2026")

    matches = [load_registry(home).match("Zephyrine Q", None, source).model_id for source in ("meta-blog", "other")]
    assert matches == ["muse-spark", None]
    assert "2026-05-02" in edited.text(".facts")
    assert graces.submit("/edit", release_date="2026-06-03").status == 409
    assert "alias 'Zephyrine Q' of muse-spark in meta-blog" in edited.follow("History").text()


def test_the_form_for_a_rivals_model_does_not_offer_the_documents_lab_and_date(home, ada):
    fields = ada.claim(only_claim(home, value="12.5")).fields("/new-model")

    assert (fields["new_name"], fields["new_lab"], fields["new_date"]) == ("Zephyrine Q", "", "")


def test_a_refused_correction_of_a_superseded_claim_shows_what_was_typed_and_no_command(home, ada):
    page = ada.claim(only_claim(home, value="8.0"))
    DeskClient(home, "Grace").claim(only_claim(home, value="8.0")).submit("/correct", value="8.1")

    refused = page.submit("/correct", value="8.2", reason="A long and careful reason")

    assert (refused.status, refused.form("/correct")) == (409, None)
    assert "A long and careful reason" in refused.text()
    assert "orbench" not in ada.open("/review/claims/c0").text() + ada.open("/review/models/none").text()


def test_a_revision_carries_a_correction_over_to_the_pending_claim_and_the_page_shows_it(home, ada):
    ada.claim(only_claim(home, value="8.0")).submit("/correct", subject="system", setting="guarded")
    take_in(home, card({"Muse Spark": "7.5", "GPT-5.4": "8.3"}))

    page = ada.claim(only_claim(home, value="7.5", status="pending", subject="system", setting="guarded"))

    assert all(words in page.text(".warning") for words in ("Carried over", "Setting: guarded", "Subject: system"))


def test_two_reviewers_are_led_to_different_documents(home, ada):
    take_in(home, card({"GPT-5.4": "7.1", "Muse Spark": "7.2"}), url="https://other.example/", title="Other")

    titles = [
        desk.open("/review").follow("Claim by claim").text(".heading .document")
        for desk in (ada, DeskClient(home, "Grace"))
    ]

    assert sorted(titles) == ["Other", "Untitled"]


def test_the_page_gives_the_caveat_of_a_score_that_is_not_comparable(home, ada):
    set_tracked(home, ["gpqa-diamond"], tracked=True)
    take_in(home, card({"GPT-5.5": "93.6"}, "GPQA Diamond (with tools)"), url="https://other.example/")

    assert "Shown as not comparable: With tools" in ada.claim(only_claim(home, value="93.6")).text(".outlook")


def test_every_stored_name_that_a_page_may_show_has_its_words():
    tables = {SourceKind: labels.SOURCE_KINDS, Action: labels.ACTIONS, Unit: labels.UNITS, Outcome: labels.OUTCOMES}

    assert all(set(kind) == set(words) for kind, words in tables.items())
