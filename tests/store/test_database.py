"""What the rest of the product relies on, on SQLite and on PostgreSQL alike."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError
from sqlmodel import select

from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.dates import parse_date
from orbench_etl.pipeline.review.decisions import approve
from orbench_etl.pipeline.review.queries import list_claims, list_decisions
from orbench_etl.store.home import Home
from orbench_etl.store.tables import all_tables
from orbench_etl.store.tables.documents import Address, Document, Revision
from orbench_etl.store.tables.facts import Fact
from tests.support.cards import arrive, card, only_claim, seen, take_in


def test_the_migrations_build_exactly_the_tables_that_the_code_declares(either_home):
    with either_home.database.connect(writing=False) as connection:
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []


def test_an_instant_is_kept_in_utc_and_the_publication_date_stays_the_publishers(either_home):
    printed = "2026-07-09T23:30-07:00"
    arrive(either_home, b"A post.", published=parse_date(printed), seen_at=datetime.fromisoformat(printed))

    with either_home.read() as session:
        revision, document = session.exec(select(Revision)).one(), session.exec(select(Document)).one()
    assert revision.first_seen_at.isoformat() == datetime(2026, 7, 10, 6, 30, tzinfo=UTC).isoformat()
    assert document.published == revision.published == date(2026, 7, 9)


def test_values_keep_their_printed_digits(either_home):
    values = {"Nova 1": "8.0", "Nova 2": "8.00", "Nova 3": "0.794", "Nova 4": "10"}
    take_in(either_home, card(values))

    assert {claim["model_label"]: claim["value"] for claim in list_claims(either_home)} == values


def test_characters_that_a_database_refuses_become_visible_damage(either_home):
    arrive(either_home, b"A post.", title="Nova\x00 \ud83d ß 模型 🙂", about=("Nova\x00",))

    with either_home.read() as session:
        assert session.exec(select(Document)).one().title == "Nova\ufffd \ufffd ß 模型 🙂"
        assert session.get(Document, "typed\x00into a search box") is None


@pytest.mark.parametrize("change", ["UPDATE decisions SET reviewer = 'someone else'", "DELETE FROM decisions"])
def test_decisions_are_append_only(either_home, change):
    take_in(either_home, card({"Nova 1": "8.0"}))
    approve(either_home, seen(only_claim(either_home)), "first")

    with pytest.raises(IntegrityError, match="append-only"), either_home.write() as session:
        session.connection().execute(text(change))
    assert [decision["reviewer"] for decision in list_decisions(either_home)] == ["first"]


def test_a_row_that_refers_to_nothing_is_refused_with_its_whole_transaction(either_home):
    with pytest.raises(IntegrityError), either_home.write() as session:
        session.add(Fact(name="written", value="first"))
        session.flush()
        session.add(Address(address="https://lab.example/", document_id="nothing", sha256="0"))

    with either_home.read() as session:
        assert session.get(Fact, "written") is None


def test_a_reader_sees_one_moment_and_holds_up_no_writer(either_home):
    with either_home.read() as reader:
        assert reader.exec(select(Fact)).all() == []
        with either_home.write() as writer:
            writer.add(Fact(name="new", value="1"))
        assert reader.exec(select(Fact)).all() == []


def test_writers_take_turns_so_no_update_is_lost(either_home):
    with either_home.write() as session:
        session.add(Fact(name="count", value="0"))

    def count_up(_):
        with either_home.write() as session:
            fact = session.get(Fact, "count")
            fact.value = str(int(fact.value) + 1)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(count_up, range(80)))
    with either_home.read() as session:
        assert session.get(Fact, "count").value == "80"


def test_four_runs_commit_while_a_reviewer_approves_and_each_write_lands_once(either_home):
    take_in(either_home, card({"Nova 0": "1.0"}))
    viewed, start = seen(only_claim(either_home)), threading.Barrier(5)

    def write(number):
        with Home.open(either_home.path) as own:
            start.wait()
            if number:
                take_in(own, card({f"Nova {number}": f"{number}.5"}), url=f"https://lab.example/{number}")
            else:
                approve(own, viewed, "reviewer")

    with ThreadPoolExecutor(5) as threads:
        list(threads.map(write, range(5)))

    found = sorted((claim["value"], claim["status"]) for claim in list_claims(either_home))
    assert found == [("1.0", "approved"), *((f"{number}.5", "pending") for number in range(1, 5))]
    assert len(list(list_decisions(either_home))) == 1


def test_a_new_home_can_be_opened_by_several_at_once(either_path):
    start = threading.Barrier(4)

    def open_and_write(number):
        start.wait()
        with Home.open(either_path) as home, home.write() as session:
            session.add(Fact(name=str(number), value=""))

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(open_and_write, range(4)))
    with Home.open(either_path) as home, home.read() as session:
        assert len(session.exec(select(Fact)).all()) == 4


def test_a_number_too_large_for_postgresql_is_refused_in_plain_words(postgresql, tmp_path, monkeypatch):
    monkeypatch.setenv("ORBENCH_DATABASE_URL", postgresql.new_database())
    with Home.open(tmp_path) as home, pytest.raises(InputError, match="cannot hold a value"), home.write() as session:
        session.connection().execute(text("SELECT 3000000000::integer"))
