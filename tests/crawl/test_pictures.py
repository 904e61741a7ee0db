"""The pictures of a post are archived with its revision."""

import pytest
from sqlmodel import select

from orbench_etl.crawl.pictures import MAX_FETCHED
from orbench_etl.documents.limits import MAX_BYTES
from orbench_etl.pipeline.sources import state
from orbench_etl.store.tables.documents import Picture
from tests.support.crawls import count_revisions
from tests.support.sites import Answer, crawl, post, source

PNG = b"\x89PNG\r\n\x1a\n"


@pytest.fixture
def arrivals(monkeypatch):
    seen, ingest_all = [], state.ingest_all
    monkeypatch.setattr(state, "ingest_all", lambda session, new: seen.extend(new) or ingest_all(session, new))
    return seen


def images(*references):
    return "".join(f'<img src="{each}" alt="A picture">' for each in references)


def by_name(arrival):
    return {picture.url.rpartition("/")[2]: picture for picture in arrival.pictures}


def test_pictures_are_fetched_under_the_pages_limits_and_the_others_have_their_cause(home, web, arrivals):
    unlisted, photos = web(), [f"photo-{number}.png" for number in range(MAX_FETCHED)]
    names = [
        "/closed/a.png",
        unlisted / "b.png",
        "huge.png",
        "page.png",
        "gone.png",
        "logo.png",
        *photos,
        "results.png",
    ]
    site = web({f"/{name}": PNG + name.encode() for name in (*photos, "results.png", "logo.png", "chart.png")})
    site.pages |= {
        "/robots.txt": "User-agent: *\nDisallow: /closed",
        "/nova": post("Nova", body=images(*names)),
        "/card": "# A card\n\nIts **results**:\n\n## Results\n\n![Benchmarks](chart.png) ![Again](results.png)",
        "/huge.png": Answer(headers={"Content-Length": MAX_BYTES + 1}),
        "/page.png": post("Our front page"),
    }

    summary = crawl(home, *(source(name, "document", site / name) for name in ("nova", "card")))

    card, nova = (by_name(each) for each in sorted(arrivals, key=lambda each: each.url))
    assert list(nova) == [name.rpartition("/")[2] for name in names if name != "logo.png"]
    assert home.snapshots.get(nova["results.png"].sha256) == PNG + b"results.png"
    assert (card["chart.png"].description, card["results.png"].sha256) == ("Benchmarks", nova["results.png"].sha256)
    causes = {"a.png": "robots.txt", "b.png": "document_hosts", "huge.png": "limit", "page.png": "else than a picture"}
    for name, words in (causes | {"gone.png": "404", photos[-1]: f"Only {MAX_FETCHED}"}).items():
        assert (nova[name].sha256, words in nova[name].cause) == (None, True)
    assert (unlisted.hits, site.paths().count("/results.png"), summary.failures) == ([], 1, {})
    assert unlisted.host in summary.notes["nova"]


def test_a_missing_picture_joins_its_revision_later_and_then_nothing_is_fetched_again(home, web, arrivals):
    cdn = web({"/c.png": PNG + b"c"})
    site = web({"/nova": post("Nova", body=images("a.png", "b.png", cdn / "c.png")), "/a.png": PNG + b"a"})
    site.pages["/b.png"] = [*[Answer(status=503)] * 3, PNG + b"b"]
    nova = source("nova", "document", site / "nova")

    crawl(home, nova)
    second = crawl(home, nova | {"document_hosts": [cdn.host]})
    site.hits.clear()
    crawl(home, nova | {"document_hosts": [cdn.host]})

    before, after = arrivals
    assert [bool(picture.sha256) for picture in before.pictures] == [True, False, False]
    assert [home.snapshots.get(picture.sha256)[-1:] for picture in after.pictures] == [b"a", b"b", b"c"]
    with home.read() as session:
        assert {row.sha256 for row in session.exec(select(Picture))} == {each.sha256 for each in after.pictures}
    assert (count_revisions(home), second.by_source, second.unchanged) == (1, {"nova": "unchanged"}, 1)
    assert (site.paths(200), site.paths(304)) == ([], ["/nova"])
