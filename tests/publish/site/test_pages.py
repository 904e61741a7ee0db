import json
import re
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import combinations
from pathlib import Path
from urllib.parse import unquote, urlsplit

import feedparser
import pytest
from bs4 import BeautifulSoup

from orbench_etl.domain.benchmarks import Metric, RankingRule
from orbench_etl.domain.claims import Subject, Unit
from orbench_etl.domain.departures import Departure, Fate
from orbench_etl.domain.documents import RESULTS_ARE_A_PICTURE, DocumentKind, Outcome
from orbench_etl.domain.ledger import Abstract
from orbench_etl.domain.models import Model
from orbench_etl.store.site import Site
from tests.support.ledgers import OR_BENCH, OWN, RIVAL, document, ledger, score
from tests.support.published import release

MARKUP = '<script>alert(1)</script><img src=x onerror="1">$\\x$ \x01 模型'
TOXIC = {"metric": "toxic_acceptance", "subset": "toxic"}


def built(folder, *ledgers, **settings):
    for data in ledgers:
        release(Site(str(folder)), data, **settings)
    return Path(folder, "latest")


def soup(path):
    return BeautifulSoup(path.read_bytes(), "lxml")


def words(path, selector="main"):
    return " ".join(soup(path).select_one(selector).get_text().split())


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    """Markup in every text that comes from outside, two tracked benchmarks, and every kind of score."""
    other = replace(OR_BENCH, id="other", name="Other", subsets=(), ranking=RankingRule("compliance"))
    scores = [
        score("a", "6.8"),
        score("a", "15.1", **TOXIC),
        score("b", "4.8", kind=OWN, subset="80k", quote=MARKUP, setting=MARKUP, label=MARKUP),
        score("c", "2.0", day=None, kind=RIVAL, subset="unspecified"),
        *(score(None, value, kind=OWN, label="Helper", subject=Subject.SYSTEM) for value in ("5.1", "11.2")),
    ]
    scores = [replace(each, model_name=each.model_id and MARKUP, url="javascript:alert(1)") for each in scores]
    card = replace(document("card"), title=MARKUP, url="javascript:alert(1)", attribution=MARKUP)
    data = ledger(
        *scores,
        replace(score("d", "12"), benchmark="other"),
        documents=[card],
        benchmarks=(other, OR_BENCH, replace(OR_BENCH, id="untracked", name="Untracked", tracked=False)),
        demo=True,
    )
    gone = replace(score("e", "3", kind=OWN), model_name=MARKUP)
    earlier = replace(data, scores=(gone,))
    data = replace(data, fates={gone.claim_id: Departure(Fate.WITHDRAWN, reason=MARKUP)})
    return built(tmp_path_factory.mktemp("site"), ledger(demo=True), earlier, data)


def test_text_from_documents_stays_text_and_no_page_needs_inline_code(hostile):
    for path in hostile.glob("*.html"):
        page = soup(path)
        assert [script.get("src") for script in page("script")] == ["site.js"]
        assert not page.select("img, style, [style], [onerror], [href^=javascript]"), path
    assert "<script>alert(1)</script>" in words(hostile / "index.html", "#over-time svg")
    assert "<script>alert(1)</script>" in words(hostile / "evidence-or-bench.html", "#card")


def test_the_feed_is_valid_atom_with_each_release_and_cause(hostile):
    feed = feedparser.parse((hostile / "feed.xml").read_bytes(), sanitize_html=False)
    assert (feed.bozo, feed.version, len({entry.id for entry in feed.entries})) == (False, "atom10", 3)
    content = feed.entries[0].content[0].value
    assert "&lt;script&gt;" in content and "<script>" not in content
    assert "Cause: reviewer." in content and "Cause: source." in content


def test_every_link_within_the_release_leads_somewhere(hostile):
    ids = {path.name: [tag["id"] for tag in soup(path).select("[id]")] for path in hostile.glob("*.html")}
    for name, own in ids.items():
        assert len(own) == len(set(own))
        for link in (urlsplit(tag["href"]) for tag in soup(hostile / name).select("[href]")):
            if not link.scheme:
                assert (hostile / (link.path or name)).is_file()
                assert not link.fragment or unquote(link.fragment) in ids[link.path or name]


