"""Answers with status 200 that mislead: error pages in a card's place, false dates, and bodies that never end."""

import socketserver
import threading
import time
from contextlib import suppress
from datetime import date
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from orbench_etl.crawl.discovery.formats import read_index
from orbench_etl.crawl.http.fetcher import Reply
from orbench_etl.crawl.protocol import Lead
from orbench_etl.crawl.responses import examine
from orbench_etl.domain.sources import SourceType
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.review.queries import list_claims
from orbench_etl.store.home import Home
from tests.support.crawls import count_revisions, documents, health
from tests.support.sites import FILLER, Web, crawl, feed, pdf, post, redirect, source

TABLE = (
    "<table><tr><th>Model</th><th>OR-Bench over-refusal rate (%)</th></tr><tr><td>GPT-4o</td><td>6.7</td></tr></table>"
)
FORM = "<form><input name='email'><input type='password'><button>Continue</button></form>"
LINKS = "".join(f"<p>{FILLER}</p>" for _ in range(8))


def page(title, body):
    return f"<!doctype html><html><head><title>{title}</title></head><body>{body}</body></html>"


IN_ITS_PLACE = {
    "oops": page("Lab", "<h1>Oops! Something went wrong</h1><p>Please try again later.</p>"),
    "plain": "Oops! Something went wrong.",
    "application": page("Lab", "<h2>Application error: a client-side exception has occurred.</h2>"),
    "long-error": page("Lab", f"<h1>Sorry, an unexpected error occurred</h1>{LINKS}"),
    "other-language": page("Erreur", "<h1>Une erreur est survenue</h1><p>Veuillez réessayer plus tard.</p>"),
    "same-title": page("Nova same-title System Card | Lab", "<h1>Nova same-title System Card</h1><p>Back soon.</p>"),
    "form": page("Lab", f"<h1>Lab</h1>{FORM}"),
    "long-form": page("Lab", f"<h1>Sign in</h1>{FORM}{LINKS}"),
    "form-in-a-table": page("Log in", f"<table><tr><td>{FORM}</td></tr></table>"),
    "no-form": page(
        "Lab", "<h1>Lab</h1><p>Please sign in to continue.</p><a href='/sso'>Use your company's account</a>"
    ),
    "redirect": redirect("/accounts/login?next=/card"),
}


@pytest.fixture(scope="module")
def replaced(tmp_path_factory):
    with Web() as web, Home.open(tmp_path_factory.mktemp("replaced") / "home") as home:
        site = web({f"/{name}": post(f"Nova {name} System Card", body=TABLE) for name in IN_ITS_PLACE})
        site.pages |= {"/accounts/login": post("Our accounts"), "/feed.xml": feed("/post", "/listed")}
        site.pages |= {"/post": post("A post"), "/listed": post("Listed System Card", body=TABLE)}
        site.pages |= {"/file": pdf("A System Card"), "/shorter": post("Shorter", body=TABLE)}
        names = [*IN_ITS_PLACE, "file", "shorter"]
        sources = [source("feed", "feed", site / "feed.xml"), *(source(x, "document", site / x) for x in names)]
        crawl(home, *sources)
        read_documents(home)
        before = SimpleNamespace(documents=documents(home), claims=[*list_claims(home)], count=count_revisions(home))
        site.pages |= {f"/{name}": answer for name, answer in IN_ITS_PLACE.items()}
        site.pages |= {"/listed": IN_ITS_PLACE["form"], "/file": IN_ITS_PLACE["long-form"], "/shorter": post("Shorter")}
        crawl(home, *sources)
        read_documents(home)
        yield SimpleNamespace(home=home, before=before, documents=documents(home), health=health(home))


@pytest.mark.parametrize("name", [*IN_ITS_PLACE, "file", "feed"])
def test_a_page_in_a_known_cards_place_fails_the_source_and_changes_nothing(replaced, name):
    path = "/listed" if name == "feed" else f"/{name}"
    document = replaced.before.documents[path]

    def claims(rows):
        return [(each["id"], each["status"], each["version"]) for each in rows if each["document_id"] == document.id]

    assert replaced.health[name].outcome.is_failure
    assert replaced.documents[path].sha256 == document.sha256
    assert claims(list_claims(replaced.home)) == claims(replaced.before.claims)
    assert len(claims(replaced.before.claims)) == (name != "file")


