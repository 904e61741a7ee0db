"""Tells the optional webhook when claims await review and when a source starts failing, once for each."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
from sqlmodel import col, delete, or_, select, update

from orbench_etl.domain.claims import Status
from orbench_etl.domain.sources import FetchOutcome
from orbench_etl.store.home import Home
from orbench_etl.store.settings import Settings
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.sources import AnnouncedClaim, SourceState

_TIMEOUT_SECONDS = 10
_SOURCES_NAMED = 10
_TEAMS = re.compile(r"/workflows/[^/]+/triggers/|/webhookb2/")
_FAILURES = [outcome for outcome in FetchOutcome if outcome.is_failure]


class _NotDeliveredError(Exception):
    pass


def notify(home: Home) -> list[str]:
    """Returns what could not be delivered, in plain words. That is sent again next time, and fails no run."""
    if not home.settings.webhook_url:
        return []
    with home.lock("notify"):
        try:
            _announce_claims(home)
            _announce_failures(home)
        except _NotDeliveredError as error:
            # The URL is left out, because a webhook's URL is its password.
            return [f"The webhook could not be told ({error}). Check the setting `webhook_url`."]
    return []


def _announce_claims(home: Home) -> None:
    with home.read() as session:
        waiting = set(session.exec(select(Claim.id).where(or_(Claim.status == Status.PENDING, Claim.flagged))))
        announced = set(session.exec(select(AnnouncedClaim.claim_id)))
    if new := waiting - announced:
        text = f"orbench: claims await review ({len(waiting)}, of which {len(new)} new)."
        _post(
            home.settings,
            {"event": "claims_await_review", "text": text, "awaiting_review": len(waiting), "new": len(new)},
        )
    if waiting != announced:
        with home.write() as session:
            session.connection().execute(delete(AnnouncedClaim))
            session.add_all(AnnouncedClaim(claim_id=claim_id) for claim_id in waiting)


def _announce_failures(home: Home) -> None:
    is_failing = col(SourceState.outcome).in_(_FAILURES)
    with home.read() as session:
        new = session.exec(select(SourceState).where(is_failing, ~col(SourceState.failure_announced))).all()
    if new:
        _post(home.settings, _failure_event(sorted(new, key=lambda row: row.id)))
    with home.write() as session:
        connection = session.connection()
        connection.execute(update(SourceState).where(~is_failing).values(failure_announced=False))
        just_told = col(SourceState.id).in_([row.id for row in new])
        connection.execute(update(SourceState).where(just_told).values(failure_announced=True))


def _failure_event(rows: Sequence[SourceState]) -> dict[str, Any]:
    """Chat services render `text` as markup, so it holds only ids. A cause may quote a site."""
    more = f" and {len(rows) - _SOURCES_NAMED} more" if len(rows) > _SOURCES_NAMED else ""
    return {
        "event": "source_failing",
        "text": f"orbench: a source is failing: {', '.join(row.id for row in rows[:_SOURCES_NAMED])}{more}.",
        "sources": [{"id": row.id, "outcome": row.outcome, "cause": row.cause} for row in rows],
    }


def _post(settings: Settings, event: dict[str, Any]) -> None:
    url = settings.webhook_url or ""
    try:
        # Given a transport, httpx leaves the environment's ALL_PROXY alone, which it could not use if it names SOCKS.
        transport = httpx.HTTPTransport(proxy=settings.proxy_url or _proxy_of_environment(url))
        with httpx.Client(transport=transport, timeout=_TIMEOUT_SECONDS) as client:
            response = client.post(url, json=event | _for_chat(url, event["text"]))
    except Exception as error:  # Whatever goes wrong here must not stop a release.
        raise _NotDeliveredError(type(error).__name__) from error
    if not response.is_success:
        raise _NotDeliveredError(f"HTTP {response.status_code}")


def _proxy_of_environment(url: str) -> str | None:
    parts, proxies = urlsplit(url), getproxies()
    named = [proxy for name in (parts.scheme, "all") if (proxy := proxies.get(name)) and not proxy.startswith("socks")]
    if not named or proxy_bypass(parts.netloc):
        return None
    return named[0] if "://" in named[0] else f"http://{named[0]}"


def _for_chat(url: str, text: str) -> dict[str, Any]:
    """Slack shows `text`, and Discord `content`. Teams wants a card, in a field that the other two would refuse."""
    if not _TEAMS.search(url):
        return {"content": text}
    card = {"type": "AdaptiveCard", "version": "1.2", "body": [{"type": "TextBlock", "text": text, "wrap": True}]}
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
    return {"type": "message", "attachments": [attachment]}
