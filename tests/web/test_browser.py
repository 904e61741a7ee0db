"""The desk in a real browser, on the demo's data."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from orbench_etl.pipeline.catalog.benchmarks import set_tracked
from orbench_etl.pipeline.release.publish import latest_table
from orbench_etl.pipeline.review.queries import list_claims, list_decisions
from orbench_etl.web.auth.accounts import add_account
from tests.support.browser import DESKTOP, PHONE, browser, new_page, serious_violations  # noqa: F401
from tests.support.cards import only_claim, take_in
from tests.support.desk import served


@pytest.fixture
def url(demo_home):
    with served(demo_home) as address:
        yield address


@pytest.fixture
def page(new_page):  # noqa: F811
    """Fails the test on a script's error, or on anything that the content security policy blocks."""
    page, faults = new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
    yield page
    assert faults == []


def go(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def skip_to(page, label):
    for _ in range(10):
        if page.inner_text("h1 .label") == label:
            return
        go(page, "j")
    pytest.fail(f"{label} is not in the queue")


def sign(page, url):
    page.goto(f"{url}/review")
    expect(page.locator("#reviewer")).to_be_focused()
    page.keyboard.type("Ada")
    go(page, "Enter")


def ranked(home, view):
    return {row["model_name"]: str(row["value_pct"]) for row in latest_table(home, "or-bench", view)}


@pytest.mark.slow
def test_approve_correct_new_model_undo_and_publish_with_the_keyboard_alone(demo_home, url, page):
    before = ranked(demo_home, "all")
    sign(page, url)
    go(page, "c")

    skip_to(page, "GPT-5.5")
    go(page, "a")
    expect(page.locator(".confirmation")).to_contain_text("Approved GPT-5.5")
    assert page.inner_text("h1 .label") != "GPT-5.5"

    skip_to(page, "Claude Opus 4.8")
    page.keyboard.press("c")
    page.keyboard.type("3.4")
    go(page, "Enter")

    skip_to(page, "Demo Nova 2")
    page.keyboard.press("n")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.type("meta")
    go(page, "Enter")

    skip_to(page, "Gemini 3.1 Pro")
    page.keyboard.press("r")
    page.keyboard.type("a mistake, and no key of it is a shortcut")
    go(page, "Enter")
    go(page, "u")
    assert page.inner_text(".headline").split() == ["2.5%", "Gemini", "3.1", "Pro", "Pending"]

    go(page, "p")
    expect(page.locator("main")).to_contain_text("Demo Nova 2")
    assert ranked(demo_home, "all") == before
    for role, name in (("button", "Publish"), ("link", "See the table")):
        expect(page.locator(":focus")).to_have_count(0)
        page.get_by_role(role, name=name).focus()
        go(page, "Enter")

    expect(page.locator("body")).to_contain_text("Demo Nova 2")
    assert ranked(demo_home, "all") == before | {"GPT-5.5": "6.7", "Claude Opus 4.8": "3.4", "Demo Nova 2": "12.5"}
    actions = [each["action"] for each in list_decisions(demo_home) if each["reviewer"] == "Ada"]
    assert actions == ["approve", "correct", "add", "settle_name", "approve", "reject", "undo"]


def test_the_marked_number_is_in_view_and_lies_on_print_and_the_full_page_is_one_key_away(demo_home, url, page):
    page.goto(f"{url}/review/claims/{only_claim(demo_home, value='6.7')['id']}", wait_until="networkidle")
    mark = page.locator(".cropped rect.value")

    expect(mark).to_be_in_viewport(ratio=0.99)
    with Image.open(io.BytesIO(mark.screenshot())) as picture:
        assert picture.getchannel("R").getextrema()[0] < 60, "no digit stands under the mark"
    page.keyboard.press("f")
    expect(mark).to_be_hidden()
    expect(page.locator(".whole rect.value")).to_be_in_viewport(ratio=0.99)


def test_a_held_key_and_keys_that_were_switched_off_decide_nothing(demo_home, url, page):
    sign(page, url)
    go(page, "c")
    posts = []
    page.on("request", lambda request: posts.append(request.url) if request.method == "POST" else None)

    page.dispatch_event("body", "keydown", {"key": "a", "repeat": True})
    page.keyboard.press("?")
    page.get_by_label("Use these keys").uncheck()
    page.reload()
    page.keyboard.press("a")
    page.reload()

    assert posts == []


def test_a_table_takes_two_keys_and_one_for_each_unknown_name(home, page):
    models = ["Muse Spark", "GPT-5.4", "GPT-5.5", "Claude Opus 4.6", "Claude Opus 99", "Zephyrine Q"]
    rows = [["Benchmark", *models], ["---"] * 7]
    rows += [
        [name, *(f"{50 + 7 * row + column}.5" for column in range(6))]
        for row, name in enumerate(("IFEval", "GPQA Diamond"))
    ]
    set_tracked(home, ["ifeval", "gpqa-diamond"], tracked=True)
    take_in(home, "\n".join(["# A card", "", *(f"| {' | '.join(row)} |" for row in rows)]).encode())
    with served(home) as url:
        sign(page, url)
        for key in "jnxa":
            go(page, key)
        expect(page.locator(".confirmation")).to_contain_text("Approved 12 claims")

    assert {each["model_id"] for each in list_claims(home, status="approved")} >= {"claude-opus-99", None}


def test_typing_never_fires_a_shortcut(demo_home, url, page):
    sign(page, url)
    posts = []
    page.on("request", lambda request: posts.append(request.url) if request.method == "POST" else None)

    for value, keys, searched in (
        ("6.7", "mopenai o1", "openai o1"),
        ("12.5", "llama", "llama"),
        ("12.5", "aya 2", "aya 2"),
        ("6.7", "a llama", ""),
    ):
        path = f"{url}/review/claims/{only_claim(demo_home, value=value)['id']}"
        page.goto(path)
        page.keyboard.type(keys, delay=30)
        page.wait_for_timeout(400)
        assert (page.url, page.input_value("[name=search]")) == (path, searched)

    assert posts == []


@pytest.mark.slow
def test_signing_in_and_deciding_work_without_javascript(demo_home, new_page):  # noqa: F811
    add_account(demo_home, "Ada", "correct horse battery")
    page = new_page(java_script_enabled=False, viewport=PHONE)
    with served(demo_home, require_login=True) as url:
        page.goto(f"{url}/review")
        page.get_by_label("Name").fill("Ada")
        page.get_by_label("Password").fill("correct horse battery")
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("link", name="Claim by claim").click()
        page.locator("#reject summary").click()
        page.get_by_label("Why is it wrong?").fill("Another benchmark")
        page.get_by_role("button", name="Reject the claim").click()
        expect(page.locator(".confirmation")).to_contain_text("Rejected")

    assert len(list(list_claims(demo_home, status="rejected"))) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
def test_every_page_is_accessible_and_fits_its_screen(demo_home, url, new_page, viewport, scheme):  # noqa: F811
    page = new_page(viewport=viewport, color_scheme=scheme)
    plain, conflict, unmatched = (only_claim(demo_home, value=value) for value in ("6.7", "11.2", "12.5"))
    on_the_board = only_claim(demo_home, model_label="GPT-4o", metric="over_refusal")
    paths = [
        *("", "/documents", "/upload", "/sources", "/history", "/publish", "/name", "/nothing", "?lab=none"),
        *(f"/claims/{claim['id']}" for claim in (plain, conflict, unmatched, on_the_board)),
        f"/documents/{plain['document_id']}/exhibits/{plain['exhibit_id']}",
        f"/documents/{unmatched['document_id']}/exhibits/{unmatched['exhibit_id']}",
        *("/bulk", "?claims=yes", "/models/muse-spark"),
        f"/documents/{plain['document_id']}?for=or-bench",
    ]

    for path in paths:
        page.goto(f"{url}/review{path}")
        assert serious_violations(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], path
