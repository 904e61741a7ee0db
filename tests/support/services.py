"""PostgreSQL, Redis and an S3 stand-in, each started on loopback when a test first asks for it.

tests/conftest.py loads this module as a plugin, so its fixtures are there for every test.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

LOOPBACK = "127.0.0.1"
PASSWORD = "hunter2-never-printed"

# With keys at hand, boto looks for none in a developer's files or at a cloud's metadata address.
for name in [name for name in os.environ if name.startswith("AWS_")]:
    del os.environ[name]
os.environ.update(
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY=PASSWORD,
    AWS_DEFAULT_REGION="us-east-1",
    AWS_EC2_METADATA_DISABLED="true",
    AWS_CONFIG_FILE=os.devnull,
    AWS_SHARED_CREDENTIALS_FILE=os.devnull,
)


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="Put the `home` fixture's database in PostgreSQL.")


def wait_until(condition, what, seconds=180):
    """Gives the condition's first true value. The limit is only there to end a test that has already failed."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.02)
    return value


@contextmanager
def dead_port():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind((LOOPBACK, 0))
        yield held.getsockname()[1]


def free_port():
    with dead_port() as port:
        return port


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@contextmanager
def _server(command, is_ready, stop=signal.SIGTERM, **options):
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log, **options)
        try:
            wait_until(lambda: process.poll() is not None or is_ready(), f"{command[0]} starts")
            if process.poll() is not None:
                log.seek(0)
                pytest.fail(f"{command[0]} did not start:\n{log.read().decode()}")
            yield
        finally:
            process.send_signal(stop)
            process.wait()


@dataclass(frozen=True)
class PostgreSQL:
    port: int

    def url(self, database):
        return f"postgresql://orbench:{PASSWORD}@{LOOPBACK}:{self.port}/{database}"

    def execute(self, statement, database="postgres"):
        import psycopg2

        with closing(psycopg2.connect(self.url(database))) as connection, connection.cursor() as cursor:
            connection.autocommit = True
            cursor.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self):
        name = f"test_{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def is_ready(self):
        import psycopg2

        try:
            return self.execute("SELECT 1")
        except psycopg2.OperationalError:
            return False


@pytest.fixture(scope="session")
def postgresql():
    pytest.importorskip("psycopg2", reason="PostgreSQL's driver is absent: make test EXTRAS=dev,cluster")
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not initdb:
        pytest.skip("PostgreSQL is absent: apt-get install postgresql")
    server = PostgreSQL(free_port())
    # Not under pytest's own folder, which only its owner may enter: PostgreSQL refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="orbench-postgresql-") as folder:
        options = {"cwd": folder, "user": "postgres" if os.geteuid() == 0 else None}
        if options["user"]:
            shutil.chown(folder, options["user"])
        Path(folder, "password").write_text(PASSWORD)
        create = [initdb, "-D", "data", "-U", "orbench", "--auth=password", "--pwfile=password", "--no-sync"]
        # Text sorts by a language's rules and the clock is not UTC, as on many real servers and never in SQLite.
        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
        subprocess.run([*create, *locale], check=True, capture_output=True, **options)
        settings = [f"listen_addresses={LOOPBACK}", "unix_socket_directories=", "fsync=off", "timezone=Asia/Kathmandu"]
        command = [Path(initdb).with_name("postgres"), "-D", "data", "-p", server.port, *(f"--{s}" for s in settings)]
        with _server(command, server.is_ready, stop=signal.SIGQUIT, **options):
            yield server


@pytest.fixture
def redis_url(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("Redis is absent: apt-get install redis-server")
    port = free_port()
    command = ["redis-server", "--bind", LOOPBACK, "--port", port, "--save", "", "--requirepass", PASSWORD]
    with _server(command, lambda: _listens(port), cwd=tmp_path):
        yield f"redis://:{PASSWORD}@{LOOPBACK}:{port}/0"


@pytest.fixture(scope="session")
def s3_endpoint():
    for module in ("s3fs", "moto"):
        pytest.importorskip(module, reason=f"{module} is absent: make test EXTRAS=dev,cluster")
    port = free_port()
    with _server([sys.executable, "-m", "moto.server", "-H", LOOPBACK, "-p", port], lambda: _listens(port)):
        yield f"http://{LOOPBACK}:{port}"


@pytest.fixture
def bucket(s3_endpoint, monkeypatch):
    """The URL of a new, empty bucket, which this process and its children can reach."""
    import s3fs

    monkeypatch.setenv("AWS_ENDPOINT_URL", s3_endpoint)
    s3fs.S3FileSystem.clear_instance_cache()
    name = f"test-{uuid.uuid4().hex}"
    s3fs.S3FileSystem(skip_instance_cache=True).mkdir(name)
    yield f"s3://{name}"
    s3fs.S3FileSystem.clear_instance_cache()


def with_settings(path, **settings):
    """Makes the folder of a home, with these settings."""
    path.mkdir(parents=True, exist_ok=True)
    (path / "settings.yaml").write_text("".join(f'{name}: "{value}"\n' for name, value in settings.items()))
    return path


@pytest.fixture
def on_servers(postgresql, bucket):
    """The settings of a home that keeps nothing on its own disk."""
    return {
        "database_url": postgresql.new_database(),
        "snapshots_url": f"{bucket}/snapshots",
        "site_url": f"{bucket}/site",
    }


@pytest.fixture(params=["sqlite", "postgresql"])
def either_path(request, tmp_path):
    """The folder of a home that was never opened, once for each database."""
    if request.param == "sqlite":
        return tmp_path / "home"
    return with_settings(tmp_path / "home", database_url=request.getfixturevalue("postgresql").new_database())


@pytest.fixture
def either_home(either_path):
    from orbench_etl.store.home import Home

    with Home.open(either_path) as opened:
        yield opened
