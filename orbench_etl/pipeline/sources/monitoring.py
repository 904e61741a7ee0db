"""What needs a person now. A source that has never worked does not: `orbench status` lists those."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from sqlmodel import select

from orbench_etl.domain.sources import BOT_CHALLENGE, FetchOutcome, SourceType
from orbench_etl.pipeline.sources.health import SourceHealth, source_health
from orbench_etl.pipeline.sources.leaderboards import skipped_rows
from orbench_etl.store.home import Home
from orbench_etl.store.tables.sources import SourceState

_RUN_OVERDUE = timedelta(days=2)
_BOARD_STALE = timedelta(days=3)
# Some sites challenge their posts on one day and serve them on the next.
_CHALLENGE_LASTS = timedelta(days=3)
_TURN_OVERDUE = timedelta(days=7)


@dataclass(frozen=True)
class Problem:
    problem: str
    """`no_recent_run`, `board_failing`, `board_stale` or `source_stopped`."""
    source_id: str | None
    detail: str


def health_with_warnings(home: Home) -> list[SourceHealth]:
    """A board that was fetched and believed may still have rows that gave no claim."""
    warnings = skipped_rows(home)
    return [replace(each, detail=f"{each.detail} {warnings.get(each.id, '')}".strip()) for each in source_health(home)]


def current_problems(home: Home) -> list[Problem]:
    now = datetime.now(UTC)
    with home.read() as session:
        rows = session.exec(select(SourceState).order_by(SourceState.id)).all()
    last_run = max((row.last_checked_at for row in rows), default=None)
    problems = [problem for row in rows if row.outcome != FetchOutcome.MANUAL for problem in _of_source(row, now)]
    if last_run is None or now - last_run > _RUN_OVERDUE:
        when = f"The last crawl was on {last_run:%Y-%m-%d}." if last_run else "No source has been crawled yet."
        problems.insert(0, Problem("no_recent_run", None, f"{when} Run `orbench run`, and check the schedule."))
    return problems


def _of_source(row: SourceState, now: datetime) -> Iterator[Problem]:
    worked = row.last_worked_at
    if row.kind == SourceType.LEADERBOARD and FetchOutcome(row.outcome).is_failure:
        yield Problem("board_failing", row.id, f"The board {row.id} is failing. {row.cause}")
    elif row.kind == SourceType.LEADERBOARD and now - (worked or row.last_checked_at) > _BOARD_STALE:
        remedy = f"Run `orbench run`, or `orbench sources forget {row.id}` if you removed it."
        yield Problem(
            "board_stale",
            row.id,
            f"The board {row.id} was last fetched on {worked or row.last_checked_at:%Y-%m-%d}. {remedy}",
        )
    elif worked and _has_stopped(row, worked, now):
        remedy = "Mend its entry in sources.yaml, or give it `access: manual` or `enabled: false`."
        detail = f"The source {row.id} last worked on {worked:%Y-%m-%d}. {row.cause} {remedy}"
        yield Problem("source_stopped", row.id, detail)


def _has_stopped(row: SourceState, worked: datetime, now: datetime) -> bool:
    """A source that was fetched, and then failed only because one document is unreadable, has not stopped."""
    if row.outcome == FetchOutcome.DEFERRED:
        return row.kind != SourceType.DOCUMENT and now - worked > _TURN_OVERDUE
    is_about_documents = row.kind == SourceType.DOCUMENT or row.last_fetched_at == row.last_checked_at
    if is_about_documents and BOT_CHALLENGE in (row.cause or ""):
        return row.last_checked_at - worked > _CHALLENGE_LASTS
    return FetchOutcome(row.outcome).is_failure and worked < row.last_checked_at
