"""Chooses among the models that a name agrees with, by its stamps and by the date on which it was printed."""

from dataclasses import dataclass
from datetime import date, timedelta

from orbench_etl.registry.candidates import ModelCandidate
from orbench_etl.registry.name_index import IndexedModel, NameIndex
from orbench_etl.registry.names import Name

LAUNCH_GRACE = timedelta(days=45)
"""Cards and papers can come out before the release date that the registry records."""
_WHILE_NEWEST = timedelta(days=90)
_LATEST_HOLDS_FOR = timedelta(days=365)
"""Beyond this, a name without a version may point to a successor that the registry lacks."""


@dataclass(frozen=True, slots=True)
class Choice:
    chosen: ModelCandidate | None
    reason: str
    moving: bool = False


def choose(name: Name, found: list[ModelCandidate], as_of: date | None, index: NameIndex) -> Choice:
    if name.stamps:
        found = _with_stamps(name, found)
        if not found:
            return Choice(None, "No snapshot in the registry has this name's date stamp.")
    out = _closest(name, _out_by(found, as_of, index), index)
    if not out:
        first = min(found, key=lambda each: each.entry.model.release_date or date.min).entry.model
        return Choice(None, f"{first.name} came out on {first.release_date}, after {as_of}.")
    if as_of is None and not name.path and "latest" not in name.words:
        # Without a date, a model's own name outweighs the dated API ids of its numbered successors.
        out = [each for each in out if each.form.is_own] or out
    if len(out) > 1:
        when = f"on {as_of}" if as_of else "without a date"
        return Choice(None, f"It is ambiguous {when}: {' or '.join(e.entry.model.name for e in out)}.", moving=True)
    if name.stamps:
        return Choice(out[0], "its date stamp agrees")
    return _undated(name, out[0], len(found) > 1, as_of, index)


def is_out(entry: IndexedModel, as_of: date | None, grace: timedelta = timedelta()) -> bool:
    released = entry.model.release_date
    return as_of is None or released is None or released - as_of <= grace


def _with_stamps(name: Name, found: list[ModelCandidate]) -> list[ModelCandidate]:
    allowed = [each for each in found if all(map(each.entry.dating.allows, name.stamps))]
    return [each for each in allowed if any(map(each.entry.dating.states, name.stamps))] or allowed


def _out_by(found: list[ModelCandidate], as_of: date | None, index: NameIndex) -> list[ModelCandidate]:
    out = [each for each in found if is_out(each.entry, as_of)]
    return out or [each for each in found if is_launching(each.entry, as_of, index)]


def is_launching(entry: IndexedModel, as_of: date | None, index: NameIndex) -> bool:
    """Out, or about to be; unless its preview is out, which people call by the same name."""
    if is_out(entry, as_of):
        return True
    return is_out(entry, as_of, LAUNCH_GRACE) and not any(is_out(other, as_of) for other in index.variants(entry))


def _closest(name: Name, found: list[ModelCandidate], index: NameIndex) -> list[ModelCandidate]:
    """A word such as Thinking or Preview picks the models that have it over those for which it is a setting."""
    found = [each for each in found if each.entry.own.denies_thinking] or found
    found = [each for each in found if not each.implied] or found
    for word in name.words:
        if len(found) > 1 and (kind := index.kind(word)) not in (None, "plain"):
            having = [each for each in found if word in (each.entry.words if kind == "stage" else each.entry.own.words)]
            if having and not _could_be_setting(word, name, having, index):
                found = having
    return found


def _could_be_setting(word: str, name: Name, having: list[ModelCandidate], index: NameIndex) -> bool:
    """In brackets it may be either, unless the model's own name brackets it too."""
    is_bracketed = name.has_brackets and word in name.marked
    return is_bracketed and index.kind(word) == "mode" and all(word not in e.entry.own.marked for e in having)


def _undated(name: Name, only: ModelCandidate, has_rivals: bool, as_of: date | None, index: NameIndex) -> Choice:
    entry, latest = only.entry, "latest" in name.words
    if only.form.name.stamps and not has_rivals and not _is_fresh(entry, as_of):
        # A model whose registered name has a date has other snapshots, even if the registry lacks them.
        return Choice(None, f"It has no date stamp, and {entry.model.name} is only one snapshot of it.", moving=True)
    if latest and not name.versions and _has_successor(entry, as_of, index):
        return Choice(None, f"'latest' may mean a later version than {entry.model.name}.", moving=True)
    if latest and not name.versions and _is_older_than(entry, as_of, _LATEST_HOLDS_FOR):
        return Choice(None, f"'latest' may have moved on: {entry.model.name} was over a year old.", moving=True)
    moving = has_rivals or latest or bool(only.form.name.stamps)
    return Choice(only, f"it was the only snapshot out by {as_of}" if moving and as_of else "", moving)


def _is_fresh(entry: IndexedModel, as_of: date | None) -> bool:
    released = entry.model.release_date
    return bool(as_of and released and as_of - released <= _WHILE_NEWEST)


def _is_older_than(entry: IndexedModel, as_of: date | None, age: timedelta) -> bool:
    released = entry.model.release_date
    return bool(as_of and released and as_of - released > age)


def _has_successor(entry: IndexedModel, as_of: date | None, index: NameIndex) -> bool:
    """Another version under the same words, or a later one that dropped the tier: Nova 2 after Nova Medium."""

    def succeeds(other: IndexedModel) -> bool:
        words, own_words = set(other.own.words), set(entry.own.words)
        is_later = not is_out(other, entry.model.release_date)
        drops_tier = bool(words and other.own.versions) and words < own_words and is_later
        # A line that is released in dated snapshots tends to be renewed as a whole.
        renews_line = bool(entry.own.stamps) and is_later and other.own.words[:1] == entry.own.words[:1]
        return other.own.sizes == entry.own.sizes and (words == own_words or drops_tier or renews_line)

    return any(other is not entry and succeeds(other) and is_out(other, as_of) for other in index.entries.values())
