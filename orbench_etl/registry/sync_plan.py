"""What an upstream file would change: which of its models are new, and whether its index is newer than ours."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from orbench_etl.catalog.models_upstream import UpstreamRow
from orbench_etl.domain.models import Model
from orbench_etl.registry.dated_versions import LAUNCH_GRACE
from orbench_etl.registry.registry import Registry
from orbench_etl.registry.text import is_damaged, name_key, slug

UNNAMED = "it has no model name"
_SAME_LAUNCH = timedelta(days=3)
_LEAST_SHARE_OF_INDEX = 0.25
_BRACKETED = re.compile(r"\(.*?\)")


@dataclass
class SyncPlan:
    added: list[Model] = field(default_factory=list)
    known: int = 0
    skipped: dict[str, str] = field(default_factory=dict)
    """Upstream names, each with why it was neither recognised nor added."""
    index: dict[str, float] = field(default_factory=dict)
    """The whole new index; empty where ours is kept."""
    index_as_of: date | None = None
    index_note: str = ""
    rescored: dict[str, tuple[float | None, float | None]] = field(default_factory=dict)


def plan_sync(registry: Registry, rows: Sequence[UpstreamRow], today: date, as_of: date | None = None) -> SyncPlan:
    plan = SyncPlan()
    groups: dict[str, list[UpstreamRow]] = {}
    for row in rows:
        groups.setdefault(name_key(row.name or row.version), []).append(row)
    for group in sorted(groups.values(), key=lambda each: not each[0].name):
        if any(_identify(registry, row) for row in group):
            plan.known += 1
        else:
            _add_or_skip(plan, registry, group)
    after = Registry.of((*registry.models, *plan.added)) if plan.added else registry
    plan.skipped = {name: why for name, why in plan.skipped.items() if not after.match(name).model_id}
    _plan_index(plan, registry, after, [row for row in rows if row.score is not None], today, as_of)
    return plan


def _identify(registry: Registry, row: UpstreamRow) -> Model | None:
    """The score belongs to the row's name. Upstream files other models' versions under a name, so those come second."""
    question = registry.resolver.ask(row.name)
    named = [each.entry.model for each in question.found]
    by_version, by_name = (registry.get(registry.match(text).model_id or "") for text in (row.version, row.name))
    if by_version and (by_version in named or not (named or by_name)) and not question.name.stamps:
        return by_version
    if by_name and (len(named) <= 1 or question.name.stamps):
        return by_name
    options = [*([] if question.name.stamps else named), *filter(None, [by_version])]
    dated = [model for model in options if _days_apart(model, row) <= LAUNCH_GRACE]
    return min(dated, key=lambda model: _days_apart(model, row)) if dated else by_name


def _days_apart(model: Model, row: UpstreamRow) -> timedelta:
    return abs(model.release_date - row.released) if model.release_date and row.released else timedelta.max


def _add_or_skip(plan: SyncPlan, registry: Registry, group: list[UpstreamRow]) -> None:
    first = min(group, key=lambda row: row.released or date.max)
    lab_id = _lab_id(registry, group)
    if why := _obstacle(registry, first, lab_id):
        plan.skipped[first.name or first.version] = why
        return
    lab = registry.lab_names.get(lab_id) or first.organization
    model = Model(registry.free_id(first.name), first.name, lab_id, lab, first.released)
    if any(_is_spelling(registry, model, other) for other in plan.added):
        return
    plan.added.append(replace(model, aliases=_dated_ids(registry, model, group)))


def _obstacle(registry: Registry, row: UpstreamRow, lab_id: str) -> str | None:
    if not row.name:
        return UNNAMED
    if is_damaged(row.name) or not slug(row.name):
        return "its name is damaged"
    if look_alike := _look_alike(registry, row):
        return f"it may be {look_alike.id}"
    if not lab_id:
        return "it names no lab"
    return None if row.released else "it has no release date"


def _look_alike(registry: Registry, row: UpstreamRow) -> Model | None:
    """A model whose name only says more, or that came out that same day under the name before the brackets."""
    question = registry.resolver.ask(row.name)
    name = question.name
    if question.found and not name.stamps:
        return question.found[0].entry.model
    for each in registry.resolver.ask(_BRACKETED.sub("", row.name)).found:
        if _days_apart(each.entry.model, row) <= _SAME_LAUNCH:
            return each.entry.model
    for entry in (form.entry for form in registry.resolver.similar(name)):
        says_less = name.versions in ((), entry.own.versions) and name.sizes <= entry.sizes
        if set(name.words) == set(entry.own.words) and says_less and _days_apart(entry.model, row) <= LAUNCH_GRACE:
            return None if name.stamps else entry.model
    return None


def _is_spelling(registry: Registry, one: Model, other: Model) -> bool:
    a, b = (registry.resolver.index.parse(model.name) for model in (one, other))
    is_same = (set(a.words), a.versions, a.sizes, a.stamps) == (set(b.words), b.versions, b.sizes, b.stamps)
    return is_same or one.id == other.id


def _dated_ids(registry: Registry, model: Model, group: list[UpstreamRow]) -> tuple[str, ...]:
    """Only ids with a date stamp become aliases; the others may move."""
    versions = dict.fromkeys(row.version for row in group if row.version and row.released == model.release_date)
    return tuple(version for version in versions if registry.resolver.index.parse(version).stamps)


def _lab_id(registry: Registry, group: list[UpstreamRow]) -> str:
    organization = next((row.organization for row in group if row.organization), "")
    if organization:
        return registry.lab_id(organization) or slug(organization)
    return registry.lab_id(group[0].hub_account) or registry.lab_of_family(group[0].name) or ""


def _plan_index(
    plan: SyncPlan, before: Registry, after: Registry, scored: list[UpstreamRow], today: date, as_of: date | None
) -> None:
    ours = {model.id: model.capability_index for model in before.models if model.capability_index is not None}
    theirs = _scores(after, scored)
    if why := _why_ours_is_kept(before, ours, theirs, _newest(scored, today), as_of):
        plan.index_as_of, plan.index_note = before.capability_as_of, why
        return
    newest = min(_newest(scored, today), today)
    plan.index, plan.index_as_of = theirs, max(as_of or newest, before.capability_as_of or date.min)
    plan.rescored = {
        each: (ours.get(each), theirs.get(each)) for each in ours | theirs if ours.get(each) != theirs.get(each)
    }


def _scores(registry: Registry, scored: list[UpstreamRow]) -> dict[str, float]:
    """Where several rows lead to one model, the nearest to its release counts, and then the one with its name."""
    found = [(model, row) for row in scored if (model := _identify(registry, row))]
    found.sort(key=lambda pair: (_days_apart(*pair), name_key(pair[0].name) != name_key(pair[1].name)), reverse=True)
    return {model.id: row.score for model, row in found if row.score is not None}


def _newest(scored: list[UpstreamRow], today: date) -> date:
    """The files carry no date of their own, but an index is no older than the newest model in it."""
    return max(
        (row.released for row in scored if row.released and row.released - today <= LAUNCH_GRACE), default=date.min
    )


def _why_ours_is_kept(
    registry: Registry, ours: dict[str, float], theirs: dict[str, float], newest: date, as_of: date | None
) -> str | None:
    our_date = registry.capability_as_of or date.min
    our_newest = max((m.release_date for m in registry.models if m.id in ours and m.release_date), default=date.min)
    if not theirs:
        return "the file has no scores"
    if theirs == ours:
        return "the file has the same scores"
    if as_of:
        return f"the file's is older ({as_of})" if as_of < our_date else None
    if newest < our_newest:
        return f"the file's is older: it ends with a model of {newest}, and ours with one of {our_newest}"
    if newest == our_newest:
        return "the file scores no newer model, so its age is unknown; give its date with --as-of"
    if len(theirs) < len(ours) * _LEAST_SHARE_OF_INDEX:
        return f"the file scores only {len(theirs)} models, and may be cut short; to take it anyway, give --as-of"
    return None
