"""Older data is backed up and migrated, newer data is refused, and every released format opens for ever."""

import shutil
import tarfile

import pytest
from sqlalchemy import text

from orbench_etl.domain.errors import OrbenchError
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.extraction.readings import current_readings
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.extraction.results import list_results
from orbench_etl.pipeline.release.publish import latest_table, publish
from orbench_etl.pipeline.release.verify import verify_release
from orbench_etl.pipeline.restore import restore
from orbench_etl.pipeline.review.decisions import approve
from orbench_etl.pipeline.review.queries import list_claims, list_decisions
from orbench_etl.store import schema
from orbench_etl.store.home import Home
from orbench_etl.store.rows import tables_of, write_rows
from orbench_etl.store.tables.claims import Claim
from tests.operations import format_1, format_2
from tests.support.cards import card, only_claim, seen, take_in
from tests.support.operating import stored_rows, tables

# It rebuilds, on SQLite, a table that other rows refer to, and it changes data.
NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision = "9000"
down_revision = "{head}"


def upgrade():
    with op.batch_alter_table("documents") as documents:
        documents.add_column(sa.Column("shouted", sa.String()))
        documents.alter_column("title", type_=sa.Text())
    op.execute("UPDATE documents SET shouted = upper(title)")
    {then}
"""


@pytest.fixture
def old_home(either_home):
    take_in(either_home, card({"GPT-4o": "8.0"}), title="A card")
    approve(either_home, seen(only_claim(either_home)), "first")
    return either_home.path


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(then=""):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions/9000_next.py").write_text(NEXT_MIGRATION.format(head=schema.known_formats()[-1], then=then))
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return install


def test_an_older_database_is_backed_up_once_and_migrated(old_home, next_release, tmp_path, monkeypatch):
    before = stored_rows(old_home)
    next_release()
    for _ in range(2):
        with Home.open(old_home) as home:
            assert schema.stored_format(home.database) == "9000"
    after = stored_rows(old_home)
    assert after == before | {"documents": [before["documents"][0] | {"shouted": "A CARD"}]}

    [backup] = (old_home / "backups").iterdir()
    restore(backup, tmp_path / "by-the-new-release")
    assert stored_rows(tmp_path / "by-the-new-release") == after

    monkeypatch.undo()
    with pytest.raises(schema.NewerFormatError, match="Upgrade orbench-etl"):
        Home.open(old_home)
    restore(backup, tmp_path / "by-the-old-release")
    assert stored_rows(tmp_path / "by-the-old-release") == before


def test_a_migration_that_fails_leaves_the_old_format_whole(old_home, next_release):
    before = stored_rows(old_home)
    next_release(then="raise ZeroDivisionError")
    with pytest.raises(ZeroDivisionError):
        Home.open(old_home)
    assert stored_rows(old_home) == before


def test_without_its_backup_there_is_no_migration(old_home, next_release):
    before = stored_rows(old_home)
    (old_home / "backups").write_text("A file, where the folder should be.")
    next_release()
    with pytest.raises(OrbenchError, match="was not written"):
        Home.open(old_home)
    assert stored_rows(old_home) == before


def test_a_newer_database_is_refused_and_left_alone(either_home):
    with either_home.write() as session:
        session.connection().execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(schema.NewerFormatError, match="format 9999"):
        Home.open(either_home.path)
    with either_home.read() as session:
        assert session.connection().scalar(text("SELECT version_num FROM alembic_version")) == "9999"


def assert_is_the_demo_and_still_works(path):
    with Home.open(path) as home:
        table, decisions = latest_table(home, "or-bench", "claims"), list(list_decisions(home))
        assert {row["source_kind"] for row in table} == {"official_leaderboard", "lab_claim"}
        assert {row["claim_id"] for row in table} <= {decision["claim_id"] for decision in decisions}
        assert verify_release(home).passed

        released = tables(path)
        publish(home, force=True)
        for name, rows in tables(path).items():
            if name in ("scores.csv", "documents.csv", "leaderboard.csv"):
                assert [{key: row[key] for key in released[name][0]} for row in rows] == released[name]

        approve(home, seen(next(iter(list_claims(home, status="pending")))), "years later")
        assert publish(home).created
        assert list(list_decisions(home))[:-1] == decisions
        assert latest_table(home, "or-bench", "claims")[0]["claim_id"] == table[0]["claim_id"]


def unpack(home, folder):
    with tarfile.open(home) as packed:
        packed.extractall(folder, filter="data")
    return folder


EACH_FORMAT = pytest.mark.parametrize("kept", [format_1, format_2], ids=["format_1", "format_2"])


@EACH_FORMAT
def test_the_home_of_each_format_opens(kept, tmp_path):
    assert_is_the_demo_and_still_works(unpack(kept.HOME, tmp_path))


@pytest.mark.slow
@EACH_FORMAT
def test_the_backup_of_each_format_restores(kept, either_path):
    assert restore(kept.BACKUP, either_path).faults == []
    assert_is_the_demo_and_still_works(either_path)


@EACH_FORMAT
def test_todays_reader_finds_every_claim_of_an_old_home_again(kept, tmp_path):
    def claims():
        return {each["id"]: (each["status"], each["value"], each["model_id"]) for each in list_claims(home)}

    with Home.open(unpack(kept.HOME, tmp_path)) as home:
        before, decisions = claims(), list(list_decisions(home))
        read_documents(home)
        resolve_claims(home)

        assert claims() == before
        assert list(list_decisions(home)) == decisions
        standing = (each for each in list_claims(home) if each["origin"] != "board" and each["status"] != "superseded")
        assert {each["claim_id"] for each in list_results(home)} - {None} == {each["id"] for each in standing}
        assert verify_release(home).passed


def test_migrating_format_1_keeps_its_rows_and_its_proposals(either_path, tmp_path):
    before = stored_rows(unpack(format_1.HOME, tmp_path / "old"))
    proposed_to = next(claim for claim in before["claims"] if claim["status"] == "approved")
    proposed_to |= {"flags": ["change_proposed"], "sample_size": None}
    proposed_to["reading"] |= {"sample_size": 1319}
    with Home(either_path) as home:
        schema.migrate(home.database, "0001")
        with home.database.connect(writing=True) as connection:
            for table in tables_of(connection, "0001"):
                write_rows(connection, table, before[table.name])

    with Home.open(either_path) as home, home.read() as session:
        assert session.get(Claim, proposed_to["id"]).proposed == {"sample_size": 1319}
        derived = {(each.document_id, each.benchmark, each.outcome) for each in current_readings(session)}

    after, readings = stored_rows(either_path), before.pop("readings")
    assert derived == {
        (each["document_id"], each["benchmark"], each["outcome"]) for each in readings if each["current"]
    }
    assert len(after["readings"]) < len(readings)
    for name, rows in before.items():
        kept = [{column: row[column] for column in rows[0]} for row in after[name]]
        assert sorted(kept, key=repr) == sorted(rows, key=repr), name
