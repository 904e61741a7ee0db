"""Which bytes are one document, and a reviewer's corrections to that."""

from datetime import date

import pytest

from orbench_etl.domain.claims import Interpretation
from orbench_etl.domain.errors import InputError
from orbench_etl.pipeline.catalog.benchmarks import set_tracked
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.ingest.edits import edit_document, merge_documents
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.review.corrections import TypedClaim, add_claim, correct
from orbench_etl.pipeline.review.queries import list_claims, list_documents
from orbench_etl.pipeline.review.undo import undo_step
from orbench_etl.review.decisions import DocumentState, Step
from tests.support.cards import URL, arrive, card, only_claim, seen, take_in

MIRROR = "https://cdn.example/card.pdf"


def current(home):
    [document] = list_documents(home)
    return home.snapshots.get(document["sha256"])


def test_a_file_imported_today_and_crawled_tomorrow_is_one_document(home):
    imported = arrive(home, b"one", url=None)
    crawled = arrive(home, b"one")
    revised = arrive(home, b"two", url="http://www.lab.example/card/?utm_source=feed#results")

    assert imported.document_id == crawled.document_id == revised.document_id
    assert [each.new_revision for each in (imported, crawled, revised)] == [True, False, True]
    assert [each["url"] for each in list_documents(home)] == [URL]


def test_the_same_path_on_two_ports_is_two_documents(home):
    assert (
        arrive(home, b"one", url="http://127.0.0.1:1/a").document_id
        != arrive(home, b"two", url="http://127.0.0.1:2/a").document_id
    )


def test_an_old_address_that_serves_the_old_edition_does_not_bring_it_back(home):
    arrive(home, b"one")
    arrive(home, b"one", url=MIRROR)
    arrive(home, b"two")
    arrive(home, b"one", url=MIRROR)

    assert current(home) == b"two"


def test_bytes_with_the_same_content_are_no_new_revision(home):
    arrive(home, b"words, 5 downloads", content_hash="words")

    assert not arrive(home, b"words, 6 downloads", content_hash="words").new_revision
    assert current(home) == b"words, 5 downloads"


def test_importing_an_earlier_edition_archives_it_and_changes_nothing(home):
    arrive(home, b"July")

    assert arrive(home, b"April", published=date(2026, 4, 14), stated=("published",)).new_revision
    assert current(home) == b"July"


def test_a_document_is_read_once_until_another_benchmark_is_tracked(home):
    arrive(home, card({"Muse Spark": "91.0"}, header="IFEval (%)"))
    assert [read_documents(home).documents for _ in range(2)] == [1, 0]

    set_tracked(home, ["ifeval"], tracked=True)

    assert read_documents(home).new_claims == 1
    assert only_claim(home)["benchmark"] == "ifeval"


def test_a_corrected_lab_changes_whose_claim_it_is_and_survives_a_crawl(home):
    document_id = take_in(home, card({"Muse Spark": "8.0"}), lab_id="openai")
    decisions.approve(home, seen(only_claim(home)), "first")

    edit_document(home, document_id, DocumentState(lab_id="meta", published=date(2026, 6, 12)), "first")
    take_in(home, card({"Muse Spark": "8.0"}), lab_id="openai")

    assert [(score.source_kind, score.date) for score in read_ledger(home).scores] == [("lab_claim", date(2026, 6, 12))]


@pytest.fixture
def copies(home):
    kept = take_in(home, card({"Muse Spark": "8.0"}))
    return kept, take_in(home, card({"Muse Spark": "8.0"}, preface="A copy."), url=MIRROR)


def test_decisions_and_old_ids_survive_a_merge(home, copies):
    kept, duplicate = copies
    decided = only_claim(home, document_id=duplicate)
    decisions.approve(home, seen(decided), "first")

    merge_documents(home, duplicate, kept, "second")

    assert [(score.claim_id, score.document_id) for score in read_ledger(home).scores] == [(decided["id"], kept)]
    assert sorted(each["status"] for each in list_claims(home, document_id=duplicate)) == ["approved", "superseded"]
    assert only_claim(home, status="approved")["flags"] == []
    assert arrive(home, b"later", url=MIRROR).document_id == kept


def test_copies_that_were_decided_differently_are_not_merged(home, copies):
    kept, duplicate = copies
    decisions.approve(home, seen(only_claim(home, document_id=kept)), "first")
    decisions.reject(home, seen(only_claim(home, document_id=duplicate)), "first")

    with pytest.raises(InputError, match="decided differently"):
        merge_documents(home, duplicate, kept, "second")

    assert len(list(list_documents(home))) == 2


def test_equal_corrections_become_one_in_a_merge_and_leave_with_a_revision(home, copies):
    entry = TypedClaim("8.0", Interpretation("over_refusal", "hard-1k"))
    for document_id in copies:
        correct(home, only_claim(home, document_id=document_id)["id"], None, entry, "first")

    merge_documents(home, copies[1], copies[0], "first")
    assert len(read_ledger(home).scores) == 1

    take_in(home, card({"Muse Spark": "12.0"}))
    assert read_ledger(home).scores == ()


