"""The largest documents that are read. The largest real reports have about 30 MB and 400 pages."""

from orbench_etl.documents.errors import UnreadableError

MEGABYTE = 1024 * 1024

MAX_BYTES = 100 * MEGABYTE
MAX_PAGES = 2_000
MAX_ELEMENTS = 300_000
"""Of HTML, or of the HTML that Markdown stands for. Each takes about a kilobyte of memory."""
MAX_DEPTH = 250
"""Of nested HTML elements. Real pages stay under 100."""
MAX_CELLS = 500_000
"""Of one table, once its spans are counted out."""
MAX_PIXELS = 60_000_000


def check_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise UnreadableError(f"The file has {pages:,} pages, and the limit is {MAX_PAGES:,}. Split it into parts.")
