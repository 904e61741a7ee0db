"""Which document each reviewer has open, so that two are led to different ones. It locks nothing."""

from datetime import UTC, datetime, timedelta

from sqlmodel import select

from orbench_etl.store.home import Home
from orbench_etl.store.tables.decisions import Assignment

LASTS = timedelta(minutes=10)
_RENEWED_AFTER = timedelta(minutes=1)


def assign(home: Home, reviewer: str | None, document_id: str) -> None:
    if reviewer is None:
        return
    now = datetime.now(UTC)
    with home.read() as session:
        held = session.get(Assignment, reviewer)
    if held is None or held.document_id != document_id or held.seen_at < now - _RENEWED_AFTER:
        with home.write() as session:
            session.merge(Assignment(reviewer=reviewer, document_id=document_id, seen_at=now))


def taken_by_others(home: Home, reviewer: str | None) -> dict[str, str]:
    """Document ids, each with the name of who is in it."""
    recent = (Assignment.seen_at > datetime.now(UTC) - LASTS, Assignment.reviewer != (reviewer or ""))
    with home.read() as session:
        return dict(session.exec(select(Assignment.document_id, Assignment.reviewer).where(*recent)).all())
