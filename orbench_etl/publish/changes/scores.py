"""Changes to scores. A hash, a page number or a quote that moved is none: a reader would not call it one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from orbench_etl.domain.departures import Fate
from orbench_etl.domain.ledger import BOARD_KINDS, Cause
from orbench_etl.publish.changes.documents import title_of
from orbench_etl.publish.changes.notices import Notice
from orbench_etl.publish.changes.pairs import Pair, column_in_words, differing, unknown_columns
from orbench_etl.publish.changes.records import Action, Change, folded, summary_lines
from orbench_etl.publish.data.dataset import Dataset
from orbench_etl.publish.data.schema import SCORES, Row
from orbench_etl.publish.site import urls
from orbench_etl.publish.text import MAIN_BENCHMARK, counted, listed, mid_sentence, name_of, shown_score
from orbench_etl.review.vocabulary import is_policy

_DECIDED = ("model_id", "model_label", "setting", "subject", "metric", "subset", "sample_size", "unit")
_FROM_THE_DOCUMENT = ("date", "reported_by", "source_kind")
_SEEN_BY_READERS = frozenset({*_DECIDED, *_FROM_THE_DOCUMENT, "model_name", "score", "interval", "caveat"})
_EVENT_OF_FATE = {
    Fate.WITHDRAWN: "withdrawn",
    Fate.REJECTED: "withdrawn",
    Fate.CORRECTED: "corrected",
    Fate.CORRECTION_UNDONE: "restored",
    Fate.REVISED: "revised",
    Fate.MERGED: "merged",
    Fate.REOPENED: "withdrawn",
}
_MOST_LINES_OF_ADDITIONS = 100


class ScoreChanges:
    def __init__(self, old: Dataset, new: Dataset, notices: Mapping[str, Notice], others: Sequence[Change]) -> None:
        """`others` are the changes to benchmarks, documents and models, which some changes of scores follow from."""
        self._old, self._new, self._notices = old, new, notices
        self._benchmarks = {row["benchmark"]: row for side in (old, new) for row in side["benchmarks"]}
        self._tracking = {each.benchmark: each for each in others if each.event in ("now tracked", "no longer tracked")}
        self._others = [each for each in others if each.after]
        self.pairs = list(differing(SCORES, old, new))

    def all(self) -> list[Change]:
        """Corrections, then withdrawals, then additions."""
        pairs = sorted(self.pairs, key=lambda pair: _reading_order(pair.row))
        added = {pair.new["claim_id"]: pair.new for pair in pairs if pair.action == "added"}
        replacements: list[Change] = []
        removals = []
        for row in (pair.old for pair in pairs if pair.action == "removed"):
            notice = self._notices.get(row["claim_id"])
            if notice and (successor := added.pop(notice.departure.successor or "", None)):
                replacements += self._replacement(row, successor, notice)
            else:
                removals.append(self._removal(row, notice))
        additions = self._folded_additions([self._addition(row) for row in added.values()])
        causes = {(each.benchmark, each.model_id): each.cause for each in (*additions, *removals, *replacements)}
        # A caveat that changes alone follows from what happened to another of the model's scores.
        direct = filter(None, (self._edit(pair, {}) for pair in pairs))
        causes = {
            (each.benchmark, each.model_id): each.cause for each in direct if [*each.after] != ["caveat"]
        } | causes
        edits = [edit for pair in pairs if (edit := self._edit(pair, causes))]
        return [*replacements, *self._folded(edits), *self._folded(removals), *additions]

    def _replacement(self, old: Row, new: Row, notice: Notice) -> Iterator[Change]:
        pair = Pair(old, new, unknown_columns(self._old, self._new))
        columns = [name for name in pair.columns if name in (*_DECIDED, "value")]
        details = _in_words(pair, [name for name in columns if name != "value"])
        subject = self._subject(old, with_value=notice.value_stands)
        summary = f"{self._name(old)}: {subject} was {notice.outcome}{f' ({details})' if details else ''}"
        summary += f", {self._source(new)}.{_reason(notice)}"
        before, after = pair.sides(columns)
        shared = replace(_change(new, "added", notice.cause, summary), before=before, after=after)
        shared = replace(shared, event=_EVENT_OF_FATE.get(notice.departure.fate), reason=notice.departure.reason)
        yield replace(shared, replaces=old["claim_id"])
        removal = _change(old, "removed", notice.cause, summary)
        yield replace(removal, event=shared.event, reason=shared.reason, replaced_by=new["claim_id"], part_of=summary)

    def _removal(self, row: Row, notice: Notice | None) -> Change:
        opening = f"{self._name(row)}: {self._figure(row, self._old)}, {self._source(row)}, was"
        if tracking := self._tracking.get(row["benchmark"]):
            summary = f"{opening} taken out, because its benchmark is no longer tracked."
            return replace(_change(row, "removed", Cause.REGISTRY, summary), part_of=tracking.summary)
        if notice is None:
            cause = self._new.departures.get(row["claim_id"], Cause.REVIEWER)
            return _change(row, "removed", cause, f"{opening} removed.")
        change = _change(row, "removed", notice.cause, f"{opening} {notice.outcome}.{_reason(notice)}")
        return replace(change, event=_EVENT_OF_FATE.get(notice.departure.fate), reason=notice.departure.reason)

    def _addition(self, row: Row) -> Change:
        summary = f"{self._name(row)}: {self._figure(row, self._new)} was added, {self._source(row)}."
        if tracking := self._tracking.get(row["benchmark"]):
            return replace(_change(row, "added", Cause.REGISTRY, summary), part_of=tracking.summary)
        # The policy lets a row in once its name resolves. If the bytes were here already, it is the name that is new.
        by_policy = Cause.REGISTRY if row["sha256"] in self._old_snapshots else Cause.SOURCE
        return _change(row, "added", by_policy if is_policy(row["decided_by"]) else Cause.REVIEWER, summary)

    def _edit(self, pair: Pair, causes: Mapping[tuple[str | None, str | None], Cause]) -> Change | None:
        """A claim that stays, and says something else."""
        columns = [name for name in pair.columns if name in _SEEN_BY_READERS]
        if not columns:
            return None
        row, origin = pair.new, self._origin(pair, columns)
        cause = origin.cause if origin else _edit_cause(pair, columns, causes.get((row["benchmark"], row["model_id"])))
        subject = self._subject(pair.old, with_value=True)
        summary = f"{self._name(row)}: {subject} changed its {_in_words(pair, columns)}."
        before, after = pair.sides(columns)
        is_told = origin and set(columns) <= {"date", "reported_by", "model_name", "model_id"}
        part_of = (origin.part_of or origin.summary) if origin and is_told else None
        return replace(_change(row, "changed", cause, summary), before=before, after=after, part_of=part_of)

    def _origin(self, pair: Pair, columns: Sequence[str]) -> Change | None:
        """The change to its model or its document from which all of a score's change follows."""
        row = pair.new
        of_model = {"model_name": "model_name", "lab": "source_kind"}
        of_document = {"lab": "reported_by source_kind", "kind": "source_kind", "published": "date"}
        if row["source_kind"] in BOARD_KINDS:
            of_model["release_date"] = "date"
        ids = pair.sides(["model_id"])
        for change in self._others:
            if change.item == "model" and (change.before, change.after) == ids:
                return change
            is_own = (
                change.model_id == row["model_id"]
                if change.item == "model"
                else change.document_id == row["document_id"]
            )
            effects = of_model if change.item == "model" else of_document
            if is_own and set(columns) <= {name for each in change.after for name in effects.get(each, "").split()}:
                return change
        return None

    def _folded(self, changes: Sequence[Change]) -> list[Change]:
        def line(group: Sequence[Change]) -> str:
            first = group[0]
            what = f"changed their {listed(map(column_in_words, first.after))}" if first.after else ""
            reason = f" Reason: “{first.reason}”" if first.reason else ""
            return f"{self._counted(group)} {what or 'were ' + (first.event or first.action)}.{reason}"

        return folded(changes, lambda each: (each.document_id, each.event, each.reason, *each.after), line)

    def _folded_additions(self, additions: Sequence[Change]) -> list[Change]:
        by_document = self._folded(additions)
        if len(summary_lines(by_document)) <= _MOST_LINES_OF_ADDITIONS:
            return by_document
        return folded(
            additions,
            lambda each: each.benchmark,
            lambda group: f"{self._benchmarks[group[0].benchmark]['name']}: {counted(len(group), 'score')} were added.",
        )

    def _counted(self, group: Sequence[Change]) -> str:
        names = list({self._benchmarks[each.benchmark]["name"] for each in group})
        where = names[0] if len(names) == 1 else counted(len(names), "benchmark")
        return f"{counted(len(group), 'score')} on {where} from {self._title(group[0].document_id or '')}"

    def _name(self, row: Row) -> str:
        return str(self._benchmarks[row["benchmark"]]["name"])

    def _figure(self, row: Row, side: Dataset) -> str:
        caveat = row["caveat"] and mid_sentence(row["caveat"])
        setting = row["setting"] if row["setting"] and row["setting"].lower() not in (caveat or "") else None
        notes = "; ".join(filter(None, (side.other_metric(row), setting, caveat)))
        return f"{name_of(row)} at {shown_score(row)}" + (f" ({notes})" if notes else "")

    def _subject(self, old: Row, *, with_value: bool) -> str:
        """Which of a model's scores a change is about."""
        metric = self._old.other_metric(old)
        return name_of(old) + f" at {shown_score(old)}" * with_value + (f" ({metric})" if metric else "")

    def _source(self, row: Row) -> str:
        return f"from {self._title(row['document_id'])}"

    def _title(self, document_id: str) -> str:
        row = self._new.documents.by_id.get(document_id) or self._old.documents.by_id.get(document_id)
        return title_of(row) if row else f"the document {document_id}"

    @cached_property
    def _old_snapshots(self) -> set[str]:
        return {row["sha256"] for row in self._old["scores"]}


