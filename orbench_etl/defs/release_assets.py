"""The assets from names to a release. They are unpartitioned, so no lab can hold them up."""

from collections.abc import Iterator
from typing import Any

from dagster import (
    AssetCheckResult,
    AssetCheckSeverity,
    AssetCheckSpec,
    AssetExecutionContext,
    MaterializeResult,
    asset,
    asset_check,
    multi_asset_check,
)

from orbench_etl.curate.rankings import rank
from orbench_etl.defs.metadata_tables import preview
from orbench_etl.defs.resources import HomeResource, opened
from orbench_etl.domain.claims import Status
from orbench_etl.domain.ledger import View
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.release.publish import describe, publish
from orbench_etl.pipeline.review.queries import count_awaiting_review, list_claims
from orbench_etl.pipeline.sources.alerts import notify
from orbench_etl.publish import checks
from orbench_etl.review.vocabulary import Flag

GROUP = "publish"


@asset(group_name=GROUP)
def registry(home: HomeResource) -> MaterializeResult[None]:
    """The shipped models, with what was synced and what the curator added."""
    with opened(home) as handle:
        loaded = load_registry(handle)
    strongest = sorted(loaded.models, key=lambda model: -(model.capability_index or 0))
    rows = ({"id": model.id, "lab": model.lab, "capability_index": model.capability_index} for model in strongest)
    return MaterializeResult(
        metadata={
            "models": len(loaded.models),
            "capability_as_of": str(loaded.capability_as_of),
            "preview": preview(rows, ("id", "lab", "capability_index")),
        }
    )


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


@asset(group_name=GROUP, deps=[resolved_claims])
def curated_scores(home: HomeResource) -> MaterializeResult[None]:
    """The approved claims, ranked in each view."""
    with opened(home) as handle:
        ledger = read_ledger(handle)
    tracked = [benchmark for benchmark in ledger.benchmarks if benchmark.tracked]
    rankings = {(each.id, view): rank(ledger.scores, each, view) for each in tracked for view in View}
    rows = (
        {"benchmark": benchmark, "rank": row.rank, "model": row.score.model_name, "value_pct": row.value_pct}
        for (benchmark, view), ranking in rankings.items()
        if view is View.CLAIMS
        for row in ranking
    )
    sizes = {f"{benchmark} {view}": len(ranking) for (benchmark, view), ranking in rankings.items()}
    shown = preview(rows, ("benchmark", "rank", "model", "value_pct"))
    return MaterializeResult(metadata={"scores": len(ledger.scores), "ranked_models": sizes, "preview": shown})


@multi_asset_check(
    specs=[
        AssetCheckSpec(name, asset=curated_scores, blocking=True)
        for name in ("evidence_and_decision", "values_in_range")
    ]
)
def curated_scores_checks(home: HomeResource) -> Iterator[AssetCheckResult]:
    with opened(home) as handle:
        ledger = read_ledger(handle)
        unsupported = checks.unsupported(ledger, handle.snapshots.__contains__)
    for name, faults in (("evidence_and_decision", unsupported), ("values_in_range", checks.out_of_range(ledger))):
        yield AssetCheckResult(check_name=name, passed=not faults, metadata={"faults": faults})


@asset(group_name=GROUP, deps=[curated_scores])
def release(home: HomeResource) -> MaterializeResult[None]:
    """An immutable folder of data files and pages, made only when the data has changed."""
    with opened(home) as handle:
        result = publish(handle)
    return MaterializeResult(
        metadata={
            "release": result.release_id,
            "created": result.created,
            "changes": len(result.changes),
            "summary": describe(result),
        }
    )
