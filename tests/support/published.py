"""Looking into, and changing, a home that has published."""

import io
from datetime import date
from pathlib import Path

from sqlmodel import select

from orbench_etl.domain.claims import Interpretation, Unit
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.release.publish import latest_table, publish
from orbench_etl.pipeline.review.corrections import TypedClaim, correct
from orbench_etl.pipeline.review.decisions import approve, withdraw
from orbench_etl.pipeline.sources.leaderboards import read_boards
from orbench_etl.publish.build import NextRelease
from orbench_etl.publish.data.formats import write_table
from orbench_etl.publish.latest import make_latest
from orbench_etl.publish.releases import find_release
from orbench_etl.store.tables.claims import Claim
from tests.support.cards import arrive, board, card, only_claim, seen, take_in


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


def release(site, data, **settings):
    """Build the ledger into the site's latest release."""
    made = NextRelease(site, data, find_release(site) if site.latest() else None, **settings).write()
    make_latest(made)
    return made


def table_bytes(table, rows, extension):
    write_table(file := io.BytesIO(), table, rows, extension, {})
    return file.getvalue()


BOARD_ROWS = {"GPT-4o": "6.8", "Llama-2-7b": "87.5", "Llama-2-13b": "91.0", "Claude-2.1": "99.8"}
FIRST_CARD = {"Claude Opus 4.6": "92.6", "GPT-5": "30.1", "Gemini 2.5 Pro": "40.2", "Grok 4": "50.3"}


def crawl_board(home, rows):
    known = {
        "source_id": "board",
        "benchmark": "or-bench",
        "as_of": date(2024, 7, 4),
        "lab_id": None,
        "published": None,
    }
    arrive(home, board(rows), url="https://board.example/", kind=DocumentKind.LEADERBOARD, title="The board", **known)
    read_boards(home, ["board"])
    resolve_claims(home)


def approve_values(home, values):
    for value in values:
        approve(home, seen(only_claim(home, value=value)), "tester")


def correct_value(home, value, right, reason=None):
    claim = only_claim(home, value=value)
    meaning = Interpretation("over_refusal", unit=Unit.PERCENT)
    return correct(home, claim["id"], claim["version"], TypedClaim(right, meaning), "tester", reason=reason)


def publish_a_board_and_a_card(home):
    crawl_board(home, BOARD_ROWS)
    take_in(home, card(FIRST_CARD), title="First card")
    approve_values(home, FIRST_CARD.values())
    return publish(home)
