"""What an upload, an edit or a merge may change about a document, and what the desk then says."""

import pytest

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
