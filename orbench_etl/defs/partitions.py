"""Partitions: one for each lab that has a source, and one for all other documents."""

from collections.abc import Collection, Iterable

from dagster import OpExecutionContext, StaticPartitionsDefinition

from orbench_etl.domain.sources import Source

OTHER_LABS = "(other)"


def lab_partitions(sources: Iterable[Source]) -> StaticPartitionsDefinition:
    return StaticPartitionsDefinition([*sorted({source.lab for source in sources if source.lab}), OTHER_LABS])


class ChosenLabs:
    """The labs whose partitions a run covers."""

    def __init__(self, partitions: StaticPartitionsDefinition, context: OpExecutionContext) -> None:
        self._known: Collection[str] = set(partitions.get_partition_keys())
        self._chosen = set(context.partition_keys)

    def __contains__(self, lab_id: object) -> bool:
        return (lab_id if lab_id in self._known else OTHER_LABS) in self._chosen


def all_partitions_tags(partitions: StaticPartitionsDefinition) -> dict[str, str]:
    """The tags that make one run cover every lab."""
    keys = partitions.get_partition_keys()
    return {"dagster/asset_partition_range_start": keys[0], "dagster/asset_partition_range_end": keys[-1]}
