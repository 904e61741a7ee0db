"""What steps are given: the home, the sources, and somewhere to show progress."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from dagster import ConfigurableResource, Failure

from orbench_etl.domain.errors import OrbenchError, explain_system_error, is_full_disk
from orbench_etl.domain.sources import Source
from orbench_etl.inputs.home_path import default_home_path
from orbench_etl.pipeline.sources.selection import chosen_sources
from orbench_etl.store.database import DatabaseUnavailableError
from orbench_etl.store.files import StorageUnavailableError
from orbench_etl.store.home import Home

Report = Callable[[int, int], None]


class HomeResource(ConfigurableResource["HomeResource"]):
    path: str | None = None
    """Left out, each process finds its own through ORBENCH_HOME, so workers need no common folder."""

    def open(self) -> Home:
        """Use it in a `with` statement, which closes its connections."""
        return Home.open(Path(self.path) if self.path else default_home_path())


class SourcesResource(ConfigurableResource["SourcesResource"]):
    file: str | None = None
    """Replaces the shipped sources, as the setting `sources_file` does."""
    only: list[str] = []  # noqa: RUF012 (pydantic copies it)

    def load(self, home: Home) -> list[Source]:
        return chosen_sources(home, Path(self.file) if self.file else None, self.only)


class ProgressReporter:
    """Where steps report how far they are. This one shows nothing; `orbench run` gives one that draws."""

    def __init__(self, bar: Callable[[str], AbstractContextManager[Report]] | None = None) -> None:
        self._bar = bar

    def bar(self, label: str) -> AbstractContextManager[Report | None]:
        return self._bar(label) if self._bar else nullcontext()


@contextmanager
def opened(home: HomeResource) -> Iterator[Home]:
    """The home, for one step. An error that names its own remedy would only recur, so it is not retried."""
    try:
        with home.open() as handle:
            yield handle
    except OrbenchError as error:
        may_pass = isinstance(error, DatabaseUnavailableError | StorageUnavailableError)
        raise Failure(str(error), allow_retries=may_pass) from error
    except OSError as error:
        if is_full_disk(error):
            raise Failure(explain_system_error(error), allow_retries=False) from error
        raise
