import threading

import pytest

from orbench_etl.pipeline.release.publish import publish
from orbench_etl.pipeline.review.decisions import approve
from orbench_etl.pipeline.review.queries import list_claims
from orbench_etl.store.home import Home
from perf.simulated_labs import Labs, serve
from tests.support.cards import card, take_in
from tests.support.command import orbench
from tests.support.operating import tables
from tests.support.services import with_settings


class Web:
    """Ninety launch posts and the board: enough for the reading to be split in three."""

    def __init__(self, labs, folder):
        self.labs, self.folder = labs, folder
        self.sources = folder / "sources.yaml"
        self.sources.write_text(labs.sources())

    def home(self, path, **settings):
        return with_settings(path, sources_file=self.sources, **settings)

    def reviewed_tables(self, path):
        """Approves all that is pending first, so that the tables show every claim."""
        with Home.open(path) as home:
            pending = [claim["id"] for claim in list_claims(home, status="pending")]
            approve(home, dict.fromkeys(pending), "reviewer")
            publish(home)
        return tables(path)


@pytest.fixture(scope="session")
def served_web(tmp_path_factory):
    with serve(Labs(documents=90, per_lab=30, scored_every=3)) as labs:
        yield Web(labs, tmp_path_factory.mktemp("web"))


@pytest.fixture
def web(served_web):
    yield served_web
    served_web.labs.on_request = lambda path: None


@pytest.fixture(scope="session")
def assert_undisturbed(served_web):
    """Checks that a home publishes the tables that one process does when nothing goes wrong."""
    path = served_web.home(served_web.folder / "undisturbed")
    orbench("run", "--home", path)
    found = served_web.reviewed_tables(path)
    assert len(found["documents.csv"]) == 91
    assert sum(row["decided_by"] == "reviewer" for row in found["scores.csv"]) >= 60

    one_at_a_time = threading.Lock()  # Matplotlib draws a release's charts, and cannot do so in two threads.

    def check(home_path):
        with one_at_a_time:
            given = served_web.reviewed_tables(home_path)
        for name, rows in found.items():
            assert len(given[name]) == len(rows), name
            for row, expected in zip(given[name], rows, strict=True):
                assert row == expected, name

    return check


@pytest.fixture
def small_home(home):
    """One card, one approval, one release."""
    take_in(home, card({"GPT-4o": "8.0", "Nova 2": "9.50"}))
    approve(home, {claim["id"]: None for claim in list_claims(home) if claim["value"] == "8.0"}, "Zoë")
    publish(home)
    return home
