"""Reading a published release: its manifest, tables and changes. Every format that was ever written stays readable."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from datetime import datetime
from functools import cached_property
from typing import Any

from orbench_etl.domain.errors import NotFoundError, OrbenchError
from orbench_etl.domain.ledger import Cause
from orbench_etl.publish.changes import Change
from orbench_etl.publish.data.formats import read_rows
from orbench_etl.publish.data.schema import TABLES, Dataset, Row, TableSchema
from orbench_etl.store.site import MANIFEST, Site, release_number

CHANGES = "changes.json"


class DamagedReleaseError(OrbenchError):
    def __init__(self, release_id: str, name: str) -> None:
        super().__init__(
            f"{name} of release {release_id} is missing or was altered. "
            "`orbench verify` shows what differs, and `orbench publish` makes a whole release again."
        )


@dataclass(frozen=True, slots=True)
class Manifest:
    """release.json: all that tells this release from another with the same data."""

    release: str
    created_at: datetime
    previous: str | None
    schema_version: str
    demo: bool
    data_sha256: str
    departures: Mapping[str, Cause]
    files: Mapping[str, str]
    """The SHA-256 of every other file."""


class Release:
    def __init__(self, site: Site, release_id: str) -> None:
        self.site = site
        self.id = release_id

    @cached_property
    def manifest(self) -> Manifest:
        try:
            stored = json.loads(self.site.read(self.id, MANIFEST))
            stored["created_at"] = datetime.fromisoformat(stored["created_at"])
            stored["departures"] = {claim: Cause(cause) for claim, cause in stored["departures"].items()}
            return Manifest(**{each.name: stored[each.name] for each in fields(Manifest)})
        except (NotFoundError, ValueError, KeyError, TypeError) as error:
            raise DamagedReleaseError(self.id, MANIFEST) from error

    @cached_property
    def dataset(self) -> Dataset:
        return {table.name: self._rows(table) for table in TABLES}

    @cached_property
    def changes(self) -> list[Change]:
        return [_change(stored) for stored in json.loads(self.read(CHANGES))["changes"]]

    def read(self, name: str) -> bytes:
        """The file as it was published, or an error: an altered number is never passed on."""
        if (data := self._intact(name)) is None:
            raise DamagedReleaseError(self.id, name)
        return data

    def read_unchecked(self, name: str) -> bytes | None:
        try:
            return self.site.read(self.id, name)
        except NotFoundError:
            return None

    def altered_files(self) -> list[str]:
        return [name for name in self.manifest.files if self._intact(name) is None]

    def is_whole(self) -> bool:
        try:
            return not self.altered_files()
        except DamagedReleaseError:
            return False

    def lineage(self) -> Iterator["Release"]:
        """This release and those that were latest before it, newest first. Steps over any that was deleted."""
        wanted: str | None = self.id
        for release_id in reversed(self.site.releases()):
            if wanted and release_number(release_id) <= release_number(wanted):
                release = self if release_id == self.id else Release(self.site, release_id)
                with suppress(DamagedReleaseError):
                    wanted = release.manifest.previous
                    yield release

    def predecessor(self) -> "Release | None":
        """The last whole release that was latest before this one."""
        return next((each for each in self.lineage() if each.id != self.id and each.is_whole()), None)

    def _rows(self, table: TableSchema) -> list[Row]:
        """A table that is newer than the release is empty."""
        name = f"{table.name}.json"
        return read_rows(table, self.read(name), "json") if name in self.manifest.files else []

    def _intact(self, name: str) -> bytes | None:
        data = self.read_unchecked(name)
        return data if data is not None and hashlib.sha256(data).hexdigest() == self.manifest.files.get(name) else None


def find_release(site: Site, name: str | None = None) -> Release:
    """By id, by number, or the latest."""
    if name is None or name == "latest":
        if (latest := site.latest()) is None:
            raise NotFoundError("Nothing has been published yet. Run `orbench publish`.")
        return Release(site, latest)
    known = site.releases()
    for release_id in known:
        if name == release_id or name.lstrip("0") == str(release_number(release_id)):
            return Release(site, release_id)
    raise NotFoundError(f"There is no release {name}. The newest are: {', '.join(known[:-6:-1]) or 'none'}.")


def _change(stored: dict[str, Any]) -> Change:
    known = {each.name: stored[each.name] for each in fields(Change) if each.name in stored}
    known["cause"] = Cause(known["cause"])
    return Change(**known)
