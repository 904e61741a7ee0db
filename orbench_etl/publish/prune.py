"""Frees the space of old releases. Each keeps its change list, and its pages lead to the same place in the latest."""

from orbench_etl.domain.errors import OrbenchError
from orbench_etl.publish.data.formats import json_document
from orbench_etl.publish.latest import redirect
from orbench_etl.publish.releases import CHANGES, find_release
from orbench_etl.publish.site import urls
from orbench_etl.store.site import MANIFEST, PRUNED, Site, release_number

_TO_THE_TOP = "../../"


def prunable(site: Site, keep: int) -> list[str]:
    """All that are older than the newest `keep`, and older than the latest, whose notices cover only those."""
    latest = find_release(site)
    oldest_kept = min(map(release_number, [latest.id, *site.releases()[-keep:]]))
    found = [name for name in site.folders() if release_number(name) < oldest_kept and not site.has(name, PRUNED)]
    if found and not (latest.is_whole() and latest.notices):
        raise OrbenchError(
            f"Nothing was pruned. The latest release, {latest.id}, is damaged or from an earlier version, so it cannot "
            "say what became of every claim. Run `orbench publish` first."
        )
    return found


def prune(site: Site, release_id: str) -> None:
    """After a kill, doing it again finishes it. No page is missing at any moment."""
    like = next(reversed(site.pruned()), None)
    site.remove(release_id, MANIFEST)

    def replace_or_remove(name: str) -> None:
        if urls.is_page(name):
            site.overwrite(release_id, name, redirect(f"{_TO_THE_TOP}{name}", top=_TO_THE_TOP), like)
        elif name != CHANGES:
            site.remove(release_id, name)

    site.for_each(replace_or_remove, site.file_names(release_id))
    site.overwrite(release_id, PRUNED, json_document({"release": release_id, "pruned": True}))
