"""Changes to the rankings: a new leader, and a score that the rules now place differently."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from orbench_etl.domain.ledger import Cause, View
from orbench_etl.publish.changes.pairs import Pair
from orbench_etl.publish.changes.records import Change, folded
from orbench_etl.publish.data.dataset import Dataset
from orbench_etl.publish.data.schema import Row
from orbench_etl.publish.site import urls
from orbench_etl.publish.text import MAIN_BENCHMARK, VIEW_NAMES, counted, listed, mid_sentence, shown_score

Rankings = dict[str, dict[str, list[Row]]]
"""By benchmark and view."""


def rankings_of(dataset: Dataset) -> Rankings:
    rankings: Rankings = {
        row["benchmark"]: {view: [] for view in View} for row in dataset["benchmarks"] if row["tracked"]
    }
    for row in dataset["leaderboard"]:
        rankings[row["benchmark"]][row["view"]].append(row)
    return rankings


def leader_changes(old: Rankings, new: Rankings, names: dict[str, str], scores: Sequence[Change]) -> Iterator[Change]:
    """One for each view. Views in which the same thing happened share a line."""
    by_benchmark = defaultdict(list)
    for change in scores:
        by_benchmark[change.benchmark].append(change)
    for key in sorted(new, key=lambda key: (key != MAIN_BENCHMARK, key)):
        alike: dict[tuple[str, str], list[tuple[str, Pair]]] = defaultdict(list)
        for view, rows in new[key].items():
            pair = Pair(next(iter(old.get(key, {}).get(view, ())), {}), next(iter(rows), {}))
            if not _is_same_leader(pair):
                alike[_standing(pair.old), _standing(pair.new)].append((view, pair))
        for group in alike.values():
            line = _leader_line(names[key], group[0][1], [view for view, _ in group], new[key])
            for view, pair in group:
                summary = _leader_line(names[key], pair, [view], new[key])
                cause, claim_id = _leader_cause(pair, by_benchmark[key]), pair.row["claim_id"]
                change = Change("leader", pair.action, cause, summary, key, claim_id, pair.row["model_id"])
                yield replace(change, link=urls.claim_link(key, claim_id), part_of=line if len(group) > 1 else None)


def placing_changes(old: Rankings, new: Rankings, names: dict[str, str], scores: Sequence[Change]) -> list[Change]:
    """For the models whose scores are as they were, though another stands for them now, or none."""
    explained = {
        (change.benchmark, model) for change in scores for model in (change.model_id, change.before.get("model_id"))
    }
    changes = []
    for key in sorted(new.keys() & old.keys()):
        before, after = _placings(old[key]), _placings(new[key])
        for model_id in after | before:
            pairs = [
                Pair(before.get(model_id, {}).get(view, {}), after.get(model_id, {}).get(view, {})) for view in View
            ]
            moved = [pair for pair in pairs if _placing(pair.old) != _placing(pair.new)]
            if moved and (key, model_id) not in explained:
                changes.append(_placing_change(names[key], moved[-1]))
    return folded(
        changes,
        lambda change: change.benchmark,
        lambda group: (
            f"{names[group[0].benchmark or '']}: the ranking rules now place {len(group)} models differently."
        ),
    )


def _is_same_leader(pair: Pair) -> bool:
    if not (pair.old and pair.new):
        return not pair.row
    return pair.old["score"] == pair.new["score"] and any(
        pair.old[key] == pair.new[key] for key in ("model_id", "claim_id")
    )


def _leader_line(benchmark: str, pair: Pair, views: Collection[str], ranking: dict[str, list[Row]]) -> str:
    was = f" It was {_standing(pair.old)}." if pair.old else ""
    if not pair.new:
        return f"{benchmark}: no model is left in {listed(f'“{VIEW_NAMES[view]}”' for view in views)}.{was}"
    fields = listed(f"{_field(len(ranking[view]))} in “{VIEW_NAMES[view]}”" for view in views)
    place = next(row["rank"] for row in ranking[View.ALL] if row["model_id"] == pair.new["model_id"])
    overall = f", and number {place} of {len(ranking[View.ALL])} when every source counts" if place > 1 else ""
    return f"{benchmark}: number one is now {_standing(pair.new)}, {fields}{overall}.{was}"


def _field(size: int) -> str:
    return "the only model" if size == 1 else f"first of {counted(size, 'model')}"


def _standing(row: Row) -> str:
    return f"{row['model_name']} with {_figure(row)}" if row else ""


def _figure(row: Row) -> str:
    caveat = row["caveat"] or ("" if row["comparable"] else "not comparable")
    return shown_score(row) + (f" ({mid_sentence(caveat)})" if caveat else "")


def _leader_cause(pair: Pair, scores: Sequence[Change]) -> Cause:
    """That of the change to the new leader's claim or the old one's, or else to another claim of their models."""
    for key in ("claim_id", "model_id"):
        for side in filter(None, (pair.new, pair.old)):
            for change in scores:
                if getattr(change, key) == side[key]:
                    return change.cause
    return Cause.REGISTRY


def _placings(ranking: dict[str, list[Row]]) -> dict[str, dict[str, Row]]:
    by_model: dict[str, dict[str, Row]] = defaultdict(dict)
    for view, rows in ranking.items():
        for row in rows:
            by_model[row["model_id"]][view] = row
    return by_model


def _placing(row: Row) -> tuple[object, ...]:
    return (row["score"], row["comparable"]) if row else ()


def _placing_change(benchmark: str, pair: Pair) -> Change:
    row = pair.row
    if pair.action == "changed":
        news = f"now ranks with {_figure(pair.new)}, where it had {_figure(pair.old)}"
    else:
        news = f"{'now ranks' if pair.new else 'no longer ranks'} with {_figure(row)}"
    summary = f"{benchmark}: {row['model_name']} {news}, by a change of the ranking rules."
    before, after = pair.sides(name for name in pair.columns if name in ("score", "comparable", "claim_id"))
    change = Change("score", "changed", Cause.REGISTRY, summary, row["benchmark"], row["claim_id"], row["model_id"])
    link = urls.claim_link(row["benchmark"], row["claim_id"])
    return replace(change, before=before, after=after, event="placed differently", link=link)
