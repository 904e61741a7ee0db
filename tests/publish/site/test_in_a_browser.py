import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.browser import DESKTOP, PHONE, browser, new_page, serious_violations  # noqa: F401

POLICY = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'"
PAGES = ("index.html", "evidence-or-bench.html", "changes.html", "embed-or-bench-all.html")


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
    return [name.strip() for name in page.locator(".ranking:visible tbody th").all_inner_texts()]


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
        pytest.param(DESKTOP, "dark", marks=pytest.mark.slow),
    ],
)
@pytest.mark.parametrize("name", [PAGES[0], *(pytest.param(name, marks=pytest.mark.slow) for name in PAGES[1:])])
def test_axe_finds_nothing_serious_and_nothing_overflows(new_page, finished_demo, name, viewport, theme):  # noqa: F811
    page = new_page(viewport=viewport, color_scheme=theme)
    page.goto((finished_demo / "site/latest" / name).as_uri())
    assert serious_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
