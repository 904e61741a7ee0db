"""Changes to documents: one for each document, however many benchmarks it was read for."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from orbench_etl.domain.documents import DocumentKind, Outcome
from orbench_etl.domain.ledger import Cause
from orbench_etl.publish.changes.pairs import Pair
from orbench_etl.publish.changes.records import Change, folded
from orbench_etl.publish.data.dataset import Dataset
from orbench_etl.publish.data.schema import DOCUMENTS, Row
from orbench_etl.publish.text import counted, web_url

StatedFields = Mapping[str, Collection[str]]
"""For each document in the store, the fields that a person set."""

_FIELD_OF_COLUMN = {
    "title": "title",
    "lab": "lab_id",
    "kind": "kind",
    "published": "published",
    "url": "url",
    "licence": "licence",
    "attribution": "attribution",
}
_OUTCOME_WORDS: dict[str, str] = {
    Outcome.CLAIMS: "has figures",
    Outcome.MENTIONED: "mentions it",
    Outcome.ABSENT: "does not mention it",
    Outcome.UNREADABLE: "could not be read",
}
_MOST_OUTCOMES_TOLD = 3


def document_changes(old: Dataset, new: Dataset, stated: StatedFields | None) -> list[Change]:
    if new.shares(DOCUMENTS, old):
        return []
    before, after = old.documents.by_id, new.documents.by_id
    outcomes = _outcome_changes(old, new)
    still_tracked = {row["benchmark"] for row in new["benchmarks"] if row["tracked"]}
    expected = {row["document_id"] for key in still_tracked for row in old.documents.by_benchmark.get(key, ())}
    changes = []
    for key in sorted(after | before, key=lambda key: (key in before, title_of(after.get(key) or before[key]))):
        pair = Pair(before.get(key, {}), after.get(key, {}))
        if pair.action == "added":
            changes.append(_added(pair))
        elif pair.action == "changed":
            changes += _changed(pair, outcomes.get(key, []), None if stated is None else stated.get(key, ()))
        elif key in expected and key not in (stated or ()):
            # Any other left with its benchmark, or with the `absent` rows, and is no less archived than before.
            changes.append(_removed(pair))
    listed = list(new.documents.by_benchmark)
    return folded(
        [replace(change, benchmark=listed[0]) for change in changes] if len(listed) == 1 else changes,
        lambda change: change.event or change.action,
        lambda group: f"{counted(len(group), 'document')} were {group[0].event or group[0].action}.",
    )


def title_of(row: Row) -> str:
    return f"“{row['title'] or row['document_id']}”"


def _added(pair: Pair) -> Change:
    row = pair.row
    facts = ", ".join(filter(None, [row["kind"].replace("_", " ") if row["kind"] != "other" else "", row["lab_name"]]))
    name = title_of(row) + (f" ({facts})" if facts else "")
    if row["sha256"] is None:
        return _change(pair, Cause.SOURCE, f"{name} was found, but could not be fetched.", "found but not fetched")
    state = {"not_read": ", and has not been read yet", "unreadable": ", but could not be read"}.get(row["outcome"], "")
    return _change(pair, Cause.SOURCE, f"{name} was added to the archive{state}.")


def _removed(pair: Pair) -> Change:
    if pair.old["sha256"]:
        summary = f"{title_of(pair.old)} is no longer listed: it was merged into another document, or set aside."
        return _change(pair, Cause.REVIEWER, summary)
    return _change(
        pair, Cause.SOURCE, f"{title_of(pair.old)} is no longer among the documents that could not be fetched."
    )


def _changed(pair: Pair, outcomes: Sequence[tuple[str, str, str]], stated: Collection[str] | None) -> Iterator[Change]:
    title, is_revised = title_of(pair.new), pair.old["sha256"] != pair.new["sha256"]
    facts = [name for name in pair.columns if name in _FIELD_OF_COLUMN]
    if pair.new["attribution"] == pair.new["lab_name"] and pair.old["attribution"] == pair.old["lab_name"]:
        facts = [name for name in facts if name != "attribution"]
    # Between two releases nothing says who set a field. With the same bytes, it can only have been a person.
    edited = [name for name in facts if (not is_revised if stated is None else _FIELD_OF_COLUMN[name] in stated)]
    crawled = [name for name in facts if name not in edited]
    if is_revised:
        is_board = pair.new["kind"] == DocumentKind.LEADERBOARD
        news = "was updated" if is_board else "has a new revision" if pair.old["sha256"] else "could now be fetched"
        details = f": {pair.in_words(crawled)}" if crawled and not is_board else ""
        event = "revised" if pair.old["sha256"] else "fetched"
        yield _change(pair, Cause.SOURCE, f"{title} {news}{details}.", event, ["sha256", *crawled])
    elif crawled:
        yield _change(pair, Cause.SOURCE, f"{title} changed its {pair.in_words(crawled)}.", None, crawled)
    if edited:
        yield _change(pair, Cause.REVIEWER, f"{title} was corrected: {pair.in_words(edited)}.", "corrected", edited)
    if outcomes and not is_revised:
        yield _read_again(pair, outcomes)


def _read_again(pair: Pair, outcomes: Sequence[tuple[str, str, str]]) -> Change:
    event = "read" if all(was == "not_read" for _, was, _ in outcomes) else "read again"
    told = [f"for {name}, it {_OUTCOME_WORDS.get(now, 'awaits reading')}" for name, _, now in outcomes]
    details = "; ".join(told) if len(told) <= _MOST_OUTCOMES_TOLD else f"for {counted(len(told), 'benchmark')}"
    change = _change(pair, Cause.EXTRACTOR, f"{title_of(pair.new)} was {event}: {details}.", event)
    return replace(change, before={"outcome": outcomes[0][1]}, after={"outcome": outcomes[0][2]})


def _outcome_changes(old: Dataset, new: Dataset) -> dict[str, list[tuple[str, str, str]]]:
    """By document: a benchmark's name, the outcome before and the outcome now."""
    names = {row["benchmark"]: row["name"] for row in new["benchmarks"]}
    found = defaultdict(list)
    for benchmark, rows in new.documents.by_benchmark.items():
        before = {row["document_id"]: row["outcome"] for row in old.documents.by_benchmark.get(benchmark, ())}
        for row in rows:
            if before.get(row["document_id"], row["outcome"]) != row["outcome"]:
                found[row["document_id"]].append((names[benchmark], before[row["document_id"]], row["outcome"]))
    return found


def _change(pair: Pair, cause: Cause, summary: str, event: str | None = None, columns: Sequence[str] = ()) -> Change:
    before, after = pair.sides(columns)
    return Change(
        "document",
        pair.action,
        cause,
        summary,
        document_id=pair.row["document_id"],
        before=before,
        after=after,
        event=event,
        link=web_url(pair.row["url"]),
    )
