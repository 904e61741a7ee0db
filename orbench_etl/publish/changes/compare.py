"""All that a reader would call a change between two releases, most important first."""

from collections.abc import Iterator, Mapping, Sequence

from orbench_etl.domain.ledger import Cause
from orbench_etl.publish.changes.catalog import benchmark_changes, model_changes
from orbench_etl.publish.changes.documents import StatedFields, document_changes
from orbench_etl.publish.changes.notices import Notice
from orbench_etl.publish.changes.pairs import Pair
from orbench_etl.publish.changes.rankings import leader_changes, placing_changes, rankings_of
from orbench_etl.publish.changes.records import Change
from orbench_etl.publish.changes.scores import ScoreChanges
from orbench_etl.publish.data.dataset import Dataset, DocumentTable
from orbench_etl.publish.data.schema import DOCUMENTS, LEADERBOARD, TABLES
from orbench_etl.publish.site import urls
from orbench_etl.publish.text import counted


def compare(
    old: Dataset | None, new: Dataset, notices: Mapping[str, Notice], stated: StatedFields | None = None
) -> list[Change]:
    """`notices` say what became of the claims that `new` lacks."""
    old = old or _before_the_first(new)
    tracking, catalog = benchmark_changes(old, new)
    documents, models = document_changes(old, new, stated), model_changes(old, new)
    of_scores = ScoreChanges(old, new, notices, [*tracking, *models, *documents])
    scores, leaders = of_scores.all(), []
    if not new.shares(LEADERBOARD, old):
        names = {row["benchmark"]: row["name"] for row in new["benchmarks"]}
        before, after = rankings_of(old), rankings_of(new)
        scores += placing_changes(before, after, names, scores)
        leaders = list(leader_changes(before, after, names, scores))
    changes = [*leaders, *tracking, *scores, *documents, *models, *catalog]
    return changes or list(_housekeeping(old, new, of_scores.pairs))


def notice_changes(old: Mapping[str, Notice], new: Mapping[str, Notice], told: Sequence[Change]) -> Iterator[Change]:
    """News of claims that left earlier, such as that the value which awaited review was rejected."""
    claims, benchmarks = {each.claim_id for each in told}, {each.benchmark for each in told if each.item == "benchmark"}
    for claim_id, notice in new.items():
        earlier = old.get(claim_id)
        if earlier is None or earlier.outcome == notice.outcome or notice.benchmark in benchmarks:
            continue
        if not claims & {earlier.departure.successor, notice.departure.successor} - {None}:
            summary = f"{notice.benchmark_name}: the notice for {notice.name} at {notice.shown} now says that it was "
            change_ids = (notice.benchmark, claim_id, notice.model_id)
            link = urls.claim_link(notice.benchmark, claim_id)
            yield Change("score", "changed", notice.cause, f"{summary}{notice.outcome}.", *change_ids, link=link)


def _before_the_first(new: Dataset) -> Dataset:
    """A first release is not said to add the whole registry and catalog."""
    tables = {table.name: new[table.name] for table in TABLES if table is not DOCUMENTS}
    return Dataset.of(tables | {"scores": [], "leaderboard": [], "records": []}, DocumentTable({}), {})


def _housekeeping(old: Dataset, new: Dataset, scores: Sequence[Pair]) -> Iterator[Change]:
    """Says why there is a release at all, where nothing else does."""
    if scores:
        cause = Cause.REVIEWER if all("decided_at" in pair.columns for pair in scores) else Cause.EXTRACTOR
        summary = f"The evidence for {counted(len(scores), 'score')} was updated. No value changed."
        yield Change("score", "changed", cause, summary, event="list updated")
    elif old.schema_version == new.schema_version and not new.shares(DOCUMENTS, old):
        summary = "The table of documents changed in its details. No score changed."
        yield Change("document", "changed", Cause.EXTRACTOR, summary, event="table updated")
