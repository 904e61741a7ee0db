"""Moving `latest`, the addresses that follow it, and the hold that keeps a rollback in force."""

import json
from html import escape

from orbench_etl.publish.data.formats import json_document
from orbench_etl.publish.releases import Release
from orbench_etl.publish.site.urls import FEED
from orbench_etl.publish.text import DEMO_NOTICE
from orbench_etl.store.site import Site

HOLD = "rollback.json"

_REDIRECT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={target}">
<title>The latest release</title>
<p>{notice}<a href="{target}">Go to the latest release.</a></p>
</html>
"""


def make_latest(release: Release) -> None:
    """Safe to repeat, which mends whatever a kill left undone after the one step that counts."""
    site = release.site
    site.point_to(release.id)
    # An object store has no `latest/` folder, so each page and the feed also get an address that never changes.
    notice = f"{DEMO_NOTICE} " if release.manifest.demo else ""
    for name in release.manifest.files:
        if name.endswith(".html"):
            target = escape(f"{site.folder_of_latest(release.id)}/{name}")
            site.write_top(name, _REDIRECT.format(target=target, notice=notice).encode())
        elif name == FEED:
            site.write_top(name, release.read(name))


def held_digests(site: Site) -> list[str]:
    """The data that a person rolled back, which no scheduled publish may bring out again."""
    try:
        return list(json.loads(site.read_top(HOLD) or b"")["data_sha256"])
    except (ValueError, KeyError, TypeError):
        return []


def hold(site: Site, digest: str) -> None:
    site.write_top(HOLD, json_document({"data_sha256": sorted({digest, *held_digests(site)})}))


def lift_hold(site: Site) -> None:
    site.remove_top(HOLD)
