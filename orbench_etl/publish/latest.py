"""Moving `latest`, the files at the top of the site that follow it, and the hold that keeps a rollback in force.

An object store has no `latest/` folder, so each page also gets an address at the top that never changes.
"""

import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from html import escape

from orbench_etl.publish.changes.history import HistoryEntry, lines_of, read_history, write_history
from orbench_etl.publish.data.formats import json_document
from orbench_etl.publish.releases import CHANGES, DamagedReleaseError, Manifest, Release
from orbench_etl.publish.site import urls
from orbench_etl.publish.site.history_pages import history_files
from orbench_etl.publish.site.render import STATIC_FILES, SiteFacts, static_file
from orbench_etl.publish.text import DEMO_NOTICE
from orbench_etl.store.site import Site

HOLD = "rollback.json"
LATEST_SCRIPT = "latest.js"
"""Tells a page of any release which one is the latest. A strict content policy allows a script, but no request."""
REDIRECT_SCRIPT = "redirect.js"

_COPIED_TO_THE_TOP = (urls.SEARCH_INDEX, urls.SITEMAP, urls.NOT_FOUND_PAGE, CHANGES)
# A refresh drops the query and the fragment, so it serves only those who run no scripts.
_REDIRECT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<script src="{top}{script}" data-target="{target}"></script>
<noscript><meta http-equiv="refresh" content="0; url={target}"></noscript>
{head}
<p>{notice}<a href="{target}">Go to the latest release.</a></p>
</html>
"""
_TAGS_FOR_PREVIEWS = re.compile(rb'^<(?:title>|link rel="canonical"|meta (?:name="description"|property="og:)).*', re.M)


def make_latest(release: Release) -> None:
    """Safe to repeat, which mends whatever a kill left undone after the one step that counts."""
    site = release.site
    site.point_to(release.id)
    history = read_history(site)
    write_history(site, history)
    site.write_top_files({name: static_file(name) for name in (*STATIC_FILES, REDIRECT_SCRIPT)})
    site.write_top_files(dict(_top_files(release, history)))
    if urls.SITEMAP not in release.manifest.files:
        site.remove_top(urls.SITEMAP)


def redirect(target: str, *, top: str = "", demo: bool = False, page: bytes | None = None) -> bytes:
    """A page that leads on to `target`. `top` is the way from it to the top of the site.

    A chat's link preview runs no script, so it is given the title and the tags of `page`.
    """
    notice, tags = f"{DEMO_NOTICE} " if demo else "", _TAGS_FOR_PREVIEWS.findall((page or b"").partition(b"</head>")[0])
    head = b"\n".join(tags).decode(errors="replace") or "<title>The latest release</title>"
    return _REDIRECT.format(target=escape(target), top=top, script=REDIRECT_SCRIPT, notice=notice, head=head).encode()


def site_facts(site: Site, manifest: Manifest) -> SiteFacts:
    return SiteFacts(manifest.build.title, manifest.demo, manifest.build.public_url, site.has_latest_folder)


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


def _top_files(release: Release, history: Sequence[HistoryEntry]) -> Iterator[tuple[str, bytes]]:
    """Of two with one name, the later counts."""
    site, manifest = release.site, release.manifest
    folder, newest = site.folder_of_latest(release.id), site.releases()[-1]
    is_rolled_back = newest != release.id and history[-1].kind != "release"

    def to_the_latest(name: str) -> tuple[str, bytes]:
        page = release.read_unchecked(name) if manifest.build.public_url else None
        return name, redirect(f"{folder}/{name}", demo=manifest.demo, page=page)

    # A page that only a rolled-back release has is still found there.
    for name in filter(urls.is_page, _file_names(site, newest) if is_rolled_back else ()):
        yield name, redirect(f"releases/{newest}/{name}", demo=manifest.demo)
    yield from site.for_each(to_the_latest, filter(urls.is_page, manifest.files))
    yield from ((name, release.read(name)) for name in _COPIED_TO_THE_TOP if name in manifest.files)

    if history[-1].id != release.id:
        files = history_files(site_facts(site, manifest), history, partial(lines_of, site))
        yield from ((name, make()) for name, _, make in files)
    else:
        # The change list of schema 1.0 needs its own style sheet, so it stays behind its redirect.
        own = filter(urls.is_history, manifest.files) if manifest.build.tables else [urls.FEED]
        yield from ((name, release.read(name)) for name in own)

    rollback = {"from": newest, "on": history[-1].at.date().isoformat(), "entry": history[-1].id}
    state = {"release": release.id, "rollback": rollback if is_rolled_back else None}
    yield LATEST_SCRIPT, f"self.orbenchLatest = {json.dumps(state)};\n".encode()


def _file_names(site: Site, release_id: str) -> list[str]:
    try:
        return list(Release(site, release_id).manifest.files)
    except DamagedReleaseError:
        return []