def facts(home):
    return [(each["lab"], each["kind"], each["title"], each["published"], each["url"]) for each in list_documents(home)]


def test_a_reviewers_correction_survives_a_repeated_import(home):
    document_id = take_in(home, card({"Muse Spark": "8.0"}))
    edit_document(home, document_id, DocumentState(lab_id="openai", published=None), "first")

    again = arrive(home, card({"Muse Spark": "8.0"}), stated=("lab_id", "published"))

    assert again.overruled == ("lab_id", "published")
    assert facts(home) == [("openai", "system_card", "Untitled", None, URL)]


def test_the_kept_document_keeps_its_facts_whatever_was_said_of_the_mirror(home):
    kept = take_in(home, card({"Muse Spark": "8.0"}), title="The card")
    before = facts(home)
    said = {"lab_id": "openai", "kind": "paper", "title": "A mirror", "published": date(2026, 1, 1)}
    mirror = take_in(home, card({"Muse Spark": "8.0"}, preface="A copy."), url=MIRROR, stated=tuple(said), **said)
    edit_document(home, mirror, DocumentState(title="The mirror"), "first")

    merge_documents(home, mirror, kept, "first")

    assert facts(home) == before


def test_undoing_a_merge_gives_back_the_claims_the_addresses_and_the_published_scores(home):
    kept = take_in(home, card({"Muse Spark": "8.0", "GPT-5.4": "8.3"}), lab_id=None)
    mirror = take_in(home, card({"Muse Spark": "8.0", "GPT-5.4": "9.9", "GPT-4o": "1.0"}), url=MIRROR)
    decisions.approve(home, {claim["id"]: None for claim in list_claims(home, document_id=mirror)}, "first")

    def state():
        claims = [(each["id"], each["document_id"], each["status"], each["flags"]) for each in list_claims(home)]
        return read_ledger(home).scores, facts(home), claims

    before = state()
    merge_documents(home, mirror, kept, step := Step("first"))
    assert sorted(score.value for score in read_ledger(home).scores) == ["1.0", "8.0"]

    undo_step(home, step.id, Step("second"))

    assert state() == before
    assert arrive(home, b"later", url=MIRROR).document_id == mirror


def test_a_correction_made_after_a_merge_goes_back_with_its_claim(home, copies):
    kept, duplicate = copies
    claim = only_claim(home, document_id=duplicate)
    decisions.approve(home, seen(claim), "first")
    merge_documents(home, duplicate, kept, step := Step("first"))
    typed = correct(home, claim["id"], None, TypedClaim("8.5", Interpretation("over_refusal")), "first")

    undo_step(home, step.id, Step("first"))

    assert [(each.claim_id, each.document_id, each.sha256) for each in read_ledger(home).scores] == [
        (typed, duplicate, claim["sha256"])
    ]


@pytest.mark.parametrize("is_undone", [True, False])
def test_a_number_typed_into_both_copies_is_published_once_and_blocks_no_merge(home, copies, is_undone):
    entry = TypedClaim("4.8", Interpretation("over_refusal"))
    typed = [add_claim(home, each, "or-bench", "GPT-5.4", entry, "first", locator="Figure 1") for each in copies]
    if is_undone:
        decisions.undo(home, {typed[0]: None}, "first")

    merge_documents(home, copies[1], copies[0], "first")

    assert [score.value for score in read_ledger(home).scores] == ["4.8"]


def test_an_edition_imported_without_its_url_joins_the_document_when_it_is_crawled(home):
    second = card({"Muse Spark": "9.0"})
    crawled = take_in(home, card({"Muse Spark": "8.0"}))
    take_in(home, second, url=None)
    decisions.approve(home, {claim["id"]: None for claim in list_claims(home)}, "first")

    take_in(home, second)

    assert [(score.value, score.document_id) for score in read_ledger(home).scores] == [("9.0", crawled)]
    assert len(list(list_documents(home))) == 1


def test_two_cards_that_shared_their_bytes_part_when_each_gets_its_own(home):
    first = arrive(home, b"the family's README")
    arrive(home, b"the family's README", url=MIRROR)

    assert arrive(home, b"one card").document_id == first.document_id
    second = arrive(home, b"another card", url=MIRROR)

    assert second.new_document
    assert arrive(home, b"another card, revised", url=MIRROR).document_id == second.document_id


def test_a_later_edition_does_not_redate_the_document(home):
    for _ in range(2):
        arrive(home, b"May", published=date(2026, 5, 26), stated=("published",))
    for _ in range(2):
        arrive(home, b"September", published=date(2026, 9, 1), stated=("published",))

    assert [each["published"] for each in list_documents(home)] == [date(2026, 5, 26)]
    assert current(home) == b"September"


def test_importing_again_corrects_a_mistyped_date_or_url(home):
    arrive(home, b"July", url=f"{URL}-mistyped")
    arrive(home, b"July")
    assert (
        "before the current" in arrive(home, b"August", published=date(2025, 8, 1), stated=("published",)).only_archived
    )

    arrive(home, b"August", published=date(2026, 8, 1), stated=("published",))

    assert current(home) == b"August"
    assert [each["url"] for each in list_documents(home)] == [URL]
