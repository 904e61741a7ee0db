"""Sixty labs, 600 posts and 150 cards, with a tenth of the hosts slow, blocking, rate-limiting or broken."""

import csv
import json
from itertools import chain, count

import pytest

from orbench_etl.catalog.labs import load_labs
from orbench_etl.pipeline.catalog.benchmarks import set_tracked
from orbench_etl.pipeline.review.queries import list_claims
from tests.support.cards import card
from tests.support.command import orbench, orbench_json
from tests.support.crawls import documents, health, unfetched
from tests.support.shared import SHARED, needs_shared
from tests.support.sites import Answer, feed, pdf, post, redirect, sitemap, source, sources_file

pytestmark = pytest.mark.slow
LABS, POSTS = 60, 10


def card_bodies():
    real = sorted((SHARED / "archive/texts").glob("*-card.txt"))[:60] + sorted((SHARED / "corpus/docs").glob("g*.pdf"))
    made = (pdf(f"Nova {number} System Card", "July 9, 2026") for number in count())
    return chain((path.read_bytes() for path in real if "stub" not in path.name), made)


def build_lab(web, cdn, lab, number, bodies):
    """Returns the site, its source and the paths of its cards."""
    site, posts, cards = web(), [f"/blog/{lab}-{each}" for each in range(POSTS)], []
    for index, path in enumerate(posts):
        links = {}
        if index < 2 + number % 2:
            cards.append(f"/files/{lab}-{index}")
            links = {"System card": cdn / cards[-1][1:] if index == 0 else cards[-1]}
            (site if index == 1 else cdn).pages[cards[-1]] = next(bodies)
            site.pages.setdefault(cards[-1], redirect(cdn / cards[-1][1:], 307))
        site.pages[path] = post(f"Introducing {lab} {index}", links)
    in_script = json.dumps({"posts": [{"slug": path.rpartition("/")[2], "date": "2099-01-01"} for path in posts]})
    kind, site.pages["/blog"] = [
        ("feed", feed(*posts)),
        ("sitemap", sitemap(*posts)),
        ("listing", "<html>" + "".join(f'<a href="{path}">Post</a>' for path in posts)),
        ("listing", f"<html><script>window.data = {in_script}</script></html>"),
    ][number % 4]
    return site, source(lab, kind, site / "blog", lab=lab, document_hosts=[cdn.host]), cards


def test_every_reachable_card_is_found_and_every_other_is_listed_with_its_cause(home, web, tmp_path):
    cdn, bodies = web(), card_bodies()
    labs = [build_lab(web, cdn, lab, number, bodies) for number, lab in enumerate(list(load_labs())[:LABS])]
    slow, limiting, challenging, guarding, down, broken = labs[:6]
    slow[0].pages = {
        path: page if isinstance(page, Answer) else Answer(page, seconds=1) for path, page in slow[0].pages.items()
    }
    limiting[0].pages = {
        path: [Answer(status=429, headers={"Retry-After": 1}), page] for path, page in limiting[0].pages.items()
    }
    challenging[0].everything = Answer(status=403, headers={"cf-mitigated": "challenge"})
    down[0].everything = Answer(status=503)
    guarding[0].pages[guarding[2][1]] = Answer(status=403)
    broken[0].pages[broken[2][1]] = Answer(b"%PDF-1.4", headers={"Content-Length": 9000})
    run = ("run", "--sources", sources_file(tmp_path, *(entry for _, entry, _ in labs)), "--home", home.path)

    [first] = orbench_json(*run, code=1)

    cards = {path for _, _, paths in labs for path in paths}
    out_of_reach = {guarding[2][1]: "blocked", broken[2][1]: "failed"}
    found = documents(home)
    assert len(cards) == 150
    assert cards - set(found) == {*challenging[2], *down[2], *out_of_reach}
    assert len(set(found) - cards) == (LABS - 2) * POSTS
    assert {path: each.outcome for path, each in unfetched(home).items()} == out_of_reach
    failing = {name: each.outcome for name, each in health(home).items() if each.outcome != "ok"}
    assert failing == {challenging[1]["id"]: "blocked", down[1]["id"]: "failed"}
    with (home.path / "site/latest/documents.csv").open() as file:
        assert len({row["url"] for row in csv.DictReader(file)}) == len(found) + len(out_of_reach)

    for site in web.sites:
        site.hits.clear()
    [second] = orbench_json(*run, code=1)

    assert {path for site in web.sites for path in site.paths(200)} == {broken[2][1]}
    assert (first["created"], second["created"], second["documents_read"]) == (True, False, 0)


def statuses(home):
    return {claim["id"]: claim["status"] for claim in list_claims(home)}


def approve_all(home):
    orbench("claims", "approve", *statuses(home), "--reviewer", "first", "--home", home.path)


def test_a_card_revised_at_its_url_reopens_only_the_changed_claim(home, web, tmp_path):
    site = web({"/card": card({"Muse Spark": "8.0", "GPT-4o": "6.7"})})
    run = ("run", "--sources", sources_file(tmp_path, source("card", "document", site / "card")), "--home", home.path)
    orbench(*run)
    approve_all(home)
    site.pages["/card"] = card({"Muse Spark": "8.4", "GPT-4o": "6.7"})

    orbench(*run)

    by_value = {claim["value"]: claim["status"] for claim in list_claims(home)}
    assert (by_value["6.7"], by_value["8.4"]) == ("approved", "pending")
    assert by_value["8.0"] != "approved"


@needs_shared
def test_a_real_revision_that_adds_a_figure_opens_only_that_figure(home, web, tmp_path):
    name = "xai-grok-4-6-model-card.txt"
    set_tracked(home, ["strongreject"], tracked=True)
    site = web({"/card": (SHARED / "archive/earlier" / name).read_bytes()})
    file = sources_file(tmp_path, source("card", "document", site / "card", lab="xai"))
    orbench("run", "--sources", file, "--home", home.path)
    before = statuses(home)
    approve_all(home)
    site.pages["/card"] = (SHARED / "archive/texts" / name).read_bytes()

    orbench("run", "--sources", file, "--home", home.path)

    after = {claim["value"]: (claim["status"], claim["id"] in before) for claim in list_claims(home)}
    assert after == {"3.9": ("approved", True), "1.5": ("pending", False)}
