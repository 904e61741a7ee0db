"""Reviewing a whole exhibit, and a whole document, through the pages and without any script."""

import io

import pytest
from PIL import Image

from orbench_etl.domain.arrivals import PagePicture
from orbench_etl.pipeline.catalog.benchmarks import set_tracked
from orbench_etl.pipeline.catalog.models import load_registry
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.review.queries import list_claims
from tests.support.cards import only_claim, seen, take_in
from tests.support.desk import DeskClient

CARD = """# Muse Spark System Card

## Results

| Benchmark | Muse Spark | GPT-5.4 | Zephyrine Q |
|---|---|---|---|
| GPQA Diamond | 89.5 | 92.8 | 71.0 |
| IFEval | 91.0 | ~93.5 | 80.2 |
| Quillbench | 40.5 | 41.5 | 30.5 |
| Average | 73.7 | 75.9 | 60.6 |

## More

| Model | IFEval (%) |
|---|---|
| Claude Opus 4.6 | 88.8 |
| Zephyrine Q | 80.2 |
| Gemini 3.1 Pro | 87.7 |
"""


@pytest.fixture
def ada(home):
    set_tracked(home, ["gpqa-diamond", "ifeval"], tracked=True)
    take_in(home, CARD.encode(), title="The card", about=("Muse Spark",))
    return DeskClient(home, "Ada")


@pytest.fixture
def table(ada):
    return ada.open("/review").follow("Start reviewing")


def approved(home):
    return sorted(claim["value"] for claim in list_claims(home, status="approved"))


def test_one_step_approves_every_benchmarks_clean_cells_and_one_undoes_it(home, table):
    assert table.text(".tally") == "3 ready 1 warned 2 with an unknown name 3 not tracked"
    assert table.texts(".grid .skipped") == ["73.7", "75.9", "60.6"]
    assert "Approximate" in table.text("main > .entries")

    following = table.submit("/approve")
    assert (approved(home), following.text(".confirmation p")) == (["89.5", "91.0", "92.8"], "Approved 3 claims.")
    assert "Claude Opus 4.6" in following.text(".grid")

    assert following.submit("/undo").path == table.path
    assert approved(home) == []


def test_an_exhibit_that_changed_is_not_approved_at_all(home, table):
    decisions.reject(home, seen(only_claim(home, value="92.8")), "Grace")

    assert table.submit("/approve").status == 409
    assert approved(home) == []


@pytest.mark.parametrize("model_id", ["muse-spark-1-1", None])
def test_a_name_is_settled_once_for_the_document_and_for_benchmarks_tracked_later(home, table, model_id):
    settled = table.submit("/model", model_id=model_id).submit("/track", label="Quillbench")

    assert settled.text(".tally") == "8 ready 1 warned"
    assert [each["model_id"] for each in list_claims(home) if each["model_label"] == "Zephyrine Q"] == [model_id] * 3
    assert load_registry(home).match("Zephyrine Q").model_id is None
    assert settled.follow("History").texts(".step b") == ["Tracked the benchmark", "Settled a name in"]


def test_a_column_is_mapped_once_and_a_revision_keeps_that(home, table):
    mapped = table.follow("GPT-5.4").submit("/map", model_id="gpt-5-5", setting="high")
    mapped.submit("/approve")
    take_in(home, CARD.replace("92.8", "92.9").encode())

    pending = [each for each in list_claims(home, status="pending") if each["model_label"] == "GPT-5.4"]
    assert {(each["value"], each["model_id"], each["setting"]) for each in pending} == {
        ("92.9", "gpt-5-5", "high"),
        ("93.5", "gpt-5-5", "high"),
    }


def test_a_mapped_column_holds_for_a_benchmark_that_is_tracked_later_and_is_undone_whole(home, table):
    mapped = table.follow("GPT-5.4").submit("/map", model_id="gpt-5-5", setting="high")
    mapped.follow("Zephyrine Q").submit("/no-score").submit("/track", label="Quillbench")
    assert only_claim(home, value="41.5", model_id="gpt-5-5", setting="high")["status"] == "pending"
    assert only_claim(home, value="30.5")["status"] == "rejected"

    mapped.submit("/undo")

    assert only_claim(home, value="41.5", model_id="gpt-5-4")["setting"] is None


def test_a_mapped_column_holds_for_a_row_that_is_then_given_its_benchmark(home, table):
    mapped = table.follow("GPT-5.4").submit("/map", model_id="gpt-5-5")
    mapped.follow("Quillbench").submit("/benchmark", benchmark="ifeval")

    assert only_claim(home, value="41.5")["model_id"] == "gpt-5-5"


def test_a_columns_condition_leaves_the_condition_of_each_row(home, ada):
    take_in(home, CARD.replace("| IFEval |", "| IFEval (with tools) |").encode())
    read = only_claim(home, value="93.5", status="pending")["setting"]

    ada.open("/review").follow("Start reviewing").follow("GPT-5.4").submit("/map", setting="high")

    settings = [only_claim(home, value=value, status="pending")["setting"] for value in ("92.8", "93.5")]
    assert "tools" in read and settings == ["high", f"{read}; high"]


def test_a_row_is_no_score_or_another_benchmarks_until_that_is_undone(home, table):
    table.follow("IFEval").submit("/no-score")
    assert len(list(list_claims(home, status="rejected"))) == 3

    moved = table.follow("GPQA Diamond").submit("/benchmark", benchmark="ifeval")
    moved.submit("/approve")
    assert {(score.benchmark, score.value) for score in read_ledger(home).scores} == {
        ("ifeval", "89.5"),
        ("ifeval", "92.8"),
    }

    table.follow("History").submit("/undo")
    assert moved.submit("/undo").text(".tally") == "2 ready 1 with an unknown name 3 rejected 3 not tracked"


