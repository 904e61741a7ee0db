"""Changes to the model registry and to the catalog of benchmarks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from orbench_etl.domain.ledger import Cause
from orbench_etl.publish.changes.pairs import Pair, differing
from orbench_etl.publish.changes.records import Change, folded
from orbench_etl.publish.data.dataset import Dataset
from orbench_etl.publish.data.schema import BENCHMARKS, METRICS, MODELS
from orbench_etl.publish.site import urls
from orbench_etl.publish.text import counted

_CAPABILITY_COLUMNS = frozenset({"capability_index", "capability_rank", "capability_date"})
_IN = {"added": "to", "removed": "from", "changed": "in"}


def model_changes(old: Dataset, new: Dataset) -> list[Change]:
    """A refit of the capability index moves hundreds of rows, and is told as one change."""
    changes, refitted = [], 0
    for pair in differing(MODELS, old, new):
        columns = [name for name in pair.columns if name not in _CAPABILITY_COLUMNS]
        if pair.action == "changed" and not columns:
            refitted += 1
            continue
        details = f": {pair.in_words(columns)}" if columns else ""
        summary = f"{pair.row['model_name']} was {pair.action} {_IN[pair.action]} the model registry{details}."
        before, after = pair.sides(columns)
        model_id = pair.row["model_id"]
        changes.append(Change("model", pair.action, Cause.REGISTRY, summary, None, None, model_id, None, before, after))
    changes = _with_new_ids(changes, old, new)
    if refitted:
        summary = f"The capability index or rank of {counted(refitted, 'model')} changed."
        return [
            *_folded(changes, "model registry"),
            Change("model", "changed", Cause.REGISTRY, summary, event="rated anew"),
        ]
    return _folded(changes, "model registry")


def _with_new_ids(changes: list[Change], old: Dataset, new: Dataset) -> list[Change]:
    """A model that leaves under one id and lives on under another is one line, whatever its rows did."""
    removed = {change.model_id: change for change in changes if change.action == "removed"}
    if not removed:
        return changes
    before = {row["model_id"]: row for row in old[MODELS.name]}
    by_id = {change.model_id: change for change in changes}
    for row in new[MODELS.name]:
        key = row["model_id"]
        for former in (each for each in row["former_ids"] if each in removed):
            pair = Pair(before[former], row)
            if key in before:
                event, line = "merged", f"{pair.old['model_name']} was merged into {row['model_name']}"
            else:
                columns = [name for name in pair.columns if name not in {"former_ids", *_CAPABILITY_COLUMNS}]
                event, line = "renamed", f"{pair.old['model_name']} changed its {pair.in_words(columns)}"
            line += " in the model registry."
            ids = pair.sides(["model_id"])
            by_id[former] = replace(removed[former], summary=line, event=event, before=ids[0], after=ids[1])
            if (successor := by_id.get(key)) and set(successor.after) <= {"former_ids"}:
                by_id[key] = replace(successor, event=event, part_of=line, replaces=former)
    return list(by_id.values())


def benchmark_changes(old: Dataset, new: Dataset) -> tuple[list[Change], list[Change]]:
    """The benchmarks that are newly tracked or no longer tracked, and the other changes to the catalog."""
    pairs = {pair.row["benchmark"]: pair for pair in differing(BENCHMARKS, old, new)}
    metrics: dict[str, list[Pair]] = defaultdict(list)
    for pair in differing(METRICS, old, new):
        metrics[pair.row["benchmark"]].append(pair)
    rows = {row["benchmark"]: row for row in new[BENCHMARKS.name]}
    tracking, others = [], []
    for key in sorted({*pairs, *metrics}):
        pair = pairs.get(key) or Pair(rows[key], rows[key])
        if bool(pair.old.get("tracked")) != bool(pair.new.get("tracked")):
            tracking.append(_tracking_change(pair, old, new))
        else:
            others.append(_catalog_change(pair, metrics[key]))
    return tracking, _folded(others, "catalog")


def _tracking_change(pair: Pair, old: Dataset, new: Dataset) -> Change:
    key, name, is_tracked = pair.row["benchmark"], pair.row["name"], bool(pair.new.get("tracked"))
    count = sum(row["benchmark"] == key for row in (new if is_tracked else old)["scores"])
    if is_tracked:
        summary = f"{name} is now tracked, with {counted(count, 'score') if count else 'no score yet'}."
    else:
        summary = f"{name} is no longer tracked" + (
            f", so its {counted(count, 'score')} left the tables." if count else "."
        )
    before, after = pair.sides(pair.columns)
    return Change(
        "benchmark",
        pair.action,
        Cause.REGISTRY,
        summary,
        key,
        before=before,
        after=after,
        event="now tracked" if is_tracked else "no longer tracked",
        link=urls.benchmark_page(key),
    )


def _catalog_change(pair: Pair, metrics: list[Pair]) -> Change:
    key = pair.row["benchmark"]
    details = [pair.in_words(pair.columns), *_metric_details(metrics)] if pair.action == "changed" else []
    summary = f"{pair.row['name']} was {pair.action} {_IN[pair.action]} the catalog"
    summary += f": {'; '.join(filter(None, details))}." if details else "."
    before, after = pair.sides(pair.columns)
    link = urls.benchmark_page(key) if pair.row["tracked"] else None
    return Change("benchmark", pair.action, Cause.REGISTRY, summary, key, before=before, after=after, link=link)


def _metric_details(metrics: list[Pair]) -> Iterator[str]:
    for pair in metrics:
        what = f"changed its {pair.in_words(pair.columns)}" if pair.columns else ""
        yield f"the metric “{pair.row['name']}” {what or 'was ' + pair.action}"


def _folded(changes: list[Change], where: str) -> list[Change]:
    def line(group: Sequence[Change]) -> str:
        first = group[0]
        what = f"{first.event} in" if first.event else f"{first.action} {_IN[first.action]}"
        return f"{counted(len(group), first.item)} were {what} the {where}."

    return folded(
        changes,
        lambda change: change.event or change.action,
        line,
    )
