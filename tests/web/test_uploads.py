"""What an upload, an edit or a merge may change about a document, and what the desk then says."""

import pytest

from orbench_etl.pipeline.catalog.benchmarks import set_tracked
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.release.publish import roll_back
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.review.queries import list_claims, list_documents
from tests.support.cards import URL, card, only_claim, seen, take_in
from tests.support.desk import DeskClient

FIRST, SECOND = card({"Muse Spark": "8.0"}), card({"Muse Spark": "7.5"})


@pytest.fixture
def ada(home):
    return DeskClient(home, "Ada")


@pytest.fixture
def path(home):
    """The page of a crawled card whose score is approved."""
    document_id = take_in(home, FIRST, title="The card", source_id="meta-blog")
    decisions.approve(home, seen(only_claim(home)), "Ada")
    return f"/review/documents/{document_id}"


def upload(desk, data, **facts):
    return desk.open("/review/upload").submit("/upload", files={"file": ("card.md", data)}, **facts)


def published(home):
    return [score.value for score in read_ledger(home).scores]


def test_a_held_file_with_other_facts_changes_none_and_says_so(home, ada, path):
    before = list(list_documents(home))

    page = upload(ada, FIRST, lab="openai", title="Mine", url="https://mirror.example/", published="2026-01-02")

    assert list(list_documents(home)) == before
    assert "archived already. The document keeps its lab (meta) and date (2026-07-09) and title" in page.text(
        ".confirmation"
    )
    assert "orbench" not in page.text()


@pytest.mark.parametrize("dated", ["", "2026-03-01"])
def test_an_edition_that_may_be_old_is_only_archived_until_a_reviewer_makes_it_current(home, ada, path, dated):
    page = upload(ada, SECOND, url=URL, published=dated)
    assert "only archived, and changes no claim" in page.text(".confirmation")
    assert published(home) == ["8.0"]

    page.submit("/revision")

    assert (published(home), only_claim(home, status="pending")["value"]) == ([], "7.5")


def test_a_replaced_edition_that_is_uploaded_again_stays_replaced(home, ada, path):
    revised = ada.open(path).submit("/edition", files={"file": ("card.md", SECOND)})
    assert "new current revision" in revised.text(".confirmation")
    decisions.approve(home, seen(only_claim(home, value="7.5")), "Ada")

    assert "another has replaced" in upload(ada, FIRST, url=URL).text(".confirmation")
    assert published(home) == ["7.5"]


def test_correcting_a_mistyped_date_lets_in_the_edition_that_it_held_back(home, ada):
    upload(ada, FIRST, url=URL, published="2062-07-09")
    page = upload(ada, SECOND, url=URL, published="2026-08-01")
    assert "before the current edition, of 2062-07-09" in page.text(".confirmation")

    corrected = page.submit("/edit", published="2026-07-09")

    assert "Changed the current revision" in corrected.text(".confirmation")
    assert only_claim(home, status="pending")["value"] == "7.5"


def test_a_lab_and_a_date_can_be_cleared_and_no_crawl_fills_them_until_that_is_undone(home, ada, path):
    cleared = ada.open(path).submit("/edit", lab="", published="")
    take_in(home, FIRST, source_id="meta-blog")
    assert "No lab · System card · No date" in ada.open(path).text(".heading")

    assert "Meta · System card · 2026-07-09" in cleared.submit("/undo").text(".heading")


def test_the_second_correction_of_one_fact_is_refused_and_can_then_be_sent_knowingly(home, ada, path):
    graces = DeskClient(home, "Grace").open(path)
    ada.open(path).submit("/edit", lab="openai", title="Ada's title")

    refused = graces.submit("/edit", lab="anthropic")
    assert (refused.status, refused.fields("/edit")["lab"]) == (409, "anthropic")
    assert "changed its lab to openai" in refused.text("[role=alert]")

    assert "Ada's title Anthropic" in refused.submit("/edit").text(".heading")


def test_junk_is_set_aside_and_brought_back(home, ada):
    page = upload(ada, FIRST).submit("/set-aside")
    assert (list(list_documents(home)), read_ledger(home).documents, only_claim(home)["status"]) == ([], (), "rejected")

    page.submit("/undo")

    assert (len(list(list_documents(home))), only_claim(home)["status"]) == (1, "pending")


