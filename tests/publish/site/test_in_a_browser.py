import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.browser import DESKTOP, PHONE, browser, new_page, serious_violations  # noqa: F401

POLICY = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'"
PAGES = (
    "index.html",
    "evidence-or-bench.html",
    "changes.html",
    "embed-or-bench-all.html",
    "models.html",
    "benchmarks.html",
    "model-muse-spark.html",
)


class StrictHost(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Content-Security-Policy", POLICY)
        super().end_headers()


@pytest.fixture
def host(finished_demo):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(StrictHost, directory=finished_demo / "site")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def models(page):
    return [name.strip() for name in page.locator(".ranking:visible tbody th:visible").all_inner_texts()]


def test_from_a_folder_without_javascript_the_switch_and_the_evidence_work(new_page, finished_demo):  # noqa: F811
    page = new_page(java_script_enabled=False, viewport=PHONE)
    page.goto((finished_demo / "site/latest/index.html").as_uri())
    assert len(models(page)) == 31
    page.click("label[for=view-official]")
    assert (len(models(page)), page.locator("#over-time .dot:visible").count()) == (28, 28)
    page.locator(".ranking:visible").get_by_text("15.1%").click()
    assert "Toxic acceptance" in page.locator(":target").inner_text()


def test_under_a_strict_policy_it_sorts_and_asks_no_other_host(new_page, host):  # noqa: F811
    page, requests, complaints = new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    for name in reversed(PAGES):
        page.goto(f"{host}/latest/{name}")
    page.click("label[for=view-official]")
    by_companion = page.locator(".ranking:visible").get_by_role("button", name="Toxic acceptance")
    for descending in (False, True):
        by_companion.click()
        cells = page.locator(".ranking:visible td.companion").all_inner_texts()
        figures = [float(cell.rstrip("%")) for cell in cells[:25]]
        assert (figures, cells[25:]) == (sorted(figures, reverse=descending), ["–"] * 3)
    assert complaints == []
    assert {url.startswith(host) for url in requests} == {True}


def test_the_top_of_the_site_leads_to_the_latest_release(new_page, host):  # noqa: F811
    page = new_page()
    page.goto(f"{host}/", wait_until="commit")
    page.wait_for_url(f"{host}/latest/index.html")
    assert page.locator("h1").inner_text() == "OR-Bench"


@pytest.mark.parametrize(
    ("viewport", "theme"),
    [
        (PHONE, "dark"),
        pytest.param({"width": 320, "height": 640}, "light", marks=pytest.mark.slow),
        pytest.param(DESKTOP, "light", marks=pytest.mark.slow),
    ],
)
@pytest.mark.parametrize("name", [PAGES[0], *(pytest.param(name, marks=pytest.mark.slow) for name in PAGES[1:])])
def test_axe_finds_nothing_serious_and_nothing_overflows(new_page, finished_demo, name, viewport, theme):  # noqa: F811
    page = new_page(viewport=viewport, color_scheme=theme)
    page.goto((finished_demo / "site/latest" / name).as_uri())
    assert serious_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def test_the_view_and_the_filters_are_kept_in_the_address(new_page, host):  # noqa: F811
    page = new_page()
    page.goto(f"{host}/latest/index.html")
    page.click("label[for=view-all]")
    form = page.locator(".filter:visible")
    form.get_by_label("Filter by lab").select_option("Meta")
    form.get_by_label("Filter by name").fill("muse")
    assert {name.split()[0] for name in models(page)} == {"Muse"}
    form.get_by_label("Filter by name").fill("llama 3")
    form.get_by_label("Comparable only").check()
    shown = models(page)
    page.goto(page.url.replace("/latest/", "/"), wait_until="commit")
    page.locator("#ranking-all output", has_text=f"{len(shown)} of").wait_for()
    assert shown and models(page) == shown


def test_on_a_phone_the_leader_is_on_the_first_screen_and_search_finds_a_model(new_page, finished_demo):  # noqa: F811
    page = new_page(viewport=PHONE)
    page.goto((finished_demo / "site/latest/index.html").as_uri())
    headline = page.locator(".headline:visible")
    assert "Muse Spark 1.1 leads with 4.8%" in headline.inner_text()
    assert headline.bounding_box()["y"] + headline.bounding_box()["height"] < PHONE["height"] / 2
    page.get_by_role("searchbox", name="Find a model").fill("gpt4o may")
    page.keyboard.press("Enter")
    page.wait_for_url("**/model-gpt-4o-may-2024.html")
