"""The assets from names to a release. They are unpartitioned, so no lab can hold them up."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import Any

from dagster import (
    AssetCheckResult,
    AssetCheckSeverity,
    AssetCheckSpec,
    AssetExecutionContext,
    AssetKey,
    AssetOut,
    AssetSpec,
    DataVersion,
    MaterializeResult,
    Nothing,
    Output,
    asset,
    asset_check,
    multi_asset,
)

from orbench_etl.curate.rankings import rank
from orbench_etl.defs.asset_values import ROWS, Rows, preview, rows_output
from orbench_etl.defs.resources import HomeResource, opened
from orbench_etl.domain.claims import Status
from orbench_etl.domain.ledger import Ledger, View
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.release.publish import checked_ledger, describe, publish
from orbench_etl.pipeline.review.queries import count_awaiting_review, list_claims
from orbench_etl.pipeline.sources.alerts import notify
from orbench_etl.pipeline.sources.health import stale_sources
from orbench_etl.review.vocabulary import Flag
from orbench_etl.store.storage import PUBLISH_LOCK

GROUP = "publish"
STALE_AFTER = timedelta(days=3)
_RELEASE_CHECKS = ("evidence_and_decision", "values_in_range")

decisions = AssetSpec(
    "decisions",
    group_name="review",
    description="What reviewers decided, and curators' edits of the registry. The desk and the commands write it.",
)


@asset(group_name=GROUP, deps=["synced_models", decisions], io_manager_key=ROWS)
def registry(home: HomeResource) -> Output[Rows]:
    """The shipped models, with what was synced and what the curator added."""
    with opened(home) as handle:
        loaded = load_registry(handle)
    rows = [asdict(model) for model in sorted(loaded.models, key=lambda model: -(model.capability_index or 0))]
    shown = preview(rows, ("id", "lab", "capability_index"))
    return rows_output(rows, {"models": len(rows), "capability_as_of": str(loaded.capability_as_of), "preview": shown})


@asset(group_name=GROUP, kinds={"rapidfuzz"}, deps=["leaderboard", "extracted_claims", registry])
def resolved_claims(context: AssetExecutionContext, home: HomeResource) -> MaterializeResult[None]:
    """Each claim's label matched to a model. The official board's rows are approved here, by policy."""
    with opened(home) as handle:
        summary = resolve_claims(handle)
        problems = notify(handle)
        metadata: dict[str, Any] = {
            "awaiting_review": count_awaiting_review(handle),
            "problems": problems,
            "preview": preview(list_claims(handle), ("model_label", "model_id", "match_reason", "status")),
        }
    for problem in problems:
        context.log.warning(problem)
    return MaterializeResult(metadata=vars(summary) | metadata)


@asset_check(asset=resolved_claims)
def approved_claims_still_read(home: HomeResource) -> AssetCheckResult:
    """Warns when a new extractor misses unchanged evidence. The approvals stand."""
    with opened(home) as handle:
        flagged = list_claims(handle, status=Status.APPROVED, flagged=True, warning=Flag.MISSED_BY_EXTRACTOR)
        faults = [
            f"The extractor no longer reads approved claim {claim['id']} in {claim['title']}." for claim in flagged
        ]
    return AssetCheckResult(passed=not faults, severity=AssetCheckSeverity.WARN, metadata={"faults": faults})


@multi_asset(
    outs={
        "curated_scores": AssetOut(
            description="The approved claims that rank, with their rank in each view.",
            io_manager_key=ROWS,
            is_required=False,
        ),
        "release": AssetOut(
            description="An immutable folder of data files and pages, made only when the data has changed.",
            dagster_type=Nothing,
            is_required=False,
        ),
    },
    deps=[resolved_claims, decisions],
    internal_asset_deps={
        "curated_scores": {resolved_claims.key, decisions.key},
        "release": {AssetKey("curated_scores")},
    },
    check_specs=[AssetCheckSpec(name, asset="curated_scores", blocking=True) for name in _RELEASE_CHECKS],
    group_name=GROUP,
    can_subset=True,
)
def release(context: AssetExecutionContext, home: HomeResource) -> Iterator[Output[Any] | AssetCheckResult]:
    """One step under one lock: the ledger is read once, and no other release can come between reading and writing."""
    selected = {key.to_user_string() for key in context.selected_asset_keys}
    with opened(home) as handle, handle.lock(PUBLISH_LOCK):
        ledger, faults = checked = checked_ledger(handle)
        # With its checks deselected, `publish` itself refuses a ledger that has faults.
        is_blocked = any(faults[key.name] for key in context.selected_asset_check_keys)
        result = publish(handle, checked=checked) if "release" in selected and not is_blocked else None
    if "curated_scores" in selected:
        yield _curated_scores(ledger)
    for key in context.selected_asset_check_keys:
        found = faults[key.name]
        yield AssetCheckResult(
            asset_key=key.asset_key, check_name=key.name, passed=not found, metadata={"faults": found}
        )
    if result:
        metadata: dict[str, Any] = {
            "release": result.release_id,
            "created": result.created,
            "changes": len(result.changes),
            "summary": describe(result),
        }
        yield Output(None, "release", metadata, DataVersion(result.release_id))


@asset_check(asset="release")
def sources_are_fresh(home: HomeResource) -> AssetCheckResult:
    """Warns of sources that no crawl has reached for three days, as when the schedule is off or a site blocks us."""
    with opened(home) as handle:
        stale = stale_sources(handle, datetime.now(UTC) - STALE_AFTER)
    faults = [f"{len(stale)} source(s) were last fetched over {STALE_AFTER.days} days ago: {', '.join(stale[:10])}."]
    return AssetCheckResult(
        passed=not stale, severity=AssetCheckSeverity.WARN, metadata={"stale": stale, "faults": faults if stale else []}
    )


def _curated_scores(ledger: Ledger) -> Output[Rows]:
    tracked = [benchmark for benchmark in ledger.benchmarks if benchmark.tracked]
    rankings = {(each.id, view): rank(ledger.scores, each, view) for each in tracked for view in View}
    rows = [
        {"benchmark": benchmark, "view": view, "rank": row.rank, "score": row.on_scale}
        | {name: getattr(row.score, name) for name in ("model_id", "model_name", "value", "claim_id")}
        for (benchmark, view), ranking in rankings.items()
        for row in ranking
    ]
    sizes = {f"{benchmark} {view}": len(ranking) for (benchmark, view), ranking in rankings.items()}
    shown = preview((row for row in rows if row["view"] is View.CLAIMS), ("benchmark", "rank", "model_name", "score"))
    return rows_output(rows, {"scores": len(ledger.scores), "ranked_models": sizes, "preview": shown}, "curated_scores")
