"""From a post to its card. One crawl of one site holds all the cases, since each crawl costs a process."""

from datetime import date

import pytest

from orbench_etl.store.home import Home
from tests.support.crawls import documents, health, unfetched
from tests.support.sites import Answer, Web, crawl, feed, pdf, post, redirect, source

JULY = "Thu, 09 Jul 2026 23:30:00 -0700"
SHELL = '<html><head><script src="/app.js"></script></head><body><div id="root"></div></body></html>'


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    with Web() as web, Home.open(tmp_path_factory.mktemp("following") / "home") as home:
        stranger = web({"/card.pdf": pdf("Other System Card")})
        cdn = web(
            {
                "/f/81ac": Answer(
                    pdf("Nova 2 System Card", "October 23, 2026"), headers={"Content-Type": "text/plain"}
                ),
                "/f/signed": pdf("Nova 3 Evaluation Report"),
                "/f/direct.pdf": pdf("Nova 4 System Card"),
                "/f/unlabelled": pdf("Notes on Nova 5"),
                "/player": post("A video"),
                "/same.pdf": pdf("Nova 6 Model Card"),
            }
        )
        rival = web({"/feed.xml": feed(), "/rival-system-card.pdf": pdf("Rival 1 System Card")})
        posts = {
            "suffixless": post("Introducing Nova 2", {"System card": "/nova-2-system-card", "Privacy": "/privacy.pdf"}),
            "signed": post("Introducing Nova 3", {"evaluation report": "/static-resource/nova-3"}),
            "signed-link": post("Nova 4", {"System card": cdn / "f/direct.pdf?oh=1&oe=2"}),
            "unlabelled": post("Nova 5", {"Details": cdn / "f/unlabelled", "Watch": cdn / "player"}),
            "two-urls": post("Nova 6", {"Model card": "/copy.pdf", "Mirror": cdn / "same.pdf"}),
            "arxiv": post("Nova 7", {"Paper": "/abs/2606.12429v1"}),
            "blob": post("Nova 8", {"Technical report": "/lab/nova/blob/main/Nova.pdf"}),
            "here": post("Nova 9", body='<p>Read the system card <a href="/docs/n9">here</a>.</p>'),
            "stranger": post("Nova 10", {"System card": stranger / "card.pdf"}),
            "manual": post("Nova 11", {"System card": "https://ai.meta.com/static-resource/nova-11"}),
            "not-a-pdf": post("Nova 12", {"System card": "/nova-12.pdf"}),
            "refresh": post("Nova 13", head='<meta http-equiv="refresh" content="5; url=/shell">'),
            "stub": '<html><head><meta http-equiv="refresh" content="0; url=/moved"></head></html>',
            "shell": SHELL,
            "removed": redirect("/"),
            "challenge": "<html><head><title>Just a moment...</title></head><body>Checking your browser</body></html>",
            "rival": post("Nova 14", {"Rival's system card": rival / "rival-system-card.pdf"}),
        }
        undated = {"undated": post("Nova 15", body="<p>Announcements</p>")}
        site = web({f"/blog/{name}": page for name, page in (posts | undated).items()})
        site.pages |= {
            "/": post("Front page"),
            "/feed.xml": feed(
                *((f"/blog/{name}", JULY) for name in posts),
                ("/blog/undated", None),
                ("/evening", "2026-07-10T06:30:00Z"),
            ),
            "/evening": post(
                "Evening", head='<meta property="article:published_time" content="2026-07-09T23:30-07:00">'
            ),
            "/nova-2-system-card": redirect(cdn / "f/81ac", 307),
            "/static-resource/nova-3": redirect(cdn / "f/signed?oh=abc&oe=6A"),
            "/copy.pdf": pdf("Nova 6 Model Card"),
            "/pdf/2606.12429v1": pdf("Scaling Nova"),
            "/lab/nova/raw/main/Nova.pdf": pdf("Nova 8"),
            "/docs/n9": post("Nova 9 System Card", {"Download PDF": "/docs/n9-full", "Nova 8 model card": "/docs/n8"}),
            "/docs/n8": post("Nova 8 Model Card"),
            "/docs/n9-full": pdf("Nova 9 System Card"),
            "/nova-12.pdf": post("Welcome to our site"),
            "/moved": post("The moved post"),
            "/shell": SHELL,
        }
        crawl(
            home,
            source("blog", "feed", site / "feed.xml", document_hosts=[cdn.host, rival.host]),
            source("rival", "feed", rival / "feed.xml", lab="openai"),
        )
        yield type("Crawled", (), locals() | {"documents": documents(home), "unfetched": unfetched(home)})


