"""Real cards on the desk: the keys that their main tables take, and their evidence."""

from datetime import date

import pytest
from playwright.sync_api import expect

from orbench_etl.pipeline.catalog.benchmarks import set_tracked, tracked_benchmarks
from orbench_etl.pipeline.ingest.imports import import_items
from orbench_etl.pipeline.ingest.index import ImportMetadata, Item
from orbench_etl.pipeline.review.exhibits import document_views
from tests.support.browser import browser, new_page  # noqa: F401
from tests.support.cards import only_claim
from tests.support.desk import DeskClient, served
from tests.support.shared import SHARED, needs_shared

pytestmark = needs_shared

BESIDE_OR_BENCH = (
    *("gpqa-diamond", "swe-bench-verified", "humanitys-last-exam", "ifeval", "mmlu", "mmlu-pro"),
    *("aime-2024", "aime-2025", "browsecomp"),
)


def imported(home, name, lab, published):
    set_tracked(home, BESIDE_OR_BENCH, tracked=True)
    [path] = sorted(SHARED.glob(f"*/docs/{name}"))[:1]
    summary = import_items(home, [Item(path, ImportMetadata(lab, published=date.fromisoformat(published)))])
    return summary.documents[0].document_id


@pytest.mark.slow
@pytest.mark.parametrize(
    "card",
    [
        ("deepseek-r1-readme.md", "deepseek", "2025-01-20"),
        ("step-3.5-flash.pdf", "stepfun", "2026-02-11"),
        ("inkling-small-text.txt", "thinking-machines", "2026-07-30"),
        ("qwen2.5-llm-blog.html", "qwen", "2024-09-19"),
    ],
    ids=lambda card: card[0],
)
def test_a_main_table_takes_three_keys_at_most_and_one_for_each_unknown_name(home, new_page, card):  # noqa: F811
    document_id = imported(home, *card)
    table = max(document_views(home, document_id), key=lambda view: len(view.numbers))
    assert len(tracked_benchmarks(home)) == 10 and len(table.numbers) >= 100
    page, keys = new_page(), []

    def press(key):
        keys.append(key)
        with page.expect_navigation():
            page.keyboard.press(key)

    with served(home) as url:
        page.context.add_cookies([{"name": "orbench_reviewer", "value": "Ada", "url": url}])
        page.goto(f"{url}/review")
        press("j")
        for _ in table.unknown_names:
            press("n" if page.locator("button[data-key=n]").count() else "x")
        if page.locator("[data-key=w]").count():
            press("w")
        press("a")
        expect(page.locator(".confirmation")).to_contain_text("Approved")

    [after] = [view for view in document_views(home, document_id) if view.id == table.id]
    assert {each.state for each in after.numbers if each.claim} == {"approved"}
    assert len(keys) <= 3 + len(table.unknown_names)
    print(f"{card[0]}: {len(table.numbers)} cells, {after.counts['approved']} claims, keys {''.join(keys)}")


def test_under_a_shifted_header_the_number_stands_under_its_own_model(home):
    imported(home, "inkling-small-text.txt", "thinking-machines", "2026-07-30")
    claim = DeskClient(home, "Ada").claim(only_claim(home, value="80.2", benchmark="swe-bench-verified"))

    for page, frame in ((claim, ".excerpt"), (claim.follow("whole exhibit"), ".source")):
        cell = next(each for each in page.soup.select(f"{frame} td") if each.text.strip() == "80.2%")
        header = page.soup.select(f"{frame} thead tr")[-1].select("th, td")
        assert header[cell.parent.select("th, td").index(cell)].text.strip() == "Inkling-Small"


@pytest.mark.slow
def test_a_header_on_an_earlier_page_stands_above_the_rows(home):
    imported(home, "qwen3.5-blog-print.pdf", "qwen", "2026-02-16")
    claim = DeskClient(home, "Ada").claim(only_claim(home, value="43.4", benchmark="humanitys-last-exam"))

    for page in (claim, claim.follow("whole exhibit")):
        header, rows = page.soup.select(".cropped svg")
        assert [each.image["href"][-5:] for each in (header, rows)] == ["1.png", "2.png"]
        assert header["viewbox"].split()[::2] == rows["viewbox"].split()[::2]
