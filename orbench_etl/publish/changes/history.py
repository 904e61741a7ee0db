"""The site's history: each release and each rollback, in the order in which they happened. Nothing is ever erased.

It is kept in `history.json` at the top of the site, because a rollback makes no release that could hold it.
"""

import uuid
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from typing import Literal

from pydantic import TypeAdapter

from orbench_etl.domain.errors import OrbenchError
from orbench_etl.domain.ledger import Cause
from orbench_etl.publish.changes.compare import compare
from orbench_etl.publish.changes.notices import Notices
from orbench_etl.publish.changes.records import Change, SummaryLine, in_brief, summary_lines
from orbench_etl.publish.data.formats import json_document
from orbench_etl.publish.releases import DamagedReleaseError, Release
from orbench_etl.store.site import Site, release_number

HISTORY = "history.json"


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    id: str
    kind: Literal["release", "rollback", "return"]
    """A return ends a rollback, by making a later release the latest again."""
    at: datetime
    release: str
    """The one that became the latest."""
    brief: str
    left: str | None = None
    lines: tuple[SummaryLine, ...] = ()
    """Of a rollback or a return. A release's are in its own folder."""

    @property
    def title(self) -> str:
        if self.kind == "release":
            return f"Release {self.release}"
        return f"{'Rolled back' if self.kind == 'rollback' else 'Returned'} from release {self.left} to {self.release}"

    @property
    def urn(self) -> str:
        return uuid.uuid5(uuid.NAMESPACE_URL, f"orbench-etl:release:{self.id}").urn


_ENTRIES = TypeAdapter(list[HistoryEntry])


def read_history(site: Site) -> list[HistoryEntry]:
    """Oldest first, and ending with the step to the latest release even if a kill kept that from being written."""
    latest = site.latest()
    try:
        entries = _ENTRIES.validate_json(site.read_top(HISTORY) or b"")
    except ValueError:
        # A site from before this file. Its rollbacks left no trace, but its releases are all there.
        entries = [
            entry for each in (site.releases() if latest else ()) for entry in _release_entry(Release(site, each))
        ]
    if latest and latest not in (entry.id for entry in entries):
        entries += _release_entry(Release(site, latest))
    elif latest and entries[-1].release != latest:
        entries.append(_move_entry(Release(site, entries[-1].release), Release(site, latest), len(entries) + 1))
    return entries


def write_history(site: Site, entries: list[HistoryEntry]) -> None:
    site.write_top(HISTORY, json_document([asdict(entry) for entry in entries]))


def lines_of(site: Site, entry: HistoryEntry) -> list[SummaryLine] | None:
    """None if the release's folder was deleted or damaged."""
    if entry.kind != "release":
        return list(entry.lines)
    with suppress(DamagedReleaseError):
        return summary_lines(Release(site, entry.release).changes)
    return None


def _release_entry(release: Release) -> list[HistoryEntry]:
    with suppress(DamagedReleaseError):
        return [HistoryEntry(release.id, "release", release.manifest.created_at, release.id, in_brief(release.changes))]
    return []


def _move_entry(left: Release, reached: Release, number: int) -> HistoryEntry:
    kind: Literal["rollback", "return"] = (
        "rollback" if release_number(reached.id) < release_number(left.id) else "return"
    )
    now = datetime.now(UTC).replace(microsecond=0)
    entry = HistoryEntry(f"{kind}-{number}", kind, now, reached.id, "the changes are not known", left.id)
    with suppress(OrbenchError):
        changes = [replace(each, cause=Cause.REVIEWER) for each in differences(left, reached)]
        return replace(entry, brief=in_brief(changes), lines=tuple(summary_lines(changes)))
    return entry


def differences(old: Release, new: Release) -> list[Change]:
    """Between a release and the one that it followed, these are the changes that it announced."""
    if new.manifest.build.tables and new.manifest.previous == old.id:
        return new.changes
    return compare(old.dataset, new.dataset, (new.notices or Notices()).claims)
