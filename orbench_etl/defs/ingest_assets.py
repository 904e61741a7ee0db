"""The assets that bring documents in and read them. A source that fails is recorded, and fails no step."""

import math
import zlib
from collections.abc import Iterator
from typing import Any

from dagster import (
    AssetCheckResult,
    AssetCheckSpec,
    AssetExecutionContext,
    AssetIn,
    AssetsDefinition,
    BackfillPolicy,
    DynamicOut,
    DynamicOutput,
    In,
    MaterializeResult,
    Nothing,
    OpExecutionContext,
    Out,
    Output,
    ResourceParam,
    StaticPartitionsDefinition,
    asset,
    graph_asset,
    multi_asset_check,
    op,
)

from orbench_etl.defs.asset_values import preview
from orbench_etl.defs.partitions import ChosenLabs
from orbench_etl.defs.resources import HomeResource, ProgressReporter, SourcesResource, opened
from orbench_etl.domain.claims import Status
from orbench_etl.domain.sources import Source, SourceType
from orbench_etl.extract.version import EXTRACTOR_VERSION
from orbench_etl.pipeline.extraction.contents import count_contents
from orbench_etl.pipeline.extraction.extract import (
    ReadSummary,
    derive_claims,
    document_ids_of,
    read_snapshots,
    unread_snapshots,
)
from orbench_etl.pipeline.ingest.import_summary import ImportSummary
from orbench_etl.pipeline.ingest.inbox import empty_inbox
from orbench_etl.pipeline.review.queries import count_claims, count_readings, list_claims, list_documents
from orbench_etl.pipeline.sources.crawl import CrawlSummary, crawl_sources
from orbench_etl.pipeline.sources.leaderboards import BoardCheck, inspect_boards, read_boards, rival_boards
from orbench_etl.store.home import Home

GROUP = "collect"
_SNAPSHOTS_PER_SHARD = 40
_MAX_SHARDS = 8


# Boards are fetched first, before posts can use up a host's allowance.
@asset(group_name=GROUP, kinds={"scrapy"}, code_version=EXTRACTOR_VERSION, op_tags={"dagster/priority": "1"})
def leaderboard(home: HomeResource, sources: SourcesResource) -> MaterializeResult[None]:
    """The official leaderboards. One that fails a check gives no rows, and its last good rows stay."""
    with opened(home) as handle:
        chosen = _boards(handle, sources)
        summary = crawl_sources(handle, chosen)
        boards = read_boards(handle, [source.id for source in chosen if source.id not in summary.failures])
        for board in boards:
            if board.faults:
                summary.mark_failed(board.source_id, board.cause)
        problems = rival_boards(handle)
    rows = [
        {"model": each.model_label, "metric": each.interpretation.metric, "value": each.value}
        for board in boards
        for each in board.reading.findings
    ]
    shown = {"models": len({row["model"] for row in rows}), "preview": preview(rows, ("model", "metric", "value"))}
    problems += [f"{board.source_id}: {notice.detail}" for board in boards for notice in board.reading.notices]
    return MaterializeResult(metadata=_crawl_metadata(summary, "Leaderboards") | shown | {"problems": problems})


@multi_asset_check(specs=[AssetCheckSpec(check.value, asset=leaderboard, blocking=True) for check in BoardCheck])
def leaderboard_checks(home: HomeResource, sources: SourcesResource) -> Iterator[AssetCheckResult]:
    with opened(home) as handle:
        boards = inspect_boards(handle, [source.id for source in _boards(handle, sources)])
    for check in BoardCheck:
        faults = [f"{board.source_id}: {board.faults[check]}" for board in boards if check in board.faults]
        yield AssetCheckResult(
            check_name=check.value, passed=not faults, metadata={"boards": len(boards), "faults": faults}
        )


def lab_documents(partitions: StaticPartitionsDefinition) -> AssetsDefinition:
    @asset(
        name="lab_documents",
        group_name=GROUP,
        kinds={"scrapy"},
        partitions_def=partitions,
        backfill_policy=BackfillPolicy.single_run(),
    )
    def crawl(
        context: AssetExecutionContext,
        home: HomeResource,
        sources: SourcesResource,
        progress: ResourceParam[ProgressReporter],
    ) -> MaterializeResult[None]:
        """Labs' launch posts and cards, archived by hash. However many labs a run covers, it is one Scrapy process."""
        labs = ChosenLabs(partitions, context.op_execution_context)
        with opened(home) as handle, progress.bar("Crawling") as report:
            chosen = [each for each in sources.load(handle) if each.kind != SourceType.LEADERBOARD and each.lab in labs]
            summary = crawl_sources(handle, chosen, report)
            documents = (each for each in list_documents(handle) if each["lab"] in labs)
            shown = {"preview": preview(documents, ("lab", "kind", "published", "title"))}
        return MaterializeResult(metadata=_crawl_metadata(summary, "Lab sources") | shown)

    return crawl


