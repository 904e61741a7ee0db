"""From the store to the site: publish, preview, compare and roll back releases."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from orbench_etl.domain.errors import InputError, NotFoundError, OrbenchError
from orbench_etl.domain.ledger import Ledger, View
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.review.audit_log import record_event
from orbench_etl.pipeline.sources.health import source_health
from orbench_etl.publish import checks
from orbench_etl.publish.build import NextRelease
from orbench_etl.publish.changes.compare import compare
from orbench_etl.publish.changes.history import read_history, write_history
from orbench_etl.publish.changes.records import Change, in_brief
from orbench_etl.publish.data.formats import json_document
from orbench_etl.publish.data.schema import SCHEMA_VERSION, Row
from orbench_etl.publish.latest import held_digests, hold, lift_hold, make_latest
from orbench_etl.publish.prune import prunable, prune
from orbench_etl.publish.releases import DamagedReleaseError, Manifest, Release, find_release
from orbench_etl.review.vocabulary import Action
from orbench_etl.store.home import Home
from orbench_etl.store.site import PRUNE_LOCK, Site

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
    ledger, latest = read_ledger(home), None
    with suppress(NotFoundError, DamagedReleaseError):
        latest = find_release(Site(home.site_url)).manifest
    return ledger, {
        "evidence_and_decision": checks.unsupported(ledger, partial(_snapshot_fault, home, latest)),
        "values_in_range": checks.out_of_range(ledger),
    }


def publish(
    home: Home,
    *,
    checked: CheckedLedger | None = None,
    undo_rollback: bool = False,
    force: bool = False,
    by: str | None = None,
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
        result = _release(_next_release(home, site, ledger), undo_rollback=undo_rollback, force=force)
        _write_status(home, site, state="rolled_back" if result.held else "current")
        if result.created:
            record_event(home, Action.PUBLISH, result.release_id, by)
        if result.created and home.settings.keep_releases:
            prune_releases(home)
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
    return _next_release(home, Site(home.site_url), read_ledger(home)).changes


def latest_table(home: Home, benchmark: str, view: str, release: str | None = None) -> list[Row]:
    dataset = find_release(Site(home.site_url), release).dataset
    tracked = [row["benchmark"] for row in dataset["benchmarks"] if row["tracked"]]
    if benchmark not in tracked:
        raise NotFoundError(f"The release has no table for {benchmark}. It has: {', '.join(tracked) or 'none'}.")
    return [row for row in dataset["leaderboard"] if (row["benchmark"], row["view"]) == (benchmark, View(view))]


def roll_back(home: Home, to: str | None = None, *, by: str | None = None) -> tuple[Release, Release]:
    """Move `latest` to the release before it, or to a named one. Gives the release it left and the one it reached."""
    site = Site(home.site_url)
    with home.lock(PUBLISH_LOCK):
        left = find_release(site)
        target = find_release(site, to) if to else left.predecessor()
        if target is None:
            raise NotFoundError(f"There is no whole release before {left.id}, so `latest` stays where it is.")
        if not target.is_whole():
            raise DamagedReleaseError(target.id, "A file")
        write_history(site, read_history(site))
        if left.is_whole():
            hold(site, left.manifest.data_sha256)
        make_latest(target)
        _write_status(home, site, state="current" if target.id == site.releases()[-1] else "rolled_back")
        record_event(home, Action.ROLL_BACK, target.id, by)
    return left, target


def prune_releases(home: Home, keep: int | None = None, *, dry_run: bool = False) -> list[str]:
    """Prune all but the newest `keep` releases, by default as the settings say, and return the ids of those pruned."""
    if (keep := keep or home.settings.keep_releases) is None:
        raise InputError("Releases are kept for good, so none was pruned. Give --keep N, or set `keep_releases`.")
    site = Site(home.site_url)
    with home.lock(PUBLISH_LOCK):
        found = prunable(site, keep)
        if found and not dry_run:
            with home.lock(PRUNE_LOCK):
                for release_id in found:
                    prune(site, release_id)
    return found


def _snapshot_fault(home: Home, latest: Manifest | None, sha256: str) -> str | None:
    """Hashing every snapshot at every publish would take minutes, so that is left to `verify`."""
    if (modified := home.snapshots.modified(sha256)) is None:
        return "is missing"
    if latest and modified < latest.created_at and sha256 in latest.build.snapshots:
        return None
    return None if hashlib.sha256(home.snapshots.get(sha256)).hexdigest() == sha256 else "was cut short or altered"


def _next_release(home: Home, site: Site, ledger: Ledger) -> NextRelease:
    settings, known = home.settings, {benchmark.id for benchmark in ledger.benchmarks}
    for name in set(settings.absent_rows_for or ()) - known:
        raise InputError(
            f"`absent_rows_for` names {name!r}, which is no benchmark's id. See `orbench benchmarks list`."
        )
    lineage = find_release(site).lineage() if site.latest() else ()
    previous = next((release for release in lineage if release.has_its_tables()), None)
    return NextRelease(site, ledger, previous, settings.public_url, settings.absent_rows_for)


def _release(upcoming: NextRelease, *, undo_rollback: bool, force: bool) -> Published:
    site, previous = upcoming.site, upcoming.previous
    if previous and previous.id == site.latest() and previous.is_whole() and not force:
        unchanged = upcoming.is_like(previous)
        held = not unchanged and not undo_rollback and _was_rolled_back(upcoming, previous)
        if unchanged or held:
            make_latest(previous)
            if unchanged:
                lift_hold(site)
            return Published(previous.id, created=False, changes=[], held=held)

    release = (None if force else _already_built(upcoming)) or upcoming.write()
    make_latest(release)
    lift_hold(site)
    return Published(release.id, created=True, changes=upcoming.changes)


def _was_rolled_back(upcoming: NextRelease, latest: Release) -> bool:
    held = set(held_digests(upcoming.site)) - {latest.manifest.data_sha256}
    if not held or upcoming.data_sha256 in held:
        return bool(held)
    # The same data has another digest in a release of an earlier schema, so there its scores are compared.
    for release in (Release(upcoming.site, each) for each in upcoming.site.releases()):
        with suppress(DamagedReleaseError):
            if release.manifest.data_sha256 in held and release.manifest.schema_version != SCHEMA_VERSION:
                changes = compare(release.dataset, upcoming.dataset, {})
                if not any(each.item == "score" and each.action != "changed" for each in changes):
                    return True
    return False


def _already_built(upcoming: NextRelease) -> Release | None:
    """The very release that would be built now: one that was rolled back, or whose publish was killed at the end."""
    follows = upcoming.previous.id if upcoming.previous else None
    for newest in (Release(upcoming.site, each) for each in upcoming.site.releases()[-1:] if each != follows):
        with suppress(DamagedReleaseError):
            if newest.manifest.previous == follows and upcoming.is_like(newest) and newest.is_whole():
                return newest
    return None


def _write_status(home: Home, site: Site, *, state: str) -> None:
    status = {
        "checked_at": datetime.now(UTC),
        "release": site.latest(),
        "state": state,
        "demo": home.is_demo,
        "sources": [{name: getattr(health, name) for name in _PUBLIC_HEALTH} for health in source_health(home)],
    }
    site.write_top(STATUS, json_document(status))
