"""The change lists and the feed."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from orbench_etl.publish.changes.history import HistoryEntry
from orbench_etl.publish.changes.records import SummaryLine
from orbench_etl.publish.site import urls
from orbench_etl.publish.site.render import SiteFacts, render

ENTRIES_ON_A_PAGE = 20

LinesOf = Callable[[HistoryEntry], list[SummaryLine] | None]


def history_files(
    site: SiteFacts, history: Sequence[HistoryEntry], lines_of: LinesOf
) -> Iterator[tuple[str, object, Callable[[], bytes]]]:
    """Each file's name, what it is made from, and how. `history` is oldest first.

    `changes.html` keeps an anchor for every entry, and the pages of earlier entries are full and never change.
    """
    lines, now = cache(lines_of), history[-1]
    recent, earlier = history[-ENTRIES_ON_A_PAGE:], history[:-ENTRIES_ON_A_PAGE]
    links = [(entry, urls.earlier_changes_page(place // ENTRIES_ON_A_PAGE + 1)) for place, entry in enumerate(earlier)]

    def page(template: str, name: str, entries: Sequence[HistoryEntry], **more: object) -> bytes:
        shown = [(entry, lines(entry)) for entry in reversed(entries)]
        return render(template, name, site, entries[-1].at, entries=shown, **more)

    newest = {"release": now.release, "earlier": links[::-1]}
    yield urls.CHANGES_PAGE, (site, history), partial(page, "changes.html", urls.CHANGES_PAGE, recent, **newest)
    yield urls.FEED, (site, recent), partial(page, "feed.xml", urls.FEED, recent)
    for start in range(0, len(earlier), ENTRIES_ON_A_PAGE):
        name, entries = links[start][1], history[start : start + ENTRIES_ON_A_PAGE]
        yield name, (site, entries), partial(page, "changes.html", name, entries, earlier=[])
