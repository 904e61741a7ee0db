"""All the files of one release, built in memory so that a failure writes nothing."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from itertools import islice

from orbench_etl.domain.ledger import Ledger
from orbench_etl.publish.changes import Change
from orbench_etl.publish.data.formats import json_document
from orbench_etl.publish.data.package import data_digest, data_files
from orbench_etl.publish.data.schema import SCHEMA_VERSION, Dataset
from orbench_etl.publish.releases import CHANGES, DamagedReleaseError, Manifest, Release
from orbench_etl.publish.site.pages import HistoryEntry, page_files
from orbench_etl.store.site import MANIFEST

_RELEASES_LISTED = 20
"""How many releases the feed and the change list look back."""


def build_release(
    release_id: str, ledger: Ledger, dataset: Dataset, changes: list[Change], previous: Release | None
) -> dict[str, bytes]:
    now = datetime.now(UTC).replace(microsecond=0)
    previous_id = previous.id if previous else None
    change_list = {"release": release_id, "previous": previous_id, "demo": ledger.demo}
    files = {
        **data_files(dataset, ledger.demo),
        **page_files(
            ledger, [HistoryEntry(release_id, now, changes), *islice(_history(previous), _RELEASES_LISTED - 1)]
        ),
        CHANGES: json_document(change_list | {"changes": [asdict(change) for change in changes]}),
    }
    manifest = Manifest(
        release=release_id,
        created_at=now,
        previous=previous_id,
        schema_version=SCHEMA_VERSION,
        demo=ledger.demo,
        data_sha256=data_digest(dataset, ledger.demo),
        departures=dict(sorted(ledger.departures.items())),
        files={name: hashlib.sha256(data).hexdigest() for name, data in sorted(files.items())},
    )
    return files | {MANIFEST: json_document(asdict(manifest))}


def _history(newest: Release | None) -> Iterator[HistoryEntry]:
    for release in newest.lineage() if newest else ():
        with suppress(DamagedReleaseError):
            yield HistoryEntry(release.id, release.manifest.created_at, release.changes)
