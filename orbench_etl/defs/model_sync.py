"""The refresh of models and the capability index."""

from dagster import Config, MaterializeResult, asset

from orbench_etl.defs.resources import HomeResource, opened
from orbench_etl.pipeline.catalog.sync import sync_models


class SyncConfig(Config):
    location: str | None = None
    """A file or a URL. Left out, it is Epoch AI's."""


@asset(group_name="models")
def synced_models(config: SyncConfig, home: HomeResource) -> MaterializeResult[None]:
    """New models and the capability index, from Epoch AI."""
    with opened(home) as handle:
        plan = sync_models(handle, config.location)
    return MaterializeResult(
        metadata={
            "added": [model.id for model in plan.added],
            "skipped": plan.skipped,
            "rescored": len(plan.rescored),
            "capability_as_of": str(plan.index_as_of),
            "index": f"kept: {plan.index_note}" if plan.index_note else "replaced",
        }
    )