def test_numbers_that_an_approved_document_gives_too_are_marked(home, ada, table):
    table.submit("/approve")
    take_in(home, CARD.replace("92.8", "90.0").encode(), url="https://other.example/", title="Other")

    other = ada.open("/review", document=only_claim(home, value="90.0")["document_id"]).follow("Start reviewing")

    assert other.texts(".grid .state:has(.confirmed) a") == ["89.5", "91.0"]


def test_a_second_reviewer_is_led_to_another_document(home, ada, table):
    take_in(home, CARD.replace("92.8", "90.0").encode(), url="https://other.example/", title="Other")

    assert DeskClient(home, "Grace").open("/review").follow("Start reviewing").text(".heading p a") == "Other"


def test_a_tracked_benchmarks_number_without_a_claim_is_said_to_be_left_out_and_can_be_given_one(home, ada):
    def without_one(findings):
        return [each for each in findings if each.value != "92.7"]

    document = take_in(home, CARD.replace("92.8", "92.7").encode(), without_one, url="https://other.example/")
    table = ada.open("/review", document=document).follow("Start reviewing")
    assert "1 left out 3 not tracked" in table.text(".tally")
    assert "GPT-5.4, GPQA Diamond: 92.7" in table.text("main > .entries")

    table.follow("GPQA Diamond").submit("/benchmark")

    assert only_claim(home, value="92.7", benchmark="gpqa-diamond")["status"] == "pending"


def test_a_documents_page_says_what_it_reports(table):
    assert table.follow("The card").texts(".reports :is(th, td)") == [
        *("Benchmark", "Muse Spark", "GPQA Diamond", "89.5", "IFEval", "91.0", "Quillbench", "40.5"),
    ]


def test_a_document_that_names_no_model_of_its_own_reports_its_labs_and_each_benchmark_once(home, ada):
    data = CARD.replace("Muse Spark System Card", "Results").replace("IFEval (%)", "IF-Eval (%)")
    document = take_in(
        home, data.replace("Claude Opus 4.6", "GPT 5.4").encode(), url="https://b.example/", lab_id="openai"
    )

    rows = ada.open(f"/review/documents/{document}").texts(".reports tr")

    assert rows == ["BenchmarkGPT-5.4", "GPQA Diamond 92.8", "IFEval 93.588.8", "Quillbench 41.5"]


def test_a_label_says_how_it_was_read_where_that_is_not_what_it_prints(home, table):
    assert table.texts(".grid th small") == ["no model"]

    mapped = table.follow("GPT-5.4").submit("/map", model_id="gpt-5-5", setting="high")

    assert mapped.texts(".grid th small") == ["GPT-5.5 · high", "no model"]


def test_a_name_that_is_only_ambiguous_is_not_offered_as_a_new_model(home, ada):
    document = take_in(home, CARD.replace("Zephyrine Q", "DeepSeek V3").encode(), url="https://other.example/")

    table = ada.open("/review", document=document).follow("Start reviewing")

    assert "ambiguous" in table.text(".names") and "It is a new model" not in table.text(".names")


def test_bulk_approval_leaves_what_is_in_doubt_unless_it_is_ticked_and_refuses_a_changed_list(home, ada):
    stale = ada.open("/review", benchmark="ifeval").follow("Approve in bulk")
    stale.submit("/bulk")
    assert approved(home) == ["87.7", "88.8", "91.0"]

    refused = stale.submit("/bulk", accept="approximate")
    assert refused.status == 409
    refused.submit("/bulk", accept="approximate", unmatched="yes")

    assert approved(home) == ["80.2", "87.7", "88.8", "91.0", "93.5"]


def test_under_a_shifted_header_the_number_stands_under_its_own_model(home, ada):
    rows = "| Muse Spark | GPT-5.4 | Gemini 3.1 Pro | |\n|---|---|---|---|\n"
    rows += "| GPQA Diamond | 11.1 | 22.2 | 33.3 |\n| IFEval | 44.4 | 55.5 | 66.6 |\n"
    take_in(home, f"A card\n{rows}".encode(), url="https://other.example/")

    header, body = ada.claim(only_claim(home, value="22.2", model_label="GPT-5.4")).soup.select(".excerpt tr")[:2]

    marked = [[bool(cell.get("class")) for cell in row.select("th, td")] for row in (header, body)]
    assert marked == [[False, False, True, False], [True, False, True, False]]
    assert header.select_one(".column_header").text == "GPT-5.4"
    printed = ada.claim(only_claim(home, value="22.2")).follow("whole exhibit").texts(".source tr:first-child > *")
    assert printed[:4] == ["", "Muse Spark", "GPT-5.4", "Gemini 3.1 Pro"]


def test_an_unread_picture_puts_its_post_on_the_list_until_it_is_checked(home):
    picture = io.BytesIO()
    Image.new("RGB", (400, 300), "grey").save(picture, "PNG")
    chart = PagePicture("https://lab.example/chart.png", "Results", home.snapshots.put(picture.getvalue()))
    take_in(
        home,
        b"<html><body><h1>Nova</h1><p>It is our best model.</p></body></html>",
        title="The post",
        pictures=(chart,),
    )
    ada = DeskClient(home, "Ada")
    post = ada.open("/review/documents").follow("The post")
    assert ada.client.get(post.soup.select_one("svg image")["href"]).content.startswith(b"\x89PNG")

    checked = post.submit("/claims", label="Muse Spark", value="4.8").submit("/checked")

    assert [(score.place.picture, score.place.locator) for score in read_ledger(home).scores] == [
        (chart.sha256, "Picture 1")
    ]
    assert checked.text(".empty h2") == "This list is empty"
