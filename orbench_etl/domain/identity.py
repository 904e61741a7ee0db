"""Ids. Those of documents and claims are published and stored, so their recipes never change."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from orbench_etl.domain.claims import Interpretation
from orbench_etl.domain.exhibits import Exhibit, Result

_ID_LENGTH = 12
# Results run to millions, and are not checked against those of other snapshots.
_CACHE_ID_LENGTH = 20
_SEPARATORS = re.compile(r"[\s_\-‐‑–—(),]+")


@lru_cache(maxsize=4096)
def label_key(label: str) -> str:
    """Equal for labels that differ only in case and separators. One between digits counts: `3-8B` is not `38B`."""
    words = _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", label).casefold()).strip()
    return re.sub(r"(?<!\d) | (?!\d)", "", words)


def document_ids(*names: str) -> Iterator[str]:
    """Ids for a new document, from its names, best first. The caller takes the first that is free."""
    yield from (_digest("d", name) for name in names)
    yield from (_digest("d", *names, str(number)) for number in count(2))


def claim_ids(document_id: str, benchmark: str, label: str, value: str, meaning: Interpretation) -> Iterator[str]:
    """Ids for a new claim, best first. The caller takes the first that is free.

    The meaning comes in only where a document prints one value twice for one model, meaning different things.
    """
    printed = (document_id, benchmark, label_key(label), value)
    yield _digest("c", *printed)
    meant = (meaning.metric, meaning.subset, label_key(meaning.setting or ""))
    yield from (_digest("c", *printed, *meant, str(number)) for number in count(1))


def exhibit_ids(sha256: str, exhibit: Exhibit) -> Iterator[str]:
    """Ids for an exhibit, best first. They come from its place, so a later reader mostly gives the same."""
    first = exhibit.results[0].anchor if exhibit.results else None
    place = (sha256, exhibit.kind, str(exhibit.page), exhibit.locator, first or "")
    return (_digest("e", *place, str(number), length=_CACHE_ID_LENGTH) for number in count(1))


def result_ids(sha256: str, page: int | None, result: Result) -> Iterator[str]:
    corner = [round(side) for side in (result.box or ())[:2]]
    place = (sha256, str(page), result.anchor or str(corner), result.value)
    return (_digest("r", *place, str(number), length=_CACHE_ID_LENGTH) for number in count(1))


def _digest(prefix: str, *parts: str, length: int = _ID_LENGTH) -> str:
    return prefix + hashlib.sha256("\x1f".join(parts).encode(errors="replace")).hexdigest()[:length]
