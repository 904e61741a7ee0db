"""Reading a published release: its manifest, tables and changes. Every format that was ever written stays readable."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from pydantic import TypeAdapter

from orbench_etl.domain.errors import NotFoundError, OrbenchError
from orbench_etl.domain.ledger import Cause
from orbench_etl.publish.changes.notices import NOTICES, Notices
from orbench_etl.publish.changes.records import Change
from orbench_etl.publish.data.dataset import Dataset, DocumentTable
from orbench_etl.publish.data.formats import read_rows
from orbench_etl.publish.data.schema import DOCUMENTS, TABLES, Row
from orbench_etl.store.site import MANIFEST, PRUNED, Site, release_number

CHANGES = "changes.json"


class DamagedReleaseError(OrbenchError):
    def __init__(self, release_id: str, name: str) -> None:
        super().__init__(
            f"{name} of release {release_id} is missing or was altered. "
            "`orbench verify` shows what differs, and `orbench publish` makes a whole release again."
        )


@dataclass(frozen=True, slots=True)
class BuildRecord:
    """What the next publish needs in order to do only what is new. It is empty in a release of schema 1.0."""

    tables: Mapping[str, str] = field(default_factory=dict)
    """A digest of each table's rows."""
    rows: Mapping[str, str] = field(default_factory=dict)
    """By benchmark, a digest of what its scores, rankings and records were made from."""
    pages: str = ""
    """A digest of what the pages say beyond the tables."""
    title: str = "OR-Bench"
    public_url: str | None = None
    inputs: Mapping[str, str] = field(default_factory=dict)
    """By file, a digest of the code and the data that it was made from."""
    sizes: Mapping[str, int] = field(default_factory=dict)
    snapshots: tuple[str, ...] = ()
    """Those that its scores cite. Each had its hash when the release was made."""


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
    build: BuildRecord = BuildRecord()


_MANIFEST, _CHANGES, _NOTICES = TypeAdapter(Manifest), TypeAdapter(list[Change]), TypeAdapter(Notices)


class Release:
    def __init__(self, site: Site, release_id: str) -> None:
        self.site = site
        self.id = release_id

    @cached_property
    def manifest(self) -> Manifest:
        try:
            return _MANIFEST.validate_json(self.site.read(self.id, MANIFEST))
        except (NotFoundError, ValueError) as error:
            raise DamagedReleaseError(self.id, MANIFEST) from error

    @cached_property
    def dataset(self) -> Dataset:
        manifest = self.manifest
        build = manifest.build
        return Dataset(
            self._rows, self._documents, build.tables, build.rows, manifest.schema_version, manifest.departures
        )

    @cached_property
    def notices(self) -> Notices | None:
        """None in a release of schema 1.0."""
        return _NOTICES.validate_json(self.read(NOTICES)) if NOTICES in self.manifest.files else None

    @cached_property
    def changes(self) -> list[Change]:
        """They outlast pruning, though no hash vouches for them then."""
        data = self.read(CHANGES) if self.site.has(self.id, MANIFEST) else self.read_unchecked(CHANGES)
        try:
            return _CHANGES.validate_python(json.loads(data or b"")["changes"])
        except (ValueError, KeyError, TypeError) as error:
            raise DamagedReleaseError(self.id, CHANGES) from error

    def read(self, name: str) -> bytes:
        """The file as it was published, or an error: an altered number is never passed on."""
        data = self.read_unchecked(name)
        if data is None or hashlib.sha256(data).hexdigest() != self.manifest.files.get(name):
            raise DamagedReleaseError(self.id, name)
        return data

    def read_unchecked(self, name: str) -> bytes | None:
        try:
            return self.site.read(self.id, name)
        except NotFoundError:
            return None

    @cached_property
    def altered_files(self) -> list[str]:
        recorded = self.manifest.files
        found = self.site.for_each(self._hash_of, recorded)
        return [name for name, sha256 in zip(recorded, found, strict=True) if sha256 != recorded[name]]

    def is_whole(self) -> bool:
        try:
            return not self.altered_files
        except DamagedReleaseError:
            return False

    def has_its_tables(self) -> bool:
        """Whether it can still be compared with, whatever became of its other files."""
        try:
            return not {f"{table.name}.json" for table in TABLES} & set(self.altered_files)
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

    def _rows(self, name: str) -> list[Row]:
        """A table that is newer than the release is empty."""
        table, file = next(table for table in TABLES if table.name == name), f"{name}.json"
        return read_rows(table, self.read(file), "json") if file in self.manifest.files else []

    def _documents(self) -> DocumentTable:
        name = f"{DOCUMENTS.name}.json"
        with suppress(NotFoundError), self.site.open(self.id, name) as file:
            if hashlib.file_digest(file, "sha256").hexdigest() == self.manifest.files.get(name):
                file.seek(0)
                return DocumentTable.from_json(file)
        raise DamagedReleaseError(self.id, name)

    def _hash_of(self, name: str) -> str | None:
        with suppress(NotFoundError), self.site.open(self.id, name) as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
        return None


def find_release(site: Site, name: str | None = None) -> Release:
    """By id, by number, or the latest."""
    if name is None or name == "latest":
        if (latest := site.latest()) is None:
            raise NotFoundError("Nothing has been published yet. Run `orbench publish`.")
        return Release(site, latest)
    named = [each for each in site.folders() if name == each or name.lstrip("0") == str(release_number(each))]
    if named and site.has(named[0], MANIFEST):
        return Release(site, named[0])
    what = f"Release {name} was pruned" if named and site.has(named[0], PRUNED) else f"There is no release {name}"
    raise NotFoundError(f"{what}. The newest are: {', '.join(site.releases()[:-6:-1]) or 'none'}.")
