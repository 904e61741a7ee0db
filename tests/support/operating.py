"""Runs that a test can watch, stop and compare."""

import csv
import io
import os
import signal
import subprocess
from contextlib import contextmanager, suppress

import psutil

from orbench_etl.publish.releases import find_release
from orbench_etl.store import schema
from orbench_etl.store.home import Home
from orbench_etl.store.rows import read_rows, tables_of
from orbench_etl.store.site import Site
from tests.support.command import COMMAND

CRAWLER, READER = "orbench_etl.crawl", "orbench_etl.pipeline.extraction.worker_main"


@contextmanager
def started(*arguments, **options):
    """The command in a process group of its own, as a shell starts it. Whatever is left of the group is killed."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    with subprocess.Popen([*COMMAND, *map(str, arguments)], text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def descendants(process, module=None):
    found = []
    with suppress(psutil.Error):
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.Error):
                found += [child] if module is None or module in child.cmdline() else []
    return found


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def latest_release(path):
    with Home.open(path) as home:
        return find_release(Site(home.site_url))


def data_files(path):
    release = latest_release(path)
    names = [name for name in release.manifest.files if name.endswith((".csv", ".json", ".parquet"))]
    # What changed since the release before is history, not data.
    return {name: release.read(name) for name in names if name != "changes.json"}


def tables(path):
    """The latest release's tables, but for when each decision was made, which no two homes agree on."""
    files = {name: data.decode("utf-8-sig") for name, data in data_files(path).items() if name.endswith(".csv")}
    return {
        name: [row | {"decided_at": None} for row in csv.DictReader(io.StringIO(text))] for name, text in files.items()
    }


def stored_rows(path):
    """Every row of the database, in an order that does not depend on its collation."""
    with Home(path) as home, home.database.connect(writing=False) as connection:
        found = tables_of(connection, schema.stored_format(home.database))
        return {table.name: sorted(read_rows(connection, table), key=repr) for table in found}
