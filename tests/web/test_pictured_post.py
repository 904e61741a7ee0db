"""A post whose only results are a PNG: from its feed, through the real graph and OCR, to an approval in a browser."""

import hashlib
import io
from importlib.util import find_spec
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from orbench_etl.pipeline.extraction.pictures import unread_pictures
from orbench_etl.pipeline.release.publish import latest_table, publish
from orbench_etl.pipeline.release.verify import verify_release
from orbench_etl.pipeline.review.queries import list_claims, list_documents
from tests.support.browser import browser, new_page  # noqa: F401
from tests.support.cards import only_claim
from tests.support.charts import by_matplotlib, one_panel
from tests.support.command import orbench
from tests.support.desk import served
from tests.support.sites import Answer, Web, feed, post, source, sources_file

VALUES = (("14.8", "38.3"), ("41.0", "27.5"), ("62.4", "55.1"))
PLOT = one_panel(
    VALUES,
    categories=("OR-Bench", "Demo Benign Chat", "Demo Benign Coding"),
    title="False refusal rate (%)",
    series=("Muse Spark 1.1", "GPT-5.5"),
)


def crawl(home, tmp_path, picture):
    body = '<h2>Results</h2><img src="results.png" alt="Benchmark results"><img src="cut-off.png" alt="More results">'
    png = {"Content-Type": "image/png"}
    pages = {
        "/feed.xml": feed("/news/introducing-muse-spark-1-1"),
        "/news/introducing-muse-spark-1-1": post("Introducing Muse Spark 1.1", body=body),
        "/news/results.png": Answer(picture, headers=png),
        "/news/cut-off.png": Answer(picture[: len(picture) // 2], headers=png),
    }
    (home.path / "settings.yaml").write_text("ocr: true\n")
    with Web() as web:
        sources = sources_file(tmp_path, source("blog", "feed", web(pages) / "/feed.xml"))
        orbench("run", "--sources", sources, "--home", home.path)


def has_colour(mark, colour):
    with Image.open(io.BytesIO(mark.screenshot())) as shown:
        colours = shown.convert("RGB").getcolors(shown.width * shown.height)
    return any(max(abs(a - b) for a, b in zip(each, colour, strict=True)) < 50 for _, each in colours)


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("rapidocr"), reason="the ocr extra is not installed")
def test_a_score_that_is_only_in_a_post_s_picture_is_approved_beside_it(home, tmp_path, new_page):  # noqa: F811
    picture = by_matplotlib(PLOT, "png")
    crawl(home, tmp_path, picture)

    assert len(list(list_documents(home))) == 1
    assert {(each["model_id"], each["value"], each["status"]) for each in list_claims(home)} == {
        ("muse-spark-1-1", "14.8", "pending"),
        ("gpt-5-5", "38.3", "pending"),
    }
    with home.read() as session:
        [[broken]] = unread_pictures(session).values()
    assert broken.url.endswith("cut-off.png") and "damaged or truncated" in broken.cause

    claim, page = only_claim(home, value="14.8"), new_page()
    assert "ocr" in claim["warnings"]
    with served(home) as url:
        page.goto(f"{url}/review")
        with page.expect_navigation():
            page.locator("#reviewer").fill("Ada")
            page.keyboard.press("Enter")
        page.goto(f"{url}/review/claims/{claim['id']}", wait_until="networkidle")
        blue, black = (31, 119, 180), (0, 0, 0)
        for role, colour in (("value", black), ("bar", blue), ("column_header", blue), ("row_label", black)):
            mark = page.locator(f".cropped rect.{role}")
            expect(mark).to_be_in_viewport()
            assert has_colour(mark, colour), f"the mark of the {role} lies beside it"
        with page.expect_navigation():
            page.keyboard.press("a")
        expect(page.locator(".confirmation")).to_contain_text("Approved Muse Spark 1.1")

    publish(home)
    assert [str(row["value_pct"]) for row in latest_table(home, "or-bench", "claims")] == ["14.8"]
    assert [verdict.result for verdict in verify_release(home).verdicts] == ["ocr"]
    published = (path.read_bytes() for path in Path(home.site_url).rglob("*") if path.is_file())
    assert hashlib.sha256(picture).digest() not in {hashlib.sha256(data).digest() for data in published}
