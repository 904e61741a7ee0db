"""Makes both files from the demo, with a correction and a picture added: `python -m tests.operations.format_2`."""

import gzip
import io
import sys
import tarfile
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from sqlmodel import select

from orbench_etl.demo.run import run_demo
from orbench_etl.domain.claims import Status
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.release.publish import prune_releases, publish
from orbench_etl.pipeline.review.corrections import TypedClaim, correct
from orbench_etl.store.backup.create import back_up
from orbench_etl.store.home import Home
from orbench_etl.store.schema import known_formats
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.documents import Document, Picture
from tests.operations.format_2 import BACKUP, HOME
from tests.support.shared import ROOT


def without_owner(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def add_a_correction(home):
    with home.read() as session:
        claim = session.exec(select(Claim).where(Claim.status == Status.PENDING).order_by(Claim.id)).first()
    correct(home, claim.id, None, TypedClaim(claim.value, replace(claim.interpretation, setting="high")), "demo")


def add_a_picture(home):
    data = io.BytesIO()
    Image.new("RGB", (400, 300), "white").save(data, "PNG")
    sha256 = home.snapshots.put(data.getvalue())
    with home.write() as session:
        post = session.exec(
            select(Document).where(Document.kind == DocumentKind.LAUNCH_POST).order_by(Document.id)
        ).first()
        session.add(Picture(revision_sha256=post.sha256, position=99, url="results.png", sha256=sha256))
    read_documents(home)


def main():
    if known_formats()[-1] != "0002":
        sys.exit("This program writes a later format, so it cannot make a home of format 2.")
    with TemporaryDirectory() as folder:
        with Home.open(Path(folder)) as home:
            if not run_demo(home).succeeded:
                sys.exit("The demo failed.")
            add_a_correction(home)
            add_a_picture(home)
            publish(home)
            prune_releases(home, 1)
            back_up(home, BACKUP)
        BACKUP.chmod(0o644)
        with tarfile.open(HOME, "w:gz") as packed:
            for name in ("orbench.db", "snapshots", "site"):
                packed.add(Path(folder, name), name, filter=without_owner)
    for file in (HOME, BACKUP):
        if any(str(path).encode() in gzip.decompress(file.read_bytes()) for path in (folder, ROOT)):
            sys.exit(f"{file.name} holds a path of this machine.")
        print(f"{file.name}: {file.stat().st_size // 1000} kB")


main()
