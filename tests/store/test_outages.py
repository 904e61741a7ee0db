"""A server that is down, a wrong password or a missing driver: plain words, and never a secret."""

import sys

import pytest

from orbench_etl.domain.errors import OrbenchError
from orbench_etl.store.home import Home
from orbench_etl.store.site import Site
from orbench_etl.store.snapshots import Snapshots
from tests.support.command import orbench
from tests.support.services import LOOPBACK, PASSWORD, dead_port, with_settings


def message_of(action):
    with pytest.raises(OrbenchError) as raised:
        action()
    assert PASSWORD not in str(raised.value)
    return str(raised.value)


def opening(path, database_url):
    return message_of(lambda: Home.open(with_settings(path, database_url=database_url)))


@pytest.mark.parametrize("form", ["postgresql://me:{0}@{1}/scores", "postgres://{1}/scores?user=me&password={0}"])
def test_postgresql_is_down(tmp_path, form):
    pytest.importorskip("psycopg2")
    with dead_port() as port:
        message = opening(tmp_path, form.format(PASSWORD, f"{LOOPBACK}:{port}"))
    assert f"postgresql://{LOOPBACK}:{port}/scores" in message
    assert "Check that it is running" in message


def test_postgresql_refuses_the_password_or_has_no_such_database(tmp_path, postgresql):
    assert "authentication failed" in opening(tmp_path, postgresql.url("postgres").replace("@", "x@"))
    assert "does not exist" in opening(tmp_path, postgresql.url("misspelt"))


def test_postgresql_lets_the_user_create_no_table(tmp_path, postgresql):
    url = postgresql.new_database()
    postgresql.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC", url.rpartition("/")[2])
    postgresql.execute(f"CREATE USER guest PASSWORD '{PASSWORD}'")
    assert "the owner of the database" in opening(tmp_path, url.replace("orbench:", "guest:"))


def test_postgresql_drops_the_connection_midway_and_the_next_use_works(tmp_path, postgresql):
    url = postgresql.new_database()
    others = f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '{url.rpartition('/')[2]}'"

    def write_while_it_restarts():
        with home.lock("publish"), home.write():
            postgresql.execute(others)

    with Home.open(with_settings(tmp_path, database_url=url)) as home:
        assert "Check that it is running" in message_of(write_while_it_restarts)
        assert not home.is_demo


@pytest.mark.parametrize(
    ("url", "words"),
    [
        (f"mysql://me:{PASSWORD}@localhost/scores", "Use PostgreSQL"),
        (f"host=localhost password={PASSWORD}", "is not a URL"),
        (f"postgresql://me:p@{PASSWORD}@localhost/scores", "%40"),
    ],
)
def test_a_database_url_that_cannot_be_used(tmp_path, url, words):
    assert words in opening(tmp_path, url)


def test_a_missing_driver_names_its_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg2", None)
    assert "EXTRAS=postgres" in opening(tmp_path, f"postgresql://me:{PASSWORD}@localhost/scores")

    (tmp_path / "s3fs.py").write_text("raise ImportError('absent')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    home = with_settings(tmp_path / "home", snapshots_url="s3://scores/snapshots", site_url="s3://scores/site")
    assert "EXTRAS=s3" in orbench("table", "--home", home, code=1).stderr


def test_the_sqlite_file_is_damaged(tmp_path):
    (tmp_path / "orbench.db").write_bytes(b"not a database" * 100)
    assert "Restore a backup" in message_of(lambda: Home.open(tmp_path))


def test_the_bucket_does_not_exist(bucket):
    assert "bucket does not exist" in message_of(lambda: Snapshots(f"{bucket}-misspelt/snapshots").put(b"data"))


def test_s3_is_down(bucket, monkeypatch):
    import s3fs

    monkeypatch.setattr(s3fs.S3FileSystem, "retries", 1)
    monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
    with dead_port() as port:
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://{LOOPBACK}:{port}")
        snapshots, site = Snapshots(f"{bucket}/snapshots"), Site(f"{bucket}/site")
        # Above all, an outage is never taken for "no such snapshot" or "nothing published".
        for action in (lambda: "0" * 64 in snapshots, lambda: snapshots.get("0" * 64), site.latest, site.releases):
            assert "Could not connect" in message_of(action)


def test_a_storage_url_of_no_known_kind():
    assert "Protocol not known" in message_of(lambda: Snapshots(f"nothing://me:{PASSWORD}@localhost/snapshots"))
