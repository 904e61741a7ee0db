"""Dagster's entry point, named in workspace.yaml. The home is $ORBENCH_HOME."""

from dagster import Definitions, definitions

from orbench_etl.defs.cluster.executor import executor_for
from orbench_etl.defs.factory import build_definitions
from orbench_etl.inputs.home_path import default_home_path
from orbench_etl.pipeline.sources.selection import configured_sources
from orbench_etl.store.settings import load_settings


@definitions
def defs() -> Definitions:
    home_path = default_home_path()
    settings = load_settings(home_path)
    return build_definitions(configured_sources(home_path, settings), executor=executor_for(settings))
