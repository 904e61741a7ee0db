import json
import os
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from dagster import DagsterInstance, SkipReason, build_schedule_context, build_sensor_context

from orbench_etl.defs.factory import CRAWL_JOB, build_definitions
from orbench_etl.defs.release_assets import sources_are_fresh
from orbench_etl.defs.resources import HomeResource
from orbench_etl.domain.sources import Source, SourceType
from orbench_etl.pipeline.review.queries import list_documents
from orbench_etl.pipeline.sources.alerts import notify
from orbench_etl.pipeline.sources.health import mark_failed
from orbench_etl.store.tables.sources import SourceState
from tests.support.cards import card, only_claim, take_in

CARD = card({"Muse Spark": "8.0"})


@pytest.fixture
def resource(home):
    return HomeResource(path=str(home.path))


@pytest.fixture
def definitions(resource):
    return build_definitions([Source("blog", SourceType.FEED, "https://lab.test/rss", "meta")], resource)


@pytest.fixture
def webhook(home):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.events.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(server.status)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.events, server.status = [], 200
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        home.settings = home.settings.model_copy(
            update={"webhook_url": f"http://127.0.0.1:{server.server_port}/secret"}
        )
        yield server
        server.shutdown()


def drop(home, name, data):
    path = home.path / "inbox" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    os.utime(path, (0, 0))


def test_the_daily_schedule_starts_stopped_and_asks_for_one_run_over_all_labs(definitions):
    schedule = definitions.resolve_schedule_def("daily_crawl")
    context = build_schedule_context(repository_def=definitions.get_repository_def())

    [request] = schedule.evaluate_tick(context).run_requests

    assert (schedule.job_name, schedule.default_status.value) == (CRAWL_JOB, "STOPPED")
    assert [request.tags[f"dagster/asset_partition_range_{end}"] for end in ("start", "end")] == ["meta", "(other)"]


def test_the_model_sync_is_weekly_and_starts_stopped(definitions):
    schedule = definitions.resolve_schedule_def("weekly_model_sync")

    assert (schedule.job_name, schedule.cron_schedule) == ("sync_models", "0 4 * * 1")
    assert schedule.default_status.value == "STOPPED"


def test_what_is_dropped_in_the_inbox_is_imported_once_and_nothing_is_lost(home, definitions, resource, tmp_path):
    sensor = definitions.resolve_sensor_def("inbox")
    context = build_sensor_context(DagsterInstance.ephemeral(), resources={"home": resource})
    (tmp_path / "private.md").write_text("# Not for the archive")
    drop(home, "meta/card.md", CARD)
    drop(home, "empty.pdf", b"")
    drop(home, "index.csv", b"file\n../../private.md\n")
    drop(home, "next.pdf.crdownload", b"%PDF-")

    first, second = sensor(context), sensor(context)
    assert (list(home.snapshots), first.run_key[14:]) == ([], second.run_key[14:])
    assert definitions.resolve_job_def("import_inbox").execute_in_process().success
    assert isinstance(sensor(context), SkipReason)

    assert [each["lab"] for each in list_documents(home)] == ["meta"]
    assert only_claim(home, status="pending")["model_id"] == "muse-spark"
    kept = {
        folder: {path.name for path in (home.path / folder).rglob("*.*") if path.suffix != ".txt"}
        for folder in ("inbox", "inbox-imported", "inbox-failed")
    }
    assert kept == {
        "inbox": {"next.pdf.crdownload"},
        "inbox-imported": {"card.md"},
        "inbox-failed": {"empty.pdf", "index.csv"},
    }
    assert "outside the inbox" in next((home.path / "inbox-failed").glob("*.txt")).read_text()


def test_the_freshness_check_names_sources_that_no_crawl_has_reached_lately(home, resource):
    now = datetime.now(UTC)
    assert sources_are_fresh(resource).passed
    with home.write() as session:
        for name, days in (("fresh", 1), ("stale", 4)):
            fetched_at = now - timedelta(days)
            session.add(
                SourceState(id=name, kind="feed", outcome="ok", last_checked_at=now, last_fetched_at=fetched_at)
            )

    result = sources_are_fresh(resource)

    assert (result.passed, result.metadata["stale"].value) == (False, ["stale"])


def test_the_webhook_hears_of_each_new_claim_and_each_new_failure_once(home, webhook):
    take_in(home, CARD)
    mark_failed(home, "blog", "It is down.")

    assert notify(home) + notify(home) == []

    claims, failure = webhook.events
    assert (claims["event"], claims["awaiting_review"]) == ("claims_await_review", 1)
    assert failure["sources"] == [{"id": "blog", "outcome": "failed", "cause": "It is down."}]


def test_what_the_webhook_refuses_is_sent_again_and_its_url_is_not_shown(home, webhook):
    mark_failed(home, "blog", "It is down.")
    webhook.status = 500
    [problem] = notify(home)
    webhook.status = 200

    assert notify(home) == []
    assert "HTTP 500" in problem
    assert "secret" not in problem
    assert [event["event"] for event in webhook.events] == ["source_failing"] * 2
