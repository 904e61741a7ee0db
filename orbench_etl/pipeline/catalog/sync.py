"""Brings new models and a newer capability index from an upstream file or URL into the home."""

import hashlib
from datetime import UTC, date, datetime
from pathlib import Path

import httpx

from orbench_etl.catalog.models_upstream import UPSTREAM_URL, read_upstream
from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.text import read_bytes
from orbench_etl.pipeline.catalog.edits import editing
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.registry.layers import EditAction, to_details
from orbench_etl.registry.sync_plan import SyncPlan, plan_sync
from orbench_etl.store.home import Home

_TIMEOUT_SECONDS = 60
_MOST_BYTES = 50_000_000


def sync_models(
    home: Home, location: str | None = None, by: str = "sync", as_of: date | None = None, *, dry_run: bool = False
) -> SyncPlan:
    """Without a location, downloads Epoch AI's index. A file that changes nothing leaves no record."""
    origin, today = location or UPSTREAM_URL, datetime.now(UTC).date()
    if as_of and (as_of - today).days > 1:
        raise InputError(f"{as_of} is in the future. Give the day on which the file was downloaded.")
    is_url = origin.lower().startswith(("http://", "https://"))
    data = _download(origin, home.settings.contact) if is_url else read_bytes(Path(origin).expanduser())
    rows = read_upstream(data, origin)
    if dry_run:
        return plan_sync(load_registry(home), rows, today, as_of)
    with editing(home, by) as edit:
        plan = plan_sync(edit.registry, rows, today, as_of)
        if plan.added or plan.index:
            details = {
                "origin": origin,
                "sha256": hashlib.sha256(data).hexdigest(),
                "models": [to_details(model) for model in plan.added],
                "index": plan.index,
                "index_as_of": plan.index_as_of.isoformat() if plan.index and plan.index_as_of else None,
            }
            edit.append(EditAction.SYNC, details)
    return plan


def _download(url: str, contact: str | None) -> bytes:
    headers = {"User-Agent": "orbench-etl" + (f" (+{contact})" if contact and contact.isascii() else "")}
    remedy = "Try again later, or download the file and give its path."
    data = bytearray()
    try:
        with httpx.stream("GET", url, headers=headers, timeout=_TIMEOUT_SECONDS, follow_redirects=True) as response:
            if not response.is_success:
                raise InputError(f"{url} answered {response.status_code} {response.reason_phrase}. {remedy}")
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > _MOST_BYTES:
                    raise InputError(f"{url} is far larger than a table of models. Check the address.")
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise InputError(f"Cannot fetch {url}: {error or type(error).__name__}. {remedy}") from error
    if data.lstrip()[:1] == b"<":
        raise InputError(f"{url} answered with a web page, not a CSV file. {remedy}")
    return bytes(data)
