"""A real browser. Import both fixtures: `from tests.support.browser import browser, new_page  # noqa: F401`."""

import shutil

import pytest

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 375, "height": 740}
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def browser():
    """For one module at a time, because Playwright keeps an event loop running that other tests would trip over."""
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        pytest.skip("no chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # The browser is outside Python's loopback guard, so it is given no way to look up another host.
        loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        launched = playwright.chromium.launch(executable_path=program, args=[loopback_only])
        yield launched
        launched.close()


@pytest.fixture
def new_page(browser):
    """Opens pages, each with its own cookies. Takes Playwright's options: viewport, color_scheme and so on."""
    contexts = []

    def open_page(**options):
        contexts.append(browser.new_context(**{"viewport": DESKTOP, **options}))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()


def serious_violations(page):
    """What axe-core finds serious or critical on the page as it stands."""
    from axe_playwright_python.sync_playwright import Axe

    return [
        f"{violation['id']}: {node['html'][:160]}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
