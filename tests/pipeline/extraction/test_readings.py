from sqlmodel import select

from orbench_etl.domain.documents import Mention, Notice, Outcome, Reading
from orbench_etl.pipeline.extraction.readings import current_readings, mark_due, methods_of, store_readings
from orbench_etl.store.tables.documents import BenchmarkSet, Document, StoredReading
from tests.support.cards import arrive

MENTIONED = Reading("b", Outcome.MENTIONED, mentions=(Mention("We ran B."),))


def absent(benchmark, *notices):
    return Reading(benchmark, Outcome.ABSENT, notices=tuple(map(Notice, notices)))


def store(home, data, readings, **known):
    document_id = arrive(home, data, **known).document_id
    with home.write() as session:
        store_readings(session, session.get(Document, document_id), readings, "first method")
    return document_id


def outcomes(home, **filters):
    with home.read() as session:
        found = current_readings(session, **filters)
        return [(each.benchmark, each.outcome, *(notice["name"] for notice in each.notices)) for each in found]


def test_absent_is_derived_and_documents_share_what_they_were_read_for(either_home):
    readings = [absent("c", "page_not_read"), MENTIONED, absent("a", "page_not_read")]
    first, _ = (store(either_home, name.encode(), readings, url=f"https://lab.example/{name}") for name in "xy")

    assert outcomes(either_home, document_ids=[first]) == [
        ("a", "absent", "page_not_read"),
        ("b", "mentioned"),
        ("c", "absent", "page_not_read"),
    ]
    assert outcomes(either_home, benchmark="b") == [("b", "mentioned")] * 2
    assert outcomes(either_home, benchmark="never-read") == []
    with either_home.read() as session:
        assert session.exec(select(StoredReading.benchmark)).all() == ["b", "b"]
        assert len(session.exec(select(BenchmarkSet)).all()) == 1


def test_a_benchmark_that_is_read_later_changes_no_other_benchmarks_reading(home):
    store(home, b"A post.", [absent("a", "page_not_read"), MENTIONED])

    store(home, b"A post.", [absent("c")])

    assert outcomes(home) == [("a", "absent", "page_not_read"), ("b", "mentioned"), ("c", "absent")]


def test_a_new_revision_has_no_outcome_until_it_is_read_and_then_only_its_own(home):
    store(home, b"A post.", [absent("a"), MENTIONED])

    arrive(home, b"An edited post.")
    assert outcomes(home) == []

    store(home, b"An edited post.", [absent("b")])
    assert outcomes(home) == [("b", "absent")]


def test_a_document_that_is_due_again_keeps_its_outcomes(home):
    document_id = store(home, b"A post.", [absent("a"), MENTIONED])

    with home.write() as session:
        mark_due(session, document_id)
        assert methods_of(session, session.get(Document, document_id)) == {"a": "", "b": ""}

    assert outcomes(home) == [("a", "absent"), ("b", "mentioned")]
