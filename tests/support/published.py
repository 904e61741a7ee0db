"""Looking into, and changing, a home that has published."""

from pathlib import Path

from sqlmodel import select

from orbench_etl.pipeline.release.publish import latest_table
from orbench_etl.pipeline.review.decisions import withdraw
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
