"""The pictures that a browser saved with a page: in a folder beside it, or inside an MHTML file."""

import email
import os
from collections.abc import Callable
from email.message import Message
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from orbench_etl.crawl.card_links import markdown_outline
from orbench_etl.documents.detect import Format, detect
from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.html.outline import outline
from orbench_etl.documents.html.pictures import picture_links
from orbench_etl.documents.limits import MAX_BYTES
from orbench_etl.domain.arrivals import PagePicture

NOT_SAVED = "It was not saved with the page. Save the page as “complete” or as a single file, and import that."
_PICTURE_SUFFIXES = ("", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".avif")


def saved_pictures(
    data: bytes, folder: Path | None, url: str | None, archive: Callable[[bytes], str]
) -> tuple[PagePicture, ...]:
    """Those that may hold results, in the page's order. `folder` holds the page. Nothing is fetched."""
    try:
        source = detect(data)
    except UnreadableError:
        return ()
    to_outline = {Format.HTML: outline, Format.MARKDOWN: markdown_outline}.get(source.format)
    links = list(picture_links(to_outline(source.text))) if to_outline else []
    saved_from, parts = _mhtml_parts(data) if links else ("", {})
    pictures: dict[str, PagePicture] = {}
    for link in links:
        held = (parts.get(_joined(saved_from, each)) or _beside(folder, each) for each in link.references)
        found, address = next(filter(None, held), None), _joined(saved_from or url or "", link.reference)
        picture = PagePicture(
            address, link.description, archive(found) if found else None, None if found else NOT_SAVED
        )
        pictures.setdefault(address, picture)
    return tuple(pictures.values())


def _mhtml_parts(data: bytes) -> tuple[str, dict[str, bytes]]:
    """The page's address, and its pictures by theirs. Both are empty for plain HTML."""
    parts = list(email.message_from_bytes(data).walk())[1:]
    pages = (_location(part) for part in parts if part.get_content_type() == "text/html")
    bodies = {
        _location(part): part.get_payload(decode=True) for part in parts if part.get_content_maintype() == "image"
    }
    return next(pages, ""), {address: body for address, body in bodies.items() if isinstance(body, bytes)}


def _location(part: Message) -> str:
    """A long header is folded over lines."""
    return "".join(str(part.get("Content-Location") or f"cid:{str(part.get('Content-ID', '')).strip('<>')}").split())


def _beside(folder: Path | None, reference: str) -> bytes | None:
    """Only from the page's own folder or below it: a page must not get other files of the machine archived."""
    try:
        parts = urlsplit(reference)
        if folder is None or parts.scheme or parts.netloc:
            return None
        root = Path(os.path.realpath(folder))
        for name in (unquote(parts.path), reference):
            path = Path(os.path.realpath(root / name))
            is_below = path.is_relative_to(root) and path.suffix.lower() in _PICTURE_SUFFIXES
            if is_below and path.is_file() and path.stat().st_size <= MAX_BYTES:
                return path.read_bytes()
    except (OSError, ValueError):
        pass
    return None


def _joined(base: str, reference: str) -> str:
    try:
        return urljoin(base, reference)
    except ValueError:
        return reference