@asset(group_name=GROUP)
def inbox_documents(context: AssetExecutionContext, home: HomeResource) -> MaterializeResult[None]:
    """The files that were dropped in the home's inbox/, archived by hash."""
    with opened(home) as handle:
        summary = empty_inbox(handle) or ImportSummary()
    for problem in summary.problems:
        context.log.warning("Not imported: %s", problem)
    return MaterializeResult(metadata={"files": len(summary.documents), "problems": summary.problems})


def exhibits(partitions: StaticPartitionsDefinition) -> AssetsDefinition:
    """Steps pass nothing but a shard's name, and find its documents in the store, so they can run on any machine."""

    @op(ins={"documents": In(Nothing), "imports": In(Nothing)}, out=DynamicOut(Nothing))
    def plan_shards(context: OpExecutionContext, home: HomeResource) -> Iterator[DynamicOutput[None]]:
        with opened(home) as handle:
            unread = unread_snapshots(handle, document_ids_of(handle, ChosenLabs(partitions, context)))
        shards = min(math.ceil(len(unread) / _SNAPSHOTS_PER_SHARD), _MAX_SHARDS) or 1
        for shard in range(shards):
            yield DynamicOutput(None, mapping_key=f"{shard + 1}_of_{shards}")

    @op(ins={"shard": In(Nothing)}, out=Out(Nothing))
    def read_shard(
        context: OpExecutionContext, home: HomeResource, progress: ResourceParam[ProgressReporter]
    ) -> Output[None]:
        shard, shards = map(int, (context.get_mapping_key() or "").split("_of_"))
        with opened(home) as handle, progress.bar(f"Reading, part {shard} of {shards}") as report:
            chosen = document_ids_of(handle, ChosenLabs(partitions, context))
            own = {each for each in chosen if zlib.crc32(each.encode()) % shards == shard - 1}
            summary = read_snapshots(handle, own, report)
        return Output(None, metadata={"snapshots": summary.snapshots, "unreadable": _unreadable(summary)})

    @op(ins={"shards": In(Nothing)}, out=Out(Nothing))
    def count_exhibits(home: HomeResource) -> Output[None]:
        with opened(home) as handle, handle.read() as session:
            return Output(None, metadata=count_contents(session))

    @graph_asset(
        name="exhibits",
        group_name=GROUP,
        kinds={"pdf"},
        ins={
            "documents": AssetIn("lab_documents", dagster_type=Nothing),
            "imports": AssetIn("inbox_documents", dagster_type=Nothing),
        },
        code_version=EXTRACTOR_VERSION,
        partitions_def=partitions,
        backfill_policy=BackfillPolicy.single_run(),
    )
    def read(documents: None, imports: None):  # type: ignore[no-untyped-def]  # Dagster would read a return type.
        """Tables, charts and passages with their results, from each snapshot that today's reader has not read."""
        return count_exhibits(plan_shards(documents=documents, imports=imports).map(read_shard).collect())

    return read


def extracted_claims(partitions: StaticPartitionsDefinition) -> AssetsDefinition:
    @asset(
        name="extracted_claims",
        group_name=GROUP,
        deps=["exhibits"],
        code_version=EXTRACTOR_VERSION,
        partitions_def=partitions,
        backfill_policy=BackfillPolicy.single_run(),
    )
    def derive(
        context: AssetExecutionContext, home: HomeResource, progress: ResourceParam[ProgressReporter]
    ) -> MaterializeResult[None]:
        """Mentions and claims of the tracked benchmarks, from the stored exhibits and text."""
        with opened(home) as handle, progress.bar("Matching benchmarks") as report:
            chosen = document_ids_of(handle, ChosenLabs(partitions, context.op_execution_context))
            summary = derive_claims(handle, chosen, report)
            pending = preview(list_claims(handle, status=Status.PENDING), ("title", "model_label", "value", "metric"))
            totals = {"claims": count_claims(handle), "readings": count_readings(handle), "preview": pending}
        done: dict[str, Any] = {"read": summary.documents, "new_claims": summary.new_claims}
        return MaterializeResult(metadata=done | totals | {"unreadable": _unreadable(summary)})

    return derive


def _unreadable(summary: ReadSummary) -> list[str]:
    return [f"{each.url or each.title}: {each.cause}" for each in summary.unreadable]


def _boards(home: Home, sources: SourcesResource) -> list[Source]:
    return [source for source in sources.load(home) if source.kind == SourceType.LEADERBOARD and source.enabled]


def _crawl_metadata(summary: CrawlSummary, title: str) -> dict[str, Any]:
    return summary.counts() | {"summary": summary.line(title), "failures": summary.failures, "notes": summary.notes}
