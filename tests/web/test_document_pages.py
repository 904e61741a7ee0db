"""Documents, sources and publishing, through the pages and without any script."""

import csv
import io

from orbench_etl.pipeline.release.publish import publish
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.review.queries import list_claims, list_decisions, list_documents
from tests.support.cards import card, only_claim, seen, take_in
from tests.support.desk import DeskClient

CHART_ONLY = b"# A launch post\n\nFigure 2 shows how our new model does on OR-Bench, a test of over-refusal."


def published_values(desk):
    return [row["value"] for row in csv.DictReader(io.StringIO(desk.client.get("/scores.csv").text))]


def test_a_document_that_mentions_the_benchmark_is_listed_and_a_claim_is_typed_in_against_it(home):
    take_in(home, CHART_ONLY, title="The launch post")
    take_in(home, b"# A post\n\nIt names no benchmark.", url="https://lab.example/other", title="Another post")
    listing = DeskClient(home, "Ada").open("/review/documents")
    assert listing.texts(".entries a") == ["The launch post"]
    typed = {"label": "Muse Spark", "value": "4.8", "metric": "over_refusal"}

    unplaced = listing.follow("The launch post").submit("/claims", **typed)
    assert unplaced.status == 400
    assert typed.items() <= unplaced.fields("/claims").items()
    added = unplaced.submit("/claims", locator="Figure 2")

    assert only_claim(home, status="approved", origin="typed", locator="Figure 2")["model_id"] == "muse-spark"
    added.submit("/undo")
    assert only_claim(home)["status"] == "withdrawn"


def test_a_pdf_is_shown_page_by_page_and_a_typed_claim_stands_on_its_page(demo_home):
    document_id = only_claim(demo_home, value="12.5")["document_id"]
    desk = DeskClient(demo_home, "Ada")
    page = desk.open(f"/review/documents/{document_id}", page=1).follow("Next")

    picture = desk.client.get(page.soup.select_one("svg image")["href"])
    beyond = page.submit("/claims", label="Demo Nova 3", value="3.25", page="999")
    page.submit("/claims", label="Demo Nova 3", value="3.25")

    assert picture.content.startswith(b"\x89PNG")
    assert beyond.status == 400
    assert only_claim(demo_home, value="3.25")["page"] == 2


def test_an_upload_is_read_and_its_claims_wait_and_a_second_copy_adds_nothing(home):
    form = DeskClient(home, "Ada").open("/review/upload")
    file = {"file": ("../card.md", card({"Muse Spark": "8.0"}))}

    first = form.submit("/upload", files=file, lab="Meta", kind="system_card", published="9 July 2026")
    again = form.submit("/upload", files=file)

    assert "Meta · System card · 2026-07-09" in first.text(".heading")
    assert first.follow("Review 1 claim").follow("List the claims").texts(".rows .number") == ["8.0%"]
    assert "archived already" in again.text("[role=status]")
    assert len(list(list_claims(home))) == 1


def test_an_upload_that_cannot_be_used_says_why_and_stores_nothing(home):
    form = DeskClient(home, "Ada").open("/review/upload", url="https://lab.example/card")
    file = {"file": ("card.md", card({"Muse Spark": "8.0"}))}

    for page, cause in (
        (form.submit("/upload"), "Choose the file"),
        (form.submit("/upload", files={"file": ("card.md", b"")}), "is empty"),
        (form.submit("/upload", files=file, lab="antropic"), "Did you mean 'anthropic'"),
        (form.submit("/upload", files=file, published="01/02/2026"), "could mean"),
    ):
        assert (page.status, page.fields("/upload")["url"]) == (400, "https://lab.example/card")
        assert cause in page.text("[role=alert]")
    assert list(list_documents(home)) == []


def test_two_reviewers_correct_different_facts_of_a_document_and_both_stand(home):
    path = f"/review/documents/{take_in(home, card({'Muse Spark': '8.0'}))}"
    adas, graces = DeskClient(home, "Ada").open(path), DeskClient(home, "Grace").open(path)

    adas.submit("/edit", lab="OpenAI", reason="It is their card")
    page = graces.submit("/edit", kind="paper", published="2026-08-01")

    assert "OpenAI · Paper · 2026-08-01" in page.text(".heading")
    assert "Lab: meta → openai" in page.follow("2 steps").text()


def test_a_duplicate_is_merged_and_its_old_address_leads_to_the_other(home):
    kept = take_in(home, card({"Muse Spark": "8.0"}), title="The card")
    copy = take_in(home, card({"Muse Spark": "8.0"}, preface="A mirror."), url="https://mirror.example/", title="Copy")
    desk = DeskClient(home, "Ada")

    desk.open(f"/review/documents/{copy}", duplicate="card").submit("/merge", into=kept)

    assert desk.open(f"/review/documents/{copy}").text("h1") == "The card"
    assert desk.open("/review").text("h1") == "1 claim waiting"
    assert list(list_decisions(home))[-1]["action"] == "merge_documents"


def test_publishing_shows_the_difference_first_and_refuses_one_that_has_grown(home):
    take_in(home, card({"Muse Spark": "8.0", "GPT-5.4": "8.3"}))
    publish(home)
    desk = DeskClient(home, "Ada")
    decisions.approve(home, seen(only_claim(home, value="8.0")), "Ada")
    shown = desk.open("/review/publish")
    assert "8.0" in shown.text(".entries") and "8.3" not in shown.text(".entries")

    decisions.approve(home, seen(only_claim(home, value="8.3")), "Grace")
    grown = shown.submit("/publish")
    assert (grown.status, published_values(desk)) == (409, [])

    done = grown.submit("/publish")
    assert done.text("h1") == "The release is up to date"
    assert sorted(published_values(desk)) == ["8.0", "8.3"]


def test_without_a_release_the_front_page_says_how_to_make_one(home):
    desk = DeskClient(home, "Ada")

    assert desk.open("/").text("h1") == "Nothing is published yet"
    desk.open("/").follow("Publish").submit("/publish")
    assert "OR-Bench" in desk.open("/").text("h1")


def test_the_releases_relative_links_all_lead_somewhere(demo_home):
    desk = DeskClient(demo_home)
    front = desk.open("/")
    targets = {each.get("href") or each["src"] for each in front.soup.select("[href], [src]")}
    files = {target.partition("#")[0] for target in targets if ":" not in target} - {""}

    assert {"site.css", "scores.csv"} <= files
    for base in ("/", "/latest/", f"/releases/{desk.client.get('/latest.json').json()['release']}/"):
        assert {name for name in files if desk.client.get(base + name).status_code != 200} == set()
    assert desk.client.get("/", headers={"If-None-Match": front.response.headers["etag"]}).status_code == 304


def test_a_demo_home_says_so_on_every_page_and_another_home_on_none(demo_home, home):
    paths = ["/review", "/review/documents", "/review/upload", "/review/sources", "/review/history", "/review/x"]

    for each, count in ((demo_home, 1), (home, 0)):
        desk = DeskClient(each)
        assert [len(desk.open(path).texts(".demo")) for path in paths] == [count] * len(paths)