@pytest.mark.parametrize("how", ["upload", "switch", "corrected date"])
def test_undoing_a_change_of_revision_restores_the_approved_scores_and_empties_the_queue(home, ada, how):
    take_in(home, card({"Muse Spark": "8.0", "GPT-5.4": "8.3", "GPT-5.5": "2.0"}), source_id="meta-blog")
    ada.claim(only_claim(home, value="8.3")).submit("/correct", setting="high")
    document = ada.open("/review").follow("Start reviewing").submit("/approve").follow("Documents")
    document = (
        document.follow("All").follow("Untitled").submit("/claims", label="GPT-4o", value="1.5", locator="Fig. 1")
    )
    before, other = read_ledger(home).scores, card({"Muse Spark": "7.5", "GPT-5.4": "8.4", "Zephyrine Q": "3.0"})
    changed = document.submit(
        "/edition", {"file": ("card.md", other)}, published="" if how == "upload" else "2026-03-01"
    )
    if how != "upload":
        changed = changed.submit("/revision") if how == "switch" else changed.submit("/edit", published="2026-02-01")
    assert sorted(published(home)) == ["1.5", "2.0"]

    undone = changed.submit("/undo")

    assert (read_ledger(home).scores, ada.open("/review").text("h1")) == (before, "0 claims waiting")
    undone.submit("/revision")
    assert sorted(each["value"] for each in list_claims(home, status="pending")) == ["3.0", "7.5", "8.4"]


def test_an_edition_is_not_undone_from_under_a_later_decision(home, ada, path):
    revised = ada.open(path).submit("/edition", files={"file": ("card.md", SECOND)})
    approved = DeskClient(home, "Grace").claim(only_claim(home, value="7.5")).submit("/approve")

    assert "worked on since, by Grace" in revised.submit("/undo").text("[role=alert]")
    assert published(home) == ["7.5"]

    approved.submit("/undo")
    revised.submit("/undo")
    assert published(home) == ["8.0"]


@pytest.mark.parametrize("again", ["upload", "crawl"])
def test_an_undone_upload_leaves_nothing_in_the_way_of_the_same_file_with_the_right_facts(home, ada, again):
    upload(ada, FIRST, lab="openai", title="Mistyped", url=URL).submit("/undo")
    assert (list(list_documents(home)), ada.open("/review").text("h1")) == ([], "0 claims waiting")

    if again == "upload":
        assert "It is a new document" in upload(ada, FIRST, lab="meta", title="Right", url=URL).text(".confirmation")
    else:
        take_in(home, FIRST, title="Right", source_id="meta-blog")

    assert only_claim(home, status="pending", lab="meta", title="Right", url=URL)["flags"] == []


def test_undoing_an_upload_takes_back_the_facts_that_it_filled_in(home, ada):
    upload(ada, FIRST)
    assert upload(ada, FIRST).form("/undo") is None

    assert "No lab" in upload(ada, FIRST, lab="openai").submit("/undo").text(".heading")
    assert "Meta" in upload(ada, FIRST, lab="meta").text(".heading")


def test_a_lab_is_found_by_its_shown_name_and_withdrawn_claims_are_not_counted(home, ada):
    take_in(home, card({"Muse Spark": "8.0", "GPT-5.4": "8.3"}), lab_id="thinking-machines")
    decisions.withdraw(home, seen(only_claim(home, value="8.0")), "Ada")

    assert ada.open("/review/documents", show="all", search="Thinking Machines Lab").texts(".entries .tag") == [
        "1 claim, 1 waiting"
    ]


def test_a_typed_claim_ranks_by_default_and_the_form_keeps_what_a_charts_bars_share(home, ada, path):
    first = ada.open(path).submit("/claims", label="GPT-5.4", value="4.8", locator="Figure 2")
    assert "will not rank" not in first.text(".confirmation")

    second = first.submit("/claims", label="GPT-4o", value="5.8", metric="compliance")

    assert {"metric": "compliance", "locator": "Figure 2", "label": ""}.items() <= second.fields("/claims").items()
    assert {each["locator"] for each in list_claims(home) if each["origin"] == "typed"} == {"Figure 2"}


def test_a_claim_typed_for_another_benchmark_is_shown_with_that_ones_metrics_first(home, ada, path):
    set_tracked(home, ["gdpval-aa"], tracked=True)

    switched = ada.open(path).submit("/claims", benchmark="gdpval-aa", label="GPT-5.4", value="1672", locator="Fig. 2")
    assert "Nothing is added yet" in switched.text("[role=alert]")
    switched.submit("/claims")

    assert only_claim(home, value="1672", benchmark="gdpval-aa", status="approved")["unit"] == "points"


def test_the_history_lists_uploads_releases_rollbacks_and_the_registrys_edits(home, ada, path):
    ada.open("/review/publish").submit("/publish")
    upload(ada, card({"GPT-5.4": "8.3"}))
    ada.open("/review/models/muse-spark").submit("/edit", name="Muse Spark One")
    ada.open("/review/publish").submit("/publish")
    roll_back(home, by="Grace")

    assert ada.open("/review/history").texts(".step b") == [
        "Rolled back to the release",
        "Published the release",
        "Registry:",
        "Took in a file for",
        "Published the release",
        "Approved",
    ]
