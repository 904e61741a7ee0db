import hashlib

import fsspec
import pytest

from orbench_etl.domain.errors import NotFoundError
from orbench_etl.store.snapshots import Snapshots

DATA = b"%PDF-1.7\r\n\x00\xff"
HASH = hashlib.sha256(DATA).hexdigest()


@pytest.fixture(params=["folder", "file-url", "memory", "s3"])
def url(request, tmp_path):
    if request.param == "s3":
        return f"{request.getfixturevalue('bucket')}/snapshots/"
    return {"folder": "", "file-url": "file://", "memory": "memory://"}[request.param] + str(tmp_path / "snapshots")


def test_bytes_come_back_by_their_hash(url):
    snapshots = Snapshots(url)
    assert (HASH in snapshots, list(snapshots)) == (False, [])
    with pytest.raises(NotFoundError, match="restore a backup"):
        snapshots.get(HASH)

    assert Snapshots(url).put(DATA) == Snapshots(url).put(DATA) == HASH
    assert (HASH in snapshots, list(snapshots), snapshots.get(HASH)) == (True, [HASH], DATA)


def test_storing_again_mends_a_damaged_copy_and_stray_files_are_no_snapshots(url):
    snapshots = Snapshots(url)
    snapshots.put(DATA)
    files, root = fsspec.url_to_fs(url)
    files.pipe_file(f"{root.rstrip('/')}/{HASH[:2]}/{HASH}", b"rot")
    files.pipe_file(f"{root.rstrip('/')}/Thumbs.db", b"")

    snapshots.put(DATA)
    assert {name: snapshots.get(name) for name in snapshots} == {HASH: DATA}