def test_a_card_without_a_suffix_is_found_on_a_cdn_and_keeps_its_stable_url(crawled):
    card = crawled.documents["/nova-2-system-card"]
    assert (card.kind, card.title, card.about, card.lab_id) == ("system_card", "Nova 2 System Card", ["Nova 2"], "meta")
    assert card.published == date(2026, 10, 23)


def test_a_card_that_prints_no_date_takes_that_of_its_post(crawled):
    assert crawled.documents["/static-resource/nova-3"].published == date(2026, 7, 9)


def test_a_publication_date_keeps_the_publishers_day(crawled):
    launch = crawled.documents["/blog/suffixless"]
    assert (launch.kind, launch.published, launch.about) == ("launch_post", date(2026, 7, 9), ["Nova 2"])
    assert crawled.documents["/evening"].published == date(2026, 7, 9)


def test_a_post_with_a_category_where_the_date_would_be_has_no_date(crawled):
    assert crawled.documents["/blog/undated"].published is None


def test_a_signature_is_sent_but_not_stored(crawled):
    assert "/f/direct.pdf?oh=1&oe=2" in crawled.cdn.paths()
    assert crawled.documents["/f/direct.pdf"].url == crawled.cdn / "f/direct.pdf"


def test_an_unlabelled_link_to_a_cdn_is_kept_only_if_it_is_a_pdf(crawled):
    assert "/f/unlabelled" in crawled.documents
    assert "/player" not in crawled.documents | crawled.unfetched


def test_one_file_at_two_urls_is_one_document(crawled):
    assert len({"/copy.pdf", "/same.pdf"} & set(crawled.documents)) == 1
    assert "/same.pdf" in crawled.cdn.paths()


@pytest.mark.parametrize(
    ("page", "kind"), [("/abs/2606.12429v1", "paper"), ("/lab/nova/blob/main/Nova.pdf", "technical_report")]
)
def test_an_abstract_or_a_blob_page_leads_to_the_file(crawled, page, kind):
    document = crawled.documents[page]
    assert crawled.home.snapshots.get(document.sha256).startswith(b"%PDF-")
    assert document.kind == kind


def test_a_cards_page_leads_to_its_file_but_not_to_other_cards(crawled):
    assert {"/docs/n9", "/docs/n9-full"} <= set(crawled.documents)
    assert "/docs/n8" not in crawled.documents | crawled.unfetched
    assert "/privacy.pdf" not in crawled.site.paths()


def test_a_card_on_a_host_that_is_not_listed_is_reported_and_not_requested(crawled):
    assert crawled.stranger.hits == []
    assert "document_hosts" in crawled.unfetched["/card.pdf"].cause


def test_a_card_on_a_manual_host_is_listed_with_its_import_command(crawled):
    known = crawled.unfetched["/static-resource/nova-11"]
    assert known.outcome == "manual"
    assert known.command == (
        "orbench import FILE --lab meta --kind system_card --url https://ai.meta.com/static-resource/nova-11"
    )


def test_a_rivals_card_belongs_to_the_rival(crawled):
    assert crawled.documents["/rival-system-card.pdf"].lab_id == "openai"


def test_only_a_stubs_meta_refresh_is_followed(crawled):
    assert crawled.documents["/blog/refresh"].title == "Nova 13"
    assert crawled.documents["/blog/stub"].title == "The moved post"
    assert "/shell" not in crawled.site.paths()


@pytest.mark.parametrize(
    ("path", "outcome", "words"),
    [
        ("/blog/shell", "needs_javascript", "JavaScript"),
        ("/blog/challenge", "blocked", "challenge"),
        ("/blog/removed", "failed", "front page"),
        ("/nova-12.pdf", "failed", "PDF was expected"),
    ],
)
def test_a_false_success_is_no_document(crawled, path, outcome, words):
    assert path not in crawled.documents
    assert crawled.unfetched[path].outcome == outcome
    assert words in crawled.unfetched[path].cause


def test_a_few_gaps_are_counted_and_do_not_fail_the_source(crawled):
    blog = health(crawled.home)["blog"]
    assert (blog.outcome, blog.unfetched) == ("ok", 6)
