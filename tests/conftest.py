import gc
import os
import runpy
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from tests.support.command import orbench

pytest_plugins = ["tests.support.services"]

gc.set_threshold(50_000)  # As in the command.
os.fsync = lambda descriptor: None  # No test cuts the power, and a release waits for the disk a hundred times.

GUARD = Path(__file__).parent / "loopback_only"
runpy.run_path(str(GUARD / "sitecustomize.py"))
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(GUARD), os.environ.get("PYTHONPATH")]))

# A developer's own home, database and tokens must never reach a test.
for name in list(os.environ):
    if name.startswith("ORBENCH_") or name in ("DAGSTER_HOME", "HF_TOKEN", "GITHUB_TOKEN"):
        del os.environ[name]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The imported modules stay for good, and each full collection would walk them again."""
    gc.freeze()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait: for a crawl's delays, a browser or a server."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    """An empty SQLite database. Running the migrations for each of hundreds of homes would take a minute."""
    from orbench_etl.store.home import Home

    with Home.open(tmp_path_factory.mktemp("migrated")) as opened:
        return opened.path / "orbench.db"


@pytest.fixture
def home(tmp_path, request, monkeypatch, migrated_database):
    from orbench_etl.store.home import Home

    if request.config.getoption("--postgresql"):
        monkeypatch.setenv("ORBENCH_DATABASE_URL", request.getfixturevalue("postgresql").new_database())
    elif not (tmp_path / "home/orbench.db").exists():
        (tmp_path / "home").mkdir(exist_ok=True)
        shutil.copy(migrated_database, tmp_path / "home")
    with Home.open(tmp_path / "home") as opened:
        yield opened


@pytest.fixture(scope="session")
def finished_demo(tmp_path_factory):
    """The path of a demo home that all tests share, across processes too. Never change it: use `demo_home`."""
    base = tmp_path_factory.getbasetemp()
    path = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "finished-demo"
    with FileLock(path.with_suffix(".lock")):
        if not path.with_suffix(".out").exists():
            path.with_suffix(".out").write_text(orbench("demo", "--home", path).stdout, encoding="utf-8")
    return path


@pytest.fixture
def demo_home(finished_demo, tmp_path):
    from orbench_etl.store.home import Home

    with FileLock(finished_demo.with_suffix(".lock")):
        shutil.copytree(finished_demo, tmp_path / "demo", symlinks=True)
    with Home.open(tmp_path / "demo") as opened:
        yield opened
