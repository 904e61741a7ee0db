"""The differences between two datasets, each with its cause."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from orbench_etl.domain.ledger import Cause, SourceKind
from orbench_etl.publish.data.formats import as_text
from orbench_etl.publish.data.schema import BENCHMARKS, DOCUMENTS, METRICS, MODELS, SCORES, Dataset, Row, TableSchema
from orbench_etl.publish.text import counted, shown_value
from orbench_etl.review.vocabulary import is_policy

Action = Literal["added", "removed", "changed"]
Item = Literal["leader", "score", "document", "model", "benchmark"]

_PLACE_COLUMNS = frozenset(
    {"page", "locator", "section", "quote", "other_locators", "form", "box", "anchor", "interval"}
)
_READING_COLUMNS = frozenset({"outcome", "warnings", "in_headline"})
_CAPABILITY_COLUMNS = frozenset({"capability_index", "capability_rank", "capability_date"})
_LONGEST_VALUE_SHOWN = 60


@dataclass(frozen=True, slots=True)
class Change:
    item: Item
    action: Action
    cause: Cause
    summary: str
    benchmark: str | None = None
    claim_id: str | None = None
    model_id: str | None = None
    document_id: str | None = None
    before: dict[str, str] = field(default_factory=dict)
    """The columns that differ, as text."""
    after: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Pair:
    """One row in two releases; empty on the side that lacks it."""

    old: Row
    new: Row

    @property
    def row(self) -> Row:
        return self.new or self.old

    @property
    def action(self) -> Action:
        return "changed" if self.old and self.new else "added" if self.new else "removed"

    @property
    def columns(self) -> list[str]:
        both = self.old and self.new
        return [name for name in self.new if as_text(self.old[name]) != as_text(self.new[name])] if both else []


def compare(old: Dataset | None, new: Dataset, departures: Mapping[str, Cause]) -> list[Change]:
    """What matters most comes first. A first release is not said to add the whole registry and catalog."""
    old = old or {**new, "scores": [], "leaderboard": [], "documents": []}
    scores = [
        _change("score", pair, _score_cause(pair, old, departures), _score_name(pair.row))
        for pair in _pairs(SCORES, old, new)
    ]
    documents = [
        _change("document", pair, _document_cause(pair), _document_name(pair.row))
        for pair in _pairs(DOCUMENTS, old, new)
    ]
    catalog = [
        _change("benchmark", pair, Cause.REGISTRY, f"{pair.row['name']} in the catalog")
        for table in (BENCHMARKS, METRICS)
        for pair in _pairs(table, old, new)
    ]
    return [*_leader_changes(old, new, scores), *scores, *documents, *_model_changes(old, new), *catalog]


def in_brief(changes: Iterable[Change]) -> str:
    """Such as "2 scores added, 1 document changed"."""
    counts = Counter((change.item, change.action) for change in changes if change.item != "leader")
    return (
        ", ".join(f"{counted(count, item)} {action}" for (item, action), count in counts.items()) or "no data changed"
    )


def _pairs(table: TableSchema, old: Dataset, new: Dataset) -> Iterator[_Pair]:
    before, after = ({tuple(row[key] for key in table.key): row for row in side[table.name]} for side in (old, new))
    pairs = (_Pair(before.get(key, {}), after.get(key, {})) for key in after | before)
    return (pair for pair in pairs if pair.action != "changed" or pair.columns)


def _change(item: Item, pair: _Pair, cause: Cause, name: str) -> Change:
    before, after = ({column: as_text(side[column]) for column in pair.columns} for side in (pair.old, pair.new))
    detail = "; ".join(f"{column} from {_shown(before[column])} to {_shown(after[column])}" for column in before)
    summary = f"{pair.action.capitalize()} {name}" + (f": {detail}." if detail else ".")
    ids = {key: pair.row.get(key) for key in ("benchmark", "claim_id", "model_id", "document_id")}
    return Change(item, pair.action, cause, summary, **ids, before=before, after=after)


def _score_cause(pair: _Pair, old: Dataset, departures: Mapping[str, Cause]) -> Cause:
    if pair.action == "removed" and pair.row["claim_id"] in departures:
        return departures[pair.row["claim_id"]]
    if pair.action != "changed":
        return _arrival_cause(pair.row, old if pair.action == "added" else None)
    columns = set(pair.columns)
    if "decided_at" in columns and not is_policy(pair.new["decided_by"]):
        return Cause.REVIEWER
    if columns & {"sha256", "url"} and "document_id" not in columns:
        return Cause.SOURCE
    if columns <= _PLACE_COLUMNS:
        return Cause.EXTRACTOR
    on_the_board = pair.new["source_kind"] == SourceKind.OFFICIAL_LEADERBOARD
    if on_the_board or columns <= {"model_id", "model_name", "source_kind"}:
        return Cause.REGISTRY
    return Cause.REVIEWER


def _arrival_cause(score: Row, old: Dataset | None) -> Cause:
    if not is_policy(score["decided_by"]):
        return Cause.REVIEWER
    # The policy lets a row in once its name resolves. If the bytes were here already, it is the name that is new.
    known_bytes = old is not None and any(row["sha256"] == score["sha256"] for row in old["scores"])
    return Cause.REGISTRY if known_bytes else Cause.SOURCE


def _document_cause(pair: _Pair) -> Cause:
    columns = set(pair.columns)
    if pair.action == "added" or columns & {"sha256", "url", "licence"}:
        return Cause.SOURCE
    if pair.action == "removed":
        # A fetched document leaves only when it is merged into another.
        return Cause.REVIEWER if pair.old["sha256"] else Cause.SOURCE
    if columns <= _READING_COLUMNS:
        return Cause.EXTRACTOR
    if columns & {"lab", "kind", "published"}:
        return Cause.REVIEWER
    return Cause.REGISTRY if "lab_name" in columns else Cause.SOURCE


def _model_changes(old: Dataset, new: Dataset) -> Iterator[Change]:
    """A refit of the capability index moves hundreds of rows, and is told as one change."""
    refitted = 0
    for pair in _pairs(MODELS, old, new):
        if pair.columns and set(pair.columns) <= _CAPABILITY_COLUMNS:
            refitted += 1
        else:
            yield _change("model", pair, Cause.REGISTRY, f"the model {pair.row['model_name']}")
    if refitted:
        summary = f"Changed the capability index or rank of {counted(refitted, 'model')}."
        yield Change("model", "changed", Cause.REGISTRY, summary)


def _leader_changes(old: Dataset, new: Dataset, scores: Sequence[Change]) -> Iterator[Change]:
    before, after = (
        {(row["benchmark"], row["view"]): row for row in side["leaderboard"] if row["rank"] == 1} for side in (old, new)
    )
    for benchmark, view in after | before:
        pair = _Pair(before.get((benchmark, view), {}), after.get((benchmark, view), {}))
        if _leader_name(pair.old) == _leader_name(pair.new):
            continue
        was = f" It was {_leader_name(pair.old)}." if pair.old else ""
        summary = f"Number one in the {view} view of {benchmark} is now {_leader_name(pair.new)}.{was}"
        cause = _leader_cause(pair, [change for change in scores if change.benchmark == benchmark])
        yield Change("leader", pair.action, cause, summary, benchmark, pair.row["claim_id"], pair.row["model_id"])


def _leader_cause(pair: _Pair, scores: Sequence[Change]) -> Cause:
    """That of the change to the new leader's claim or the old one's, or else to another claim of their models."""
    for key in ("claim_id", "model_id"):
        for side in filter(None, (pair.new, pair.old)):
            for change in scores:
                if getattr(change, key) == side[key]:
                    return change.cause
    return Cause.REGISTRY


def _leader_name(row: Row) -> str:
    return f"{row['model_name']} with {as_text(row['value_pct'])}%" if row else "nobody"


def _score_name(row: Row) -> str:
    value = shown_value(row["value"], row["value_pct"], row["metric"])
    name = row["model_name"] if row["subject"] == "model" and row["model_name"] else row["model_label"]
    kind = f"{row['metric']}, {row['source_kind']}".replace("third_party", "reported").replace("_", " ")
    reporter = f" by {row['reported_by']}" if row["reported_by"] else ""
    dated = f", {row['date']}" if row["date"] else ""
    return f"{name} at {value} ({row['benchmark']}: {kind}{reporter}{dated})"


def _document_name(row: Row) -> str:
    outcome = row["outcome"].replace("_", " ")
    return f"the document “{row['title'] or row['document_id']}” ({row['benchmark']}: {outcome})"


def _shown(text: str) -> str:
    return (text if len(text) <= _LONGEST_VALUE_SHOWN else text[:_LONGEST_VALUE_SHOWN] + "…") or "nothing"