def test_a_card_that_really_drops_its_table_is_a_revision(replaced):
    assert replaced.health["shorter"].outcome == "ok"
    assert count_revisions(replaced.home) == replaced.before.count + 1


@pytest.mark.parametrize(
    "body",
    [
        "<div>Oops! Something went wrong while submitting the form.</div>",
        "<p>In training, something went wrong, and we tell what.</p>",
        "<div><a href='/login'>Sign in</a></div>",
        f"{LINKS}{FORM}",
    ],
)
def test_a_post_that_only_resembles_such_a_page_is_taken(body):
    url = "https://lab.test/nova"
    assert examine(Reply(url, 200, {}, post("Nova", body=body).encode()), Lead(url), was_pdf=False).digest


def test_a_feeds_impossible_dates_yield_to_the_posts_own(home, web):
    def rss(_):
        now = formatdate(usegmt=True)
        items = [("/future", "Thu, 09 Jul 2099 12:00:00 GMT"), ("/now", now), ("/undated", now)]
        return feed(*items, ("/sound", "Mon, 02 Mar 2026 12:00:00 +0100"))

    site = web({f"/{name}": post(name, body="<p>July 9, 2026</p>") for name in ("future", "now", "sound")})
    site.pages |= {"/undated": post("Undated"), "/feed.xml": rss}

    crawl(home, source("blog", "feed", site / "feed.xml"))

    printed = date(2026, 7, 9)
    expected = {"/future": printed, "/now": printed, "/undated": None, "/sound": date(2026, 3, 2)}
    assert {path: row.published for path, row in documents(home).items()} == expected


def listed(body, kind):
    return [each.lead.url for each in read_index(Reply("https://lab.test/f/list", 200, {}, body), kind).entries]


@pytest.mark.parametrize(
    ("feed_base", "entry_base", "link_base", "url"),
    [
        ("/news/", "2026/", "", "https://lab.test/news/2026/a"),
        ("", "2026/", "", "https://lab.test/f/2026/a"),
        ("https://blog.test/x/", "../y/", "z/", "https://blog.test/y/z/a"),
        ("", "", "", "https://lab.test/f/a"),
    ],
)
def test_xml_base_holds_at_every_level(feed_base, entry_base, link_base, url):
    one, two, three = (f' xml:base="{base}"' if base else "" for base in (feed_base, entry_base, link_base))
    body = f'<feed xmlns="http://www.w3.org/2005/Atom"{one}><entry{two}><link{three} href="a"/></entry></feed>'
    assert listed(body.encode(), SourceType.FEED) == [url]


@pytest.mark.parametrize("form", ["{}\n{}", "\ufeff{}\r\n\r\n  {} \r\n", "# Our pages\n{}\n{}\n"])
def test_a_sitemap_in_plain_text(form):
    urls = ["https://lab.test/blog/a", "https://lab.test/blog?id=1&x=2"]
    assert listed(form.format(*urls).encode(), SourceType.SITEMAP) == urls


def test_a_body_that_trickles_is_given_up_and_a_large_one_that_flows_is_waited_for(home):
    file, turns = pdf("A long report") + b" " * 900_000, []

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            path = self.rfile.readline().split()[1].decode()
            turns.append(path)
            size = {"/robots.txt": 0, "/flows": len(file)}.get(path, 90_000_000)
            pieces = {
                "/trickles": [b"%"] * 300,
                "/stalls": [bytes(2_000_000), *[b"%"] * 300],
                "/flows": [file[start : start + 60_000] for start in range(0, size, 60_000)]
                if size == len(file)
                else [],
            }
            with suppress(OSError):
                self.wfile.write(f"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {size}\r\n\r\n".encode())
                for piece in pieces.get(path, ()):
                    self.wfile.write(piece)
                    time.sleep(0.15)

    home.settings = home.settings.model_copy(update={"crawl_timeout": 1.5})
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        origin = f"http://127.0.0.1:{server.server_address[1]}"
        summary = crawl(home, *(source(x, "document", f"{origin}/{x}") for x in ("trickles", "stalls", "flows")))
        server.shutdown()

    assert summary.by_source == {"trickles": "failed", "stalls": "failed", "flows": "ok"}
    assert sorted(turns) == ["/flows", "/flows", "/robots.txt", "/stalls", "/trickles"]
