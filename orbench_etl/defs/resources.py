"""The one resource: a home."""

from pathlib import Path

from dagster import ConfigurableResource

from orbench_etl.inputs.home_path import default_home_path
from orbench_etl.store.home import Home


class HomeResource(ConfigurableResource["HomeResource"]):
    path: str | None = None
    """Left out, each process finds its own through ORBENCH_HOME, so workers need no common folder."""

    def open(self) -> Home:
        """Use it in a `with` statement, which closes its connections."""
        return Home.open(Path(self.path) if self.path else default_home_path())