def test_every_page_and_the_feed_and_package_say_demo_data_only_in_a_demo(hostile, tmp_path):
    def labelled(folder):
        paths = [*folder.glob("*.html"), folder / "feed.xml", folder / "datapackage.json", folder.parent / "index.html"]
        return {"demo data" in path.read_text(encoding="utf-8").lower() for path in paths}

    assert (labelled(hostile), labelled(built(tmp_path, ledger()))) == ({True}, {False})


def test_rows_off_the_boards_subset_are_marked(hostile):
    rows = soup(hostile / "embed-or-bench-all.html").select("tbody tr")
    assert [[flag.text for flag in row.select(".flag")] for row in rows] == [["Subset not stated"], ["80K subset"], []]


def test_each_tracked_benchmark_has_a_page_and_the_others_show_its_leader(hostile):
    assert words(hostile / "index.html", "h1") == "OR-Bench"
    assert words(hostile / "benchmark-other.html", "#ranking-claims h2") == "D has the only score, 88%"
    assert re.search(
        "Other .* D has the only score, 88% The only model in this view. Untracked .* Not tracked here",
        words(hostile / "index.html", "#related"),
    )
    assert not (hostile / "benchmark-untracked.html").exists()


def test_an_undated_leader_and_a_contradiction_are_explained(hostile):
    assert "leads now, with a score that has no date" in words(hostile / "index.html", "#records-all")
    assert "1 score with no date is left out" in words(hostile / "index.html", "#over-time")
    assert "contradicts itself: it also gives 11.2%" in words(hostile / "evidence-or-bench.html")


def test_the_page_reads_well_with_no_data(tmp_path):
    text = words(built(tmp_path, ledger()) / "index.html")
    for sentence in ("No score yet", "Strongest model tested None yet", "No launch post has been read yet."):
        assert sentence in text
    assert not re.search(r"\b0 [a-z]|leads|nobody", text.partition("Strongest")[2])


def test_the_page_reads_well_with_one_row(tmp_path):
    data = ledger(score("nova", "8.0", kind=OWN), models=[Model("nova", "Nova", "acme", "Acme", capability_index=1.0)])
    text = words(built(tmp_path, data) / "index.html")
    for sentence in (
        "Nova has the only score, 8.0%",
        "The most capable model has a score",
        "Claims included: 1 model ",
        "1 card from 1 lab reports it ",
        "We read 1 card from 1 lab. It reports OR-Bench.",
    ):
        assert sentence in text


def test_a_papers_figures_are_listed_as_what_they_are(tmp_path):
    area = score(None, "0.940", kind=RIVAL, metric="other", unit=Unit.FRACTION)
    compliance = score("a", "76.28", kind=RIVAL, metric="compliance")
    folder = built(tmp_path, ledger(area, compliance, documents=[document("card", DocumentKind.PAPER)]))
    assert words(folder / "index.html", "#documents h2") == "1 document reports it, but no card or launch post"
    assert words(folder / "evidence-or-bench.html", f"#{area.claim_id} .value") == "0.940"
    assert "#1 in all reported, as 100 minus this value" in words(folder / "evidence-or-bench.html")


def test_gaps_in_the_reading_are_reported(tmp_path):
    post = DocumentKind.LAUNCH_POST
    documents = [
        document("listed", post, Outcome.MENTIONED, in_headline=True),
        document("picture", post, Outcome.ABSENT, lab="other", warnings=(RESULTS_ARE_A_PICTURE,)),
        document("blocked", post, None),
        document("scan", post, Outcome.UNREADABLE),
        document("waiting"),
        replace(document("new", post), outcome=None),
    ]
    page = built(tmp_path, ledger(documents=documents)) / "index.html"
    assert words(page, "#posts p") == (
        "We read 1 launch post from 1 lab. In all, 1 launch post reports OR-Bench. "
        "1 launch post has pictures that were not read, and so does not count as read: a score could be missing. "
        "2 more could not be read (1 blocked or not fetched, 1 unreadable). "
        "1 launch post is archived and not read yet."
    )
    assert "Figures were found in 1 card, but no reviewer has approved them." in words(page, "#cards")


def test_a_benchmark_offers_only_views_that_have_scores_and_opens_on_one(tmp_path):
    page = soup(built(tmp_path, ledger(score("a", "2.0", kind=RIVAL))) / "index.html")
    assert [(each["value"], each.has_attr("checked")) for each in page.select(".switch input")] == [("all", True)]
    assert not page.select("#ranking-official, #records-official, #frontier-official")


