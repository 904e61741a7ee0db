"""All the files of one release, built in memory so that a failure writes nothing."""

import hashlib
from dataclasses import asdict
from datetime import UTC, datetime

from orbench_etl.domain.ledger import Ledger
from orbench_etl.publish.changes import Change
from orbench_etl.publish.formats import json_document
from orbench_etl.publish.package import data_digest, data_files
from orbench_etl.publish.releases import CHANGES, Manifest, Release
from orbench_etl.publish.schema import SCHEMA_VERSION, Dataset
from orbench_etl.store.site import MANIFEST


def build_release(
    release_id: str, ledger: Ledger, dataset: Dataset, changes: list[Change], previous: Release | None
) -> dict[str, bytes]:
    now = datetime.now(UTC).replace(microsecond=0)
    previous_id = previous.id if previous else None
    change_list = {"release": release_id, "previous": previous_id, "demo": ledger.demo}
    files = {
        **data_files(dataset, ledger.demo),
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
