"""Two reviewers with accounts, and a crawl that brings a revision, on PostgreSQL."""

import pytest

from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.review.vocabulary import Role
from orbench_etl.store.home import Home
from orbench_etl.web.auth.accounts import add_account
from tests.support.cards import card, only_claim
from tests.support.desk import DeskClient
from tests.support.sites import Web, crawl, source

PASSWORD = "correct horse battery"


def signed_in(home, name, role):
    add_account(home, name, PASSWORD, role)
    desk = DeskClient(home, require_login=True)
    desk.open("/review/login").submit("/login", name=name, password=PASSWORD)
    return desk


def run(home, site):
    crawl(home, *(source(name, "document", site / f"{name}.md", title=name) for name in ("one", "two")))
    read_documents(home)
    resolve_claims(home)


@pytest.mark.slow
def test_two_reviewers_share_the_work_and_a_crawled_revision_keeps_what_they_decided(tmp_path, postgresql, monkeypatch):
    monkeypatch.setenv("ORBENCH_DATABASE_URL", postgresql.new_database())
    with Home.open(tmp_path / "home") as home, Web() as web:
        site = web({"/one.md": card({"Muse Spark": "8.0", "GPT-5.4": "8.3"}), "/two.md": card({"GPT-5.5": "2.0"})})
        run(home, site)
        ada, grace = signed_in(home, "Ada", Role.CURATOR), signed_in(home, "Grace", Role.REVIEWER)
        pages = [desk.open("/review").follow("Start reviewing") for desk in (ada, grace)]
        assert sorted(page.text(".heading p a") for page in pages) == ["one", "two"]
        stale = grace.claim(only_claim(home, value="8.3"))
        for page in pages:
            page.submit("/approve")
        assert stale.submit("/reject", reason="Wrong row").status == 409
        grace.claim(only_claim(home, value="8.0")).submit("/correct", setting="guarded")

        site.pages["/one.md"] = card({"Muse Spark": "7.0", "GPT-5.4": "8.3"})
        run(home, site)

        assert sorted(score.value for score in read_ledger(home).scores) == ["2.0", "8.3"]
        assert "Setting: guarded" in ada.claim(only_claim(home, value="7.0", status="pending")).text(".warning")
        assert ada.open("/review/history").texts(".step b") == ["Corrected to", "Approved", "Approved"]
        assert [ada.open(path).status for path in ("/review/bulk", "/review/documents", "/review?claims=yes")] == [
            200
        ] * 3