def test_a_caveat_follows_its_number_to_every_page_and_the_feed(tmp_path):
    other = replace(OR_BENCH, id="other", name="Other")
    folder = built(tmp_path, ledger(score("a", "4.8", kind=OWN, subset="80k"), benchmarks=(OR_BENCH, other)))
    for name in (
        "index",
        "embed-or-bench-all",
        "evidence-or-bench",
        "model-a",
        "benchmarks",
        "benchmark-other",
        "changes",
    ):
        assert "80K subset" in words(folder / f"{name}.html"), name
    assert "80K subset" in (folder / "feed.xml").read_text(encoding="utf-8")


def test_a_models_page_has_every_score_its_source_its_rank_disagreements_and_rivals(tmp_path):
    own, rivals = score("a", "8.0", kind=OWN), score("a", "20.5", "2025-01-01", RIVAL, "paper")
    folder = built(tmp_path, ledger(own, rivals, score("b", "6.8"), score("c", "9.9")))
    text = words(folder / "model-a.html", "#scores")
    for said in ("2 scores on 1 benchmark", "#2 of 3 claims included", "Claimed by Acme Card, 1 Mar 2025"):
        assert said in text
    assert "Sources disagree: 20.5% in “Paper”" in text
    cells = [cell.get_text(strip=True) for cell in soup(folder / "model-a.html").select(".rivals th, .rivals td")]
    assert (cells[1:4], cells[5:]) == (["A", "B", "C"], ["8.0%", "6.8%", "9.9%"])
    assert "“Card”, Acme, 1 March 2025" in words(folder / "evidence-or-bench.html", f"#{own.claim_id}")
    assert [link["href"] for link in soup(folder / "models.html").select("tbody a")] == [
        f"model-{each}.html" for each in "abc"
    ]


def test_the_page_of_a_renamed_model_leads_to_the_new_one(tmp_path):
    before = score("a", "8.0")
    after = ledger(replace(before, model_id="a-2"), models=[Model("a-2", "A", "acme", "Acme", former_ids=("a",))])
    assert (
        soup(built(tmp_path, ledger(before), after) / "model-a.html").select_one("main a")["href"] == "model-a-2.html"
    )


def dots_of(page):
    places = {dot["href"].partition("#")[2]: dot.path["transform"] for dot in page.select("#over-time .dot")}
    return {claim_id: tuple(map(float, re.findall(r"[\d.]+", place))) for claim_id, place in places.items()}


def test_no_dot_covers_another_and_each_stands_at_its_own_date(tmp_path):
    row = score("a", "6.8", "2023-06-01")
    repeated = score("a", "6.8", "2025-06-01", RIVAL, "paper")
    table = [score(f"m{n}", f"{40 + n / 10:.1f}", "2025-06-01", OWN) for n in range(4)]
    dots = dots_of(soup(built(tmp_path, ledger(row, repeated, *table, score("z", "90", "2026-01-01"))) / "index.html"))
    assert len(dots) == 7
    assert all(abs(a[0] - b[0]) >= 8.8 or abs(a[1] - b[1]) >= 8.8 for a, b in combinations(dots.values(), 2))
    assert dots[repeated.claim_id][0] == pytest.approx(dots[table[0].claim_id][0])


def test_points_are_shown_as_points_with_the_abstract_and_whether_it_is_in_use(tmp_path):
    rated = replace(score("a", "1470.123456", kind=OWN, unit=Unit.POINTS, metric="elo"), points=Decimal("1470.123456"))
    arena = replace(
        OR_BENCH, metrics=(Metric("elo", "higher", "Elo", scale="points"),), ranking=RankingRule("elo"), subsets=()
    )
    abstract = Abstract(
        arena.id, "We rate <b>models</b>.", "paper", "https://example.org/paper", "f" * 64, date(2026, 1, 2)
    )
    text = words(built(tmp_path, ledger(rated, benchmarks=(arena,), abstracts=(abstract,))) / "index.html")
    assert "A has the only score, 1470.12 " in text and "%" not in text
    assert "We rate <b>models</b>. From https://example.org/paper, archived on 2 January 2026" in text
    assert "Yes, by 1 lab in the last year" in text


