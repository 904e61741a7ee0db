import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

import feedparser
import pytest
from bs4 import BeautifulSoup

from orbench_etl.domain.benchmarks import RankingRule
from orbench_etl.domain.claims import Subject, Unit
from orbench_etl.domain.documents import RESULTS_ARE_A_PICTURE, DocumentKind, Outcome
from orbench_etl.domain.models import Model
from orbench_etl.store.site import Site
from tests.support.ledgers import OR_BENCH, OWN, RIVAL, document, ledger, score
from tests.support.published import release

MARKUP = '<script>alert(1)</script><img src=x onerror="1">$\\x$ \x01 模型'
TOXIC = {"metric": "toxic_acceptance", "subset": "toxic"}


def built(folder, *ledgers):
    for data in ledgers:
        release(Site(str(folder)), data)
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
    return built(tmp_path_factory.mktemp("site"), ledger(demo=True), data)


def test_text_from_documents_stays_text_and_no_page_needs_inline_code(hostile):
    for path in hostile.glob("*.html"):
        page = soup(path)
        assert [script.get("src") for script in page("script")] == ["site.js"]
        assert not page.select("img, style, [style], [onerror], [href^=javascript]"), path
    assert "<script>alert(1)</script>" in words(hostile / "index.html", "#over-time svg")
    assert "<script>alert(1)</script>" in words(hostile / "evidence-or-bench.html", "#card")


def test_the_feed_is_valid_atom_with_each_release_and_cause(hostile):
    feed = feedparser.parse((hostile / "feed.xml").read_bytes(), sanitize_html=False)
    assert (feed.bozo, feed.version, len({entry.id for entry in feed.entries})) == (False, "atom10", 2)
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
        "Other .* D leads with 88% Untracked .* Not tracked here", words(hostile / "index.html", "#related")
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
        "Official: nobody yet",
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
    ]
    page = built(tmp_path, ledger(documents=documents)) / "index.html"
    assert words(page, "#posts p") == (
        "We read 2 launch posts from 2 labs. Of these, 1 reports OR-Bench. "
        "1 launch post shows its results only as a picture, so a score could be missing. "
        "2 more could not be read (1 blocked or not fetched, 1 unreadable)."
    )
    assert "Figures were found in 1 card, but no reviewer has approved them." in words(page, "#cards")
