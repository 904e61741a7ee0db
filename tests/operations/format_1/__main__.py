"""Makes both files from the demo: `python -m tests.operations.format_1`."""

import gzip
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from orbench_etl.store.schema import known_formats
from tests.operations.format_1 import BACKUP, HOME
from tests.support.command import orbench
from tests.support.shared import ROOT


def without_owner(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def main():
    if known_formats() != ["0001"]:
        sys.exit("This program writes a later format, so it cannot make a home of format 1.")
    with TemporaryDirectory() as folder:
        orbench("demo", "--home", folder)
        orbench("backup", BACKUP, "--home", folder)
        BACKUP.chmod(0o644)
        with tarfile.open(HOME, "w:gz") as packed:
            for name in ("orbench.db", "snapshots", "site"):
                packed.add(Path(folder, name), name, filter=without_owner)
    for file in (HOME, BACKUP):
        if any(str(path).encode() in gzip.decompress(file.read_bytes()) for path in (folder, ROOT)):
            sys.exit(f"{file.name} holds a path of this machine.")
        print(f"{file.name}: {file.stat().st_size // 1000} kB")


main()
