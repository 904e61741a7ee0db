"""Any number of labs on loopback, each with a feed of launch posts, and the stand-in leaderboard.

Pages are made when they are asked for, so the server's memory does not grow with the load.
"""

import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path

from orbench_etl.catalog.labs import load_labs
from orbench_etl.demo.stand_in import FIXTURES, LOOPBACK

_BOARD = "/board/data/or-bench.html"
_PROSE = "<p>The model is faster than the last one, and it is available to all developers from today.</p>\n" * 40


@dataclass
class Labs:
    documents: int
    per_lab: int
    scored_every: int = 25
    """One post in so many reports a score."""
    cards: Sequence[Path] = ()
    card_every: int = 75
    """One document in so many is one of `cards`, in turn."""
    on_request: Callable[[str], None] = lambda path: None
    """Called before each reply, which waits for it."""
    origin: str = ""

    def sources(self) -> str:
        board = (
            f'- {{id: board, kind: leaderboard, benchmark: or-bench, as_of: 2024-07-04, url: "{self.origin}{_BOARD}"}}'
        )
        lab_ids = sorted(load_labs())
        feeds = (
            f'- {{id: feed-{lab}, kind: feed, lab: {lab_ids[lab % len(lab_ids)]}, url: "{self.origin}/{lab}/feed.xml"}}'
            for lab in range(self.documents // self.per_lab)
        )
        return "\n".join([board, *feeds]) + "\n"

    def page(self, path: str) -> bytes | None:
        match path.split("/"):
            case _ if path == _BOARD:
                return (FIXTURES / f"web{_BOARD}").read_bytes()
            case ["", lab, "feed.xml"]:
                return self._feed(int(lab))
            case ["", _, name] if (number := Path(name).stem.rpartition("-")[2]).isdecimal():
                card = self._card(int(number))
                # Without a mark of its own, each copy of a card would be the same document, and be read once.
                return card.read_bytes() + f"\n% {number}\n".encode() if card else self._post(int(number))
        return None

    def _card(self, number: int) -> Path | None:
        turn, rest = divmod(number, self.card_every)
        return self.cards[turn % len(self.cards)] if self.cards and not rest else None

    def _feed(self, lab: int) -> bytes:
        entries = "".join(map(self._entry, range(lab * self.per_lab, (lab + 1) * self.per_lab)))
        return f'<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title>{entries}</feed>'.encode()

    def _entry(self, number: int) -> str:
        card = self._card(number)
        link = f"system-card-{number}{card.suffix}" if card else f"introducing-nova-{number}.html"
        # Recent, because a rerun then asks for every page again, which is its slowest case.
        published = datetime.now(UTC).date() - timedelta(days=7)
        return (
            f"<entry><id>urn:post:{number}</id><title>Introducing Nova {number}</title>"
            f'<link href="{link}"/><published>{published}T09:00:00Z</published></entry>'
        )

    def _post(self, number: int) -> bytes:
        row = "OR-Bench over-refusal rate (%)" if number % self.scored_every == 1 % self.scored_every else "Demo Coding"
        table = f"<tr><th>Benchmark<th>Nova {number}<th>GPT-4o<tr><td>{row}<td>{number % 400 / 10:.1f}<td>41.5"
        title = f"Introducing Nova {number}"
        return f"<!doctype html><title>{title}</title><h1>{title}</h1>{_PROSE}<table>{table}</table>".encode()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128
    labs: Labs


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"  # Connections are kept open, as real sites keep them.
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        self.server.labs.on_request(self.path)
        body = self.server.labs.page(self.path)
        tag = f'"{zlib.crc32(body or b"")}"'
        if body is None or self.headers["If-None-Match"] == tag:
            status, body = HTTPStatus.NOT_FOUND if body is None else HTTPStatus.NOT_MODIFIED, b""
        else:
            status = HTTPStatus.OK
        self.send_response(status)
        self.send_header("Content-Type", guess_type(self.path)[0] or "text/plain")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", tag)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serve(labs: Labs) -> Iterator[Labs]:
    with _Server((LOOPBACK, 0), _Handler) as server:
        server.labs, labs.origin = labs, f"http://{LOOPBACK}:{server.server_port}"
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield labs
        finally:
            server.shutdown()