def _change(row: Row, action: Action, cause: Cause, summary: str) -> Change:
    ids = (row["benchmark"], row["claim_id"], row["model_id"], row["document_id"])
    return Change("score", action, cause, summary, *ids, link=urls.claim_link(row["benchmark"], row["claim_id"]))


def _edit_cause(pair: Pair, columns: Sequence[str], of_its_models_scores: Cause | None) -> Cause:
    if "decided_at" in pair.columns and not is_policy(pair.new["decided_by"]) and set(columns) & set(_DECIDED):
        return Cause.REVIEWER
    if columns == ["caveat"] and of_its_models_scores:
        return of_its_models_scores
    if set(columns) & {"model_id", "model_name", "source_kind", "unit"}:
        return Cause.REGISTRY
    if "sha256" in pair.columns:
        return Cause.SOURCE
    return Cause.EXTRACTOR if {"interval", "warnings", "model_label"} & set(pair.columns) else Cause.REGISTRY


def _in_words(pair: Pair, columns: Sequence[str]) -> str:
    """Another model is told by its name."""
    if "model_id" not in columns or pair.old["model_name"] == pair.new["model_name"]:
        return pair.in_words(columns)
    models = f"model from {pair.old['model_name'] or 'none'} to {pair.new['model_name'] or 'none'}"
    return ", ".join(
        filter(
            None,
            [models, pair.in_words(name for name in columns if not name.startswith("model_") or name == "model_label")],
        )
    )


def _reason(notice: Notice) -> str:
    return f" Reason: “{notice.departure.reason}”" if notice.departure.reason else ""


def _reading_order(row: Row) -> tuple[bool, str, str, str]:
    return row["benchmark"] != MAIN_BENCHMARK, row["benchmark"], name_of(row).casefold(), row["claim_id"]
