"""Web sites on loopback that a test fills in, and that log what they were asked."""

import hashlib
import io
import threading
import time
from dataclasses import dataclass, field
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import yaml
from reportlab.pdfgen.canvas import Canvas

from orbench_etl.catalog.sources import load_sources
from orbench_etl.pipeline.sources.crawl import crawl_sources

FILLER = "It reasons, writes code and reads images, and it is available to developers in every region from today. " * 3


@dataclass
class Answer:
    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    seconds: float = 0
    validator: bool = True


@dataclass
class Hit:
    path: str
    headers: dict
    at: float
    status: int = 0
    body: bytes = b""


def redirect(location, status=302):
    return Answer(status=status, headers={"Location": location})


class Site:
    """`pages` maps a path, with or without its query, to a body, an Answer, a function of the Hit, or a list of
    these that are given in turn."""

    def __init__(self, pages=None, tls=None):
        self.pages = dict(pages or {})
        self.everything = None
        self.hits = []
        self.most_at_once = 0
        self._at_once = 0
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.site = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.host = f"127.0.0.1:{self.port}"
        self.origin = f"{'https' if tls else 'http'}://{self.host}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def __truediv__(self, path):
        return f"{self.origin}/{path}"

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def paths(self, status=None):
        return [hit.path for hit in self.hits if status in (None, hit.status)]

    def answer(self, hit):
        with self._lock:
            self.hits.append(hit)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
            page = self.everything or self.pages.get(hit.path, self.pages.get(hit.path.partition("?")[0]))
            if isinstance(page, list):
                page = page.pop(0) if len(page) > 1 else page[0]
        page = page(hit) if callable(page) else page
        answer = page if isinstance(page, Answer) else Answer(status=404) if page is None else Answer(page)
        if answer.seconds:
            time.sleep(answer.seconds)
        with self._lock:
            self._at_once -= 1
        return answer


class _Server(ThreadingHTTPServer):
    request_queue_size = 128
    block_on_close = False

    def handle_error(self, request, client_address):
        """A crawler that hangs up is what some tests are about."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def do_GET(self):
        hit = Hit(self.path, {name.lower(): value for name, value in self.headers.items()}, time.monotonic())
        hit.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.site.answer(hit)
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        hit.status, headers = answer.status, {"Content-Type": "text/html", **answer.headers}
        if answer.status == 200 and answer.validator:
            headers["ETag"] = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
            if hit.headers.get("if-none-match") == headers["ETag"]:
                hit.status, body = 304, b""
        self.send_response_only(hit.status)
        for name, value in {"Content-Length": len(body), "Date": self.date_time_string(), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)
        self.close_connection |= "Content-Length" in headers

    do_POST = do_GET

    def log_message(self, *_):
        pass


class Web:
    """Makes sites, and closes them all."""

    def __init__(self):
        self.sites = []

    def __call__(self, pages=None, **options):
        self.sites.append(Site(pages, **options))
        return self.sites[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        closers = [threading.Thread(target=site.close) for site in self.sites]
        for closer in closers:
            closer.start()
        for closer in closers:
            closer.join()


def post(title, links=None, head="", body=""):
    anchors = "".join(f'<p><a href="{escape(url)}">{label}</a></p>' for label, url in (links or {}).items())
    return (
        f"<!doctype html><html><head><title>{title} | Lab</title>{head}</head><body><nav><a href='/'>Home</a></nav>"
        f"<article><h1>{title}</h1>{body}<p>{title} is here. {FILLER}</p>{anchors}</article></body></html>"
    )


def feed(*items):
    """Each item is a link, or a link and its date."""
    pairs = [(item, "Thu, 09 Jul 2099 12:00:00 GMT") if isinstance(item, str) else item for item in items]
    entries = "".join(
        f"<item><link>{escape(link)}</link>{f'<pubDate>{day}</pubDate>' if day else ''}</item>" for link, day in pairs
    )
    return f'<?xml version="1.0"?><rss version="2.0"><channel><title>Lab</title>{entries}</channel></rss>'


def sitemap(*locations, index=False):
    root, tag = ("sitemapindex", "sitemap") if index else ("urlset", "url")
    entries = "".join(f"<{tag}><loc>{escape(each)}</loc></{tag}>" for each in locations)
    return f'<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


def pdf(*lines):
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True)
    for number, line in enumerate(lines):
        canvas.drawString(72, 760 - 24 * number, line)
    canvas.save()
    return file.getvalue()


def source(id, kind, url, **keys):
    return {"id": id, "kind": kind, "url": url, "lab": "meta", **keys}


def sources_file(folder, *entries):
    path = folder / "test-sources.yaml"
    path.write_text(yaml.safe_dump(list(entries)))
    return path


def crawl(home, *entries):
    return crawl_sources(home, load_sources(home.path, sources_file(home.path.parent, *entries)))
