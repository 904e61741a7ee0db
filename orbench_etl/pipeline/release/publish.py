"""From the store to the site: publish, preview, compare and roll back releases."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from orbench_etl.domain.errors import NotFoundError, OrbenchError
from orbench_etl.domain.ledger import Ledger, View
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.sources.health import source_health
from orbench_etl.publish import checks
from orbench_etl.publish.build import build_release
from orbench_etl.publish.changes import Change, compare, in_brief
from orbench_etl.publish.data.dataset import build_dataset
from orbench_etl.publish.data.formats import json_document
from orbench_etl.publish.data.package import data_digest
from orbench_etl.publish.data.schema import Dataset, Row
from orbench_etl.publish.latest import held_digests, hold, lift_hold, make_latest
from orbench_etl.publish.releases import DamagedReleaseError, Release, find_release
from orbench_etl.store.home import Home
from orbench_etl.store.site import Site

STATUS = "status.json"
PUBLISH_LOCK = "publish"
_PUBLIC_HEALTH = ("id", "kind", "lab", "outcome", "detail", "last_checked", "last_fetched", "last_changed", "unfetched")


class CheckFailedError(OrbenchError):
    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__("\n  ".join(["Nothing was published, and the latest release stays as it is:", *faults]))


@dataclass(frozen=True, slots=True)
class Published:
    release_id: str
    """The release that is now the latest."""
    created: bool
    changes: list[Change]
    held: bool = False
    """The data is what a person rolled back, so it was left unpublished."""


CheckedLedger = tuple[Ledger, dict[str, list[str]]]
"""The ledger, and the faults that each check found in it."""


def checked_ledger(home: Home) -> CheckedLedger:
    ledger = read_ledger(home)
    return ledger, {
        "evidence_and_decision": checks.unsupported(ledger, home.snapshots.__contains__),
        "values_in_range": checks.out_of_range(ledger),
    }


def publish(
    home: Home, *, checked: CheckedLedger | None = None, undo_rollback: bool = False, force: bool = False
) -> Published:
    """Check the data and release it if it changed. Only a person's request sets `undo_rollback` or `force`.

    A caller that gives `checked` has held PUBLISH_LOCK since it loaded that, so that no newer release is overtaken.
    """
    site = Site(home.site_url)
    with home.lock(PUBLISH_LOCK):
        site.clean_up()
        ledger, found = checked or checked_ledger(home)
        if faults := [fault for faults in found.values() for fault in faults]:
            _write_status(home, site, state="check_failed")
            raise CheckFailedError(faults)
        result = _release(site, ledger, undo_rollback=undo_rollback, force=force)
        _write_status(home, site, state="rolled_back" if result.held else "current")
    return result


def describe(result: Published) -> str:
    """What a publish did, in one sentence."""
    if result.created:
        return f"Published release {result.release_id}: {in_brief(result.changes)}."
    if result.held:
        return f"The site stays rolled back to release {result.release_id}. `orbench publish` ends the rollback."
    return f"No data changed, so the latest release is still {result.release_id}."


def preview(home: Home) -> list[Change]:
    """What a release made now would change."""
    ledger = read_ledger(home)
    return _changes(_last_whole(Site(home.site_url)), build_dataset(ledger), ledger)


def latest_table(home: Home, benchmark: str, view: str, release: str | None = None) -> list[Row]:
    dataset = find_release(Site(home.site_url), release).dataset
    tracked = [row["benchmark"] for row in dataset["benchmarks"] if row["tracked"]]
    if benchmark not in tracked:
        raise NotFoundError(f"The release has no table for {benchmark}. It has: {', '.join(tracked) or 'none'}.")
    return [row for row in dataset["leaderboard"] if (row["benchmark"], row["view"]) == (benchmark, View(view))]


def differences(old: Release | None, new: Release) -> list[Change]:
    return compare(old.dataset if old else None, new.dataset, new.manifest.departures)


def roll_back(home: Home, to: str | None = None) -> tuple[Release, Release]:
    """Move `latest` to the release before it, or to a named one. Gives the release it left and the one it reached."""
    site = Site(home.site_url)
    with home.lock(PUBLISH_LOCK):
        left = find_release(site)
        target = find_release(site, to) if to else left.predecessor()
        if target is None:
            raise NotFoundError(f"There is no whole release before {left.id}, so `latest` stays where it is.")
        if not target.is_whole():
            raise DamagedReleaseError(target.id, "A file")
        if left.is_whole():
            hold(site, left.manifest.data_sha256)
        make_latest(target)
        _write_status(home, site, state="current" if target.id == site.releases()[-1] else "rolled_back")
    return left, target


def _release(site: Site, ledger: Ledger, *, undo_rollback: bool, force: bool) -> Published:
    dataset = build_dataset(ledger)
    digest = data_digest(dataset, ledger.demo)
    previous = _last_whole(site)
    if previous and previous.id == site.latest() and not force:
        unchanged = digest == previous.manifest.data_sha256
        held = not unchanged and not undo_rollback and digest in held_digests(site)
        if unchanged or held:
            make_latest(previous)
            if unchanged:
                lift_hold(site)
            return Published(previous.id, created=False, changes=[], held=held)

    changes = _changes(previous, dataset, ledger)
    release = None if force else _already_built(site, digest, previous)
    if release is None:
        release = Release(site, site.next_id(digest))
        site.add(release.id, build_release(release.id, ledger, dataset, changes, previous))
    make_latest(release)
    lift_hold(site)
    return Published(release.id, created=True, changes=changes)


def _last_whole(site: Site) -> Release | None:
    """The latest release, unless it was damaged."""
    if site.latest() is None:
        return None
    latest = find_release(site)
    return latest if latest.is_whole() else latest.predecessor()


def _already_built(site: Site, digest: str, previous: Release | None) -> Release | None:
    """The very release that would be built now: one that was rolled back, or whose publish was killed at the end."""
    for release_id in site.releases()[-1:]:
        newest = Release(site, release_id)
        follows = previous.id if previous else None
        if newest.is_whole() and (newest.manifest.data_sha256, newest.manifest.previous) == (digest, follows):
            return newest
    return None


def _changes(previous: Release | None, dataset: Dataset, ledger: Ledger) -> list[Change]:
    return compare(previous.dataset if previous else None, dataset, ledger.departures)


def _write_status(home: Home, site: Site, *, state: str) -> None:
    status = {
        "checked_at": datetime.now(UTC),
        "release": site.latest(),
        "state": state,
        "demo": home.is_demo,
        "sources": [{name: getattr(health, name) for name in _PUBLIC_HEALTH} for health in source_health(home)],
    }
    site.write_top(STATUS, json_document(status))
