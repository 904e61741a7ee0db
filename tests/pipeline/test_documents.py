"""Which bytes are one document, and a reviewer's corrections to that."""

from datetime import date

import pytest

from orbench_etl.domain.errors import InputError
from orbench_etl.pipeline import deciding
from orbench_etl.pipeline.claims import list_claims, list_documents
from orbench_etl.pipeline.document_edits import edit_document, merge_documents
from orbench_etl.pipeline.ledger import read_ledger
from orbench_etl.pipeline.reading import due_documents, read_documents
from orbench_etl.pipeline.tracking import set_tracked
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
    assert (read_documents(home).documents, due_documents(home)) == (1, {})

    set_tracked(home, ["ifeval"], tracked=True)

    assert read_documents(home).new_claims == 1
    assert only_claim(home)["benchmark"] == "ifeval"


def test_a_corrected_lab_changes_whose_claim_it_is_and_survives_a_crawl(home):
    document_id = take_in(home, card({"Muse Spark": "8.0"}), lab_id="openai")
    deciding.approve(home, seen(only_claim(home)), "first")

    edit_document(home, document_id, "first", lab_id="meta", published=date(2026, 6, 12))
    take_in(home, card({"Muse Spark": "8.0"}), lab_id="openai")

    assert [(score.source_kind, score.date) for score in read_ledger(home).scores] == [("lab_claim", date(2026, 6, 12))]


@pytest.fixture
def copies(home):
    kept = take_in(home, card({"Muse Spark": "8.0"}))
    return kept, take_in(home, card({"Muse Spark": "8.0"}, preface="A copy."), url=MIRROR)


def test_decisions_and_old_ids_survive_a_merge(home, copies):
    kept, duplicate = copies
    decided = only_claim(home, document_id=duplicate)
    deciding.approve(home, seen(decided), "first")

    merge_documents(home, duplicate, kept, "second")

    assert [(score.claim_id, score.document_id) for score in read_ledger(home).scores] == [(decided["id"], kept)]
    assert sorted(each["status"] for each in list_claims(home, document_id=duplicate)) == ["approved", "superseded"]
    assert only_claim(home, status="approved")["flags"] == []
    assert arrive(home, b"later", url=MIRROR).document_id == kept


def test_copies_that_were_decided_differently_are_not_merged(home, copies):
    kept, duplicate = copies
    deciding.approve(home, seen(only_claim(home, document_id=kept)), "first")
    deciding.reject(home, seen(only_claim(home, document_id=duplicate)), "first")

    with pytest.raises(InputError, match="decided differently"):
        merge_documents(home, duplicate, kept, "second")

    assert len(list(list_documents(home))) == 2
