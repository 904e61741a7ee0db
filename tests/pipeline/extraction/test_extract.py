"""A snapshot is parsed once. All that follows is a query on what was stored."""

import pytest

from orbench_etl.domain.arrivals import PagePicture
from orbench_etl.extract.reader import read_content
from orbench_etl.pipeline.catalog.benchmarks import set_tracked
from orbench_etl.pipeline.extraction import extract
from orbench_etl.pipeline.extraction.contents import store_content
from orbench_etl.pipeline.extraction.extract import read_documents, unread_snapshots
from orbench_etl.pipeline.extraction.readings import current_readings
from orbench_etl.pipeline.ingest.documents import store_pictures
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.review.queries import list_claims
from orbench_etl.store.tables.documents import Document, Picture
from tests.support.cards import arrive, card, only_claim, seen, take_in

CARD = b"""# Nova 2 model card

| Model | IFEval (%) | Zebra-Bench Pro (%) |
|---|---|---|
| GPT-4o | 81.0 | 40.5 |
| GPT-5.4 | 90.2 | 52.0 |
"""


def write_spec(home, name, text):
    (home.path / "benchmarks").mkdir(exist_ok=True)
    (home.path / "benchmarks" / f"{name}.yaml").write_text(text)


def outcomes(home):
    with home.read() as session:
        return {each.benchmark: each.outcome for each in current_readings(session)}


def lose_snapshots(home):
    for path in (home.path / "snapshots").glob("*/*"):
        path.unlink()


def test_tracking_a_benchmark_or_editing_a_spec_needs_no_snapshot(home):
    arrive(home, CARD)
    assert (read_documents(home).snapshots, outcomes(home)) == (1, {"or-bench": "absent"})
    lose_snapshots(home)

    set_tracked(home, ["ifeval"], tracked=True)
    write_spec(home, "zebra", "name: Zebra-QA\ntracked: true")
    assert read_documents(home).new_claims == 2
    assert outcomes(home) == {"or-bench": "absent", "ifeval": "claims", "zebra": "absent"}

    write_spec(home, "zebra", "name: Zebra-QA\nnames: [Zebra-Bench Pro]\ntracked: true")
    summary = read_documents(home)
    assert (summary.snapshots, summary.new_claims, summary.unreadable) == (0, 2, [])
    assert {claim["value"] for claim in list_claims(home, benchmark="zebra")} == {"40.5", "52.0"}
    assert read_documents(home).documents == 0


def test_a_new_reader_parses_again_and_changes_no_claim_that_it_reads_alike(home, monkeypatch):
    take_in(home, card({"Muse Spark": "8.0"}))
    decisions.approve(home, seen(only_claim(home)), "first")
    before = only_claim(home)
    assert unread_snapshots(home) == {}

    monkeypatch.setattr(extract, "EXTRACTOR_VERSION", "next")
    summary = read_documents(home)

    assert (summary.snapshots, summary.documents, summary.new_claims) == (1, 1, 0)
    assert only_claim(home) == before


def test_a_lost_snapshot_is_reported_at_each_run_until_it_is_back(home):
    arrive(home, CARD)
    lose_snapshots(home)

    for _ in range(2):
        [lost] = read_documents(home).unreadable
        assert "Import the file again" in lost.cause
    assert outcomes(home) == {}


def test_a_document_that_was_set_aside_is_not_read(home):
    document_id = arrive(home, CARD).document_id
    with home.write() as session:
        session.get(Document, document_id).set_aside = True

    assert unread_snapshots(home) == {}


def test_a_picture_is_read_once_for_all_its_pages_and_a_broken_one_spoils_none(home):
    picture = home.snapshots.put(b"\x89PNG\r\n\x1a\n cut off")
    for name in ("first", "second"):
        document_id = take_in(home, card({"Muse Spark": "8.0"}, preface=name), url=f"https://lab.example/{name}")
        with home.write() as session:
            revision = session.get(Document, document_id).sha256
            session.add(Picture(revision_sha256=revision, position=0, url="results.png", sha256=picture))

    summary = read_documents(home)

    assert (summary.snapshots, summary.documents, summary.unreadable) == (1, 2, [])
    assert unread_snapshots(home) == {}


def show_picture(home, document_id, scores):
    """The picture's content is stored as the reader would store it, which spares the test its OCR."""
    data = card(scores)
    sha256 = home.snapshots.put(data)
    with home.write() as session:
        store_content(session, sha256, read_content(data), extract.reader_method(home))
        store_pictures(session, session.get(Document, document_id).sha256, [PagePicture("results.png", sha256=sha256)])
    read_documents(home)


def test_a_picture_that_is_swapped_under_an_unchanged_page_counts_as_a_revision(home):
    document_id = take_in(home, b"# Introducing Muse Spark\n\nThe results are in the picture below.\n")
    show_picture(home, document_id, {"Muse Spark": "8.0", "GPT-5.4": "8.3", "GPT-4o": "6.8"})
    decisions.approve(home, {claim["id"]: None for claim in list_claims(home)}, "first")

    show_picture(home, document_id, {"Muse Spark": "7.5", "GPT-5.4": "8.3"})

    assert {(claim["value"], claim["status"], *claim["flags"]) for claim in list_claims(home)} == {
        ("8.0", "superseded"),
        ("7.5", "pending"),
        ("8.3", "approved"),
        ("6.8", "approved", "no_longer_printed"),
    }


@pytest.mark.parametrize("is_in_the_catalog", [True, False])
def test_an_approved_claim_whose_label_now_means_another_benchmark_is_warned(home, is_in_the_catalog):
    write_spec(home, "zebra", "name: Zebra-Bench\nnames: [Zebra-Bench Pro]\ntracked: true")
    take_in(home, CARD)
    claim = only_claim(home, value="40.5")
    decisions.approve(home, seen(claim), "first")

    write_spec(home, "zebra", "name: Zebra-Bench\ntracked: true")
    if is_in_the_catalog:
        write_spec(home, "zebra-pro", "name: Zebra-Bench Pro")
    read_documents(home)

    after = only_claim(home, id=claim["id"], status="approved")
    assert (after["warnings"], after["flags"]) == (["other_benchmark"], ["missed_by_extractor"])

    write_spec(home, "zebra", "name: Zebra-Bench\nnames: [Zebra-Bench Pro]\ntracked: true")
    read_documents(home)
    assert only_claim(home, id=claim["id"], flags=[])["warnings"] == []