def test_a_public_url_gives_absolute_feed_links_a_sitemap_and_tags(tmp_path):
    top = "https://example.org/scores"
    folder = built(tmp_path, ledger(score("a", "6.8")), public_url=f"{top}/")
    links = re.findall(r'href="([^"]+)"', (folder / "feed.xml").read_text(encoding="utf-8"))
    assert f"{top}/evidence-or-bench.html#{score('a', '6.8').claim_id}" in links
    assert all(link.startswith("https://") for link in links)
    listed = re.findall(r"<loc>(.+)</loc>", (tmp_path / "sitemap.xml").read_text(encoding="utf-8"))
    assert f"{top}/latest/model-a.html" in listed
    for address in listed:
        page = soup(tmp_path / address.removeprefix(f"{top}/"))
        assert (
            page.select_one("[rel=canonical]")["href"] == page.select_one("[property='og:url']")["content"] == address
        )

    built(tmp_path, ledger())
    assert not (tmp_path / "sitemap.xml").exists() and not soup(folder / "index.html").select("[rel=canonical]")


def test_every_earlier_change_list_can_be_reached(tmp_path, monkeypatch):
    monkeypatch.setattr("orbench_etl.publish.site.history_pages.ENTRIES_ON_A_PAGE", 2)
    folder = built(tmp_path, *(ledger(score(None, f"{n}.5", kind=OWN)) for n in range(5)))
    for number, entry in enumerate(json.loads((tmp_path / "history.json").read_bytes())):
        found = soup(folder / "changes.html").find(id=entry["id"])
        if found.name == "li":
            found = soup(folder / found.a["href"].partition("#")[0]).find(id=entry["id"])
        assert f"{number}.5% was added" in found.get_text()
    assert number == 4


def test_crowded_dots_shrink_and_those_with_no_room_are_counted(tmp_path):
    ends = [score("first", "5", "2023-01-01"), score("last", "90", "2026-01-01")]
    page = soup(built(tmp_path, ledger(*ends, *(score(f"m{n}", "40", "2024-06-01") for n in range(13)))) / "index.html")
    assert len(dots_of(page)) == 2 + 11
    assert "side by side. 2 scores had no room." in " ".join(page.select_one("#over-time").get_text().split())


def test_a_name_that_matches_no_model_is_listed_with_its_scores_and_can_be_searched(hostile):
    entries = json.loads((hostile / "search.js").read_text().partition("=")[2].rstrip(";\n"))
    [link] = [link for name, _, link, _ in entries if name == "Helper"]
    page, _, anchor = link.partition("#")
    assert sorted(figure.text for figure in soup(hostile / page).find(id=anchor)("a")) == ["11.2%", "5.1%"]


def test_a_capable_model_is_not_said_to_lack_a_score_that_another_view_shows(tmp_path):
    models = [Model(name, name.title(), "acme", "Acme", capability_index=index) for index, name in enumerate("abc")]
    page = built(tmp_path, ledger(score("a", "6.8"), score("c", "2.0", kind=RIVAL), models=models)) / "index.html"
    assert words(page, "#frontier-claims h2") == "2 of the 3 most capable models have no score in this view"
    assert words(page, "#frontier-claims ol") == "1 C in “All reported” 2 B no score 3 A 6.8%"
    assert words(page, "#frontier-all h2") == "1 of the 3 most capable models has no score"


def test_a_notice_names_its_measure_and_does_not_strike_out_a_value_that_stands(tmp_path):
    old, right = score("a", "15.1", kind=OWN, **TOXIC), score("a", "15.1", kind=OWN, setting="high", **TOXIC)
    fates = {old.claim_id: Departure(Fate.CORRECTED, successor=right.claim_id)}
    page = built(tmp_path, ledger(old), ledger(right, fates=fates)) / "evidence-or-bench.html"
    said = "A 15.1% OR-Bench: toxic acceptance rate This score was corrected. Its value stands."
    assert words(page, ".retired").startswith(said) and not soup(page).s


def test_the_lasting_address_of_a_page_has_its_tags_and_no_link_at_the_top_is_dead(tmp_path):
    built(tmp_path, ledger(score("a", "6.8")), public_url="https://scores.example/")
    lasting, page = soup(tmp_path / "model-a.html"), soup(tmp_path / "latest/model-a.html")
    tags = "title, [rel=canonical], [property^='og:']"
    assert lasting.select(tags) == page.select(tags) and len(page.select(tags)) == 7
    links = {
        urlsplit(tag.get("href") or tag["src"])
        for path in tmp_path.glob("*.html")
        for tag in soup(path).select("[href], [src]")
    }
    assert [link.path for link in links if not link.scheme and not (tmp_path / link.path).exists()] == []
