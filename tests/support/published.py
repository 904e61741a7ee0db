"""Looking into, and changing, a home that has published."""

from pathlib import Path

from sqlmodel import select

from orbench_etl.pipeline.release.publish import latest_table
from orbench_etl.pipeline.review.decisions import withdraw
from orbench_etl.publish.build import build_release
from orbench_etl.publish.changes import compare
from orbench_etl.publish.data.dataset import build_dataset
from orbench_etl.publish.latest import make_latest
from orbench_etl.publish.releases import Release, find_release
from orbench_etl.store.tables.claims import Claim


def tree(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def stored_claim(home, claim_id):
    with home.read() as session:
        return session.exec(select(Claim.version, Claim.sha256).where(Claim.id == claim_id)).one()


def snapshot_path(home, claim_id):
    (path,) = home.path.glob(f"snapshots/*/{stored_claim(home, claim_id).sha256}")
    return path


def withdraw_leader(home):
    claim_id = latest_table(home, "or-bench", "claims")[0]["claim_id"]
    withdraw(home, {claim_id: stored_claim(home, claim_id).version}, "tester", reason="Taken back.")
    return claim_id


def release(site, data):
    """Build the ledger into the site's latest release."""
    previous = find_release(site) if site.latest() else None
    dataset = build_dataset(data)
    changes = compare(previous and previous.dataset, dataset, data.departures)
    made = Release(site, site.next_id("0" * 8))
    site.add(made.id, build_release(made.id, data, dataset, changes, previous))
    make_latest(made)
    return made
