"""How often a known document is looked at again, and when a source counts as gone quiet."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from orbench_etl.crawl.protocol import SourceReport
from orbench_etl.crawl.services import is_arxiv
from orbench_etl.domain.documents import CARD_KINDS
from orbench_etl.domain.sources import FetchOutcome, Source, SourceType

# Corrections follow a change closely, and a card has come 51 days after its launch post.
_WATCHED_AFTER_CHANGE = timedelta(days=14)
_WATCHED_AFTER_PUBLICATION = timedelta(days=90)
_SETTLED_POST_AGE = timedelta(days=730)
_INTERVAL_PER_AGE = 0.1
_LONGEST_INTERVAL = timedelta(days=30)
QUIET_AFTER = timedelta(days=365)


def revisit_interval(
    now: datetime, changed_at: datetime, published: date | None, kind: str | None, url: str = ""
) -> timedelta:
    """`changed_at` is when the content was last found to be new, which the first fetch counts as."""
    if url and is_arxiv(url):
        # Each request there takes 15 seconds of a small budget, and new versions are rare.
        return _LONGEST_INTERVAL
    age = now.date() - published if published else None
    if age and age > _SETTLED_POST_AGE and kind not in CARD_KINDS:
        return _LONGEST_INTERVAL
    if now - changed_at < _WATCHED_AFTER_CHANGE or (age is not None and age < _WATCHED_AFTER_PUBLICATION):
        return timedelta(0)
    return min((now - changed_at) * _INTERVAL_PER_AGE, _LONGEST_INTERVAL)


def judged_for_silence(
    report: SourceReport, source: Source, changed_at: datetime | None, now: datetime
) -> SourceReport:
    """A feed that was abandoned stays valid for years. A board or a single document is not expected to change."""
    if source.kind in (SourceType.LEADERBOARD, SourceType.DOCUMENT) or not report.outcome.was_fetched:
        return report
    is_new = report.outcome is FetchOutcome.OK
    latest = report.newest or (changed_at.date() if changed_at and not is_new else None)
    if latest and now.date() - latest > QUIET_AFTER:
        cause = f"Nothing new since {latest}. The lab may publish elsewhere now."
        return replace(report, outcome=FetchOutcome.GONE_QUIET, cause=cause)
    return report
