from datetime import timedelta

import pytest

from orbench_etl.pipeline.review.queries import list_decisions
from orbench_etl.review.vocabulary import Role
from orbench_etl.web.auth import accounts
from tests.support.cards import card, only_claim, take_in
from tests.support.desk import DeskClient

PASSWORD = "correct horse battery"


@pytest.fixture
def claim(home):
    take_in(home, card({"Muse Spark": "8.0"}))
    return only_claim(home)


@pytest.fixture
def desk(home):
    accounts.add_account(home, "Ada L", PASSWORD)
    return DeskClient(home, require_login=True)


def sign_in(desk, password=PASSWORD, **more):
    return desk.open("/review/login").submit("/login", name="ada l", password=password, **more)


def test_an_open_desk_shows_the_claims_and_asks_for_a_name_once(home, claim):
    desk = DeskClient(home)

    first = desk.open("/review")
    named = first.submit("/name", reviewer=" Zoë  李 ")

    assert (first.status, first.response.history) == (200, [])
    assert first.text("h1") == "1 claim waiting"
    assert (named.path, named.text(".who a"), named.form("/name")) == ("/review", "Zoë 李", None)


def test_a_decision_without_a_name_is_held_until_one_is_given(home, claim):
    asked = DeskClient(home).claim(claim).submit("/reject", reason="Another benchmark")
    assert only_claim(home)["status"] == "pending"

    asked.submit("/reject", reviewer="Ada")

    assert [(each["reviewer"], each["reason"]) for each in list_decisions(home)] == [("Ada", "Another benchmark")]


@pytest.mark.parametrize("name", [" ", "policy:official-leaderboard", "x" * 200])
def test_a_name_that_cannot_be_used_is_refused(home, name):
    assert DeskClient(home).open("/review").submit("/name", reviewer=name).status == 400


def test_signing_in_leads_to_the_page_asked_for_and_decisions_carry_the_accounts_name(home, claim, desk):
    page = desk.claim(claim).submit("/login", name="ada l", password=PASSWORD)
    cookie = page.response.history[0].headers["set-cookie"].lower()

    page.submit("/approve", reviewer="somebody else")

    assert "httponly" in cookie and "samesite=lax" in cookie
    assert [each["reviewer"] for each in list_decisions(home)] == ["Ada L"]


@pytest.mark.parametrize("target", ["https://other.example/", "//other.example", "/review\r\nX: y"])
def test_signing_in_never_leads_off_the_desk(desk, target):
    assert str(sign_in(desk, next=target).response.url) == "http://127.0.0.1:8000/review"


def test_signing_out_ends_the_session_on_the_server(desk):
    page = sign_in(desk)
    cookies = dict(desk.client.cookies)

    page.submit("/logout")
    desk.client.cookies.update(cookies)

    assert desk.open("/review").path == "/review/login"


def test_a_session_expires(desk, monkeypatch):
    monkeypatch.setattr(accounts, "LOGIN_LIFETIME", timedelta(0))
    token = accounts.sign_in(desk.client.app.state.home, "Ada L", PASSWORD, "127.0.0.1")
    desk.client.cookies.update({"orbench_login": token})

    assert desk.open("/review").path == "/review/login"


def test_a_form_sent_after_the_account_was_removed_gives_back_what_was_typed(home, claim, desk):
    sign_in(desk)
    page = desk.claim(claim)
    accounts.remove_account(home, "Ada L")

    refused = page.submit("/reject", reason="A long and careful reason")

    assert refused.status == 401
    assert "A long and careful reason" in refused.text()
    assert only_claim(home)["status"] == "pending"


def test_guessing_is_throttled_even_once_the_guess_is_right(desk):
    guesses = [sign_in(desk, f"guess {number}") for number in range(accounts.FAILURES_FOR_NAME_AT_ADDRESS)]

    right = sign_in(desk)

    assert {page.status for page in guesses} == {401}
    assert "guess" not in guesses[0].response.text
    assert right.status == 429
    assert 0 < int(right.response.headers["retry-after"]) <= accounts.THROTTLE_WINDOW.total_seconds()


def test_a_proxy_that_rewrites_the_host_works_for_the_allowed_name_alone(home, desk):
    form = DeskClient(home, allowed_hosts=["review.example"]).open("/review/login")
    typed = {"name": "Ada L", "password": PASSWORD}

    foreign = form.submit("/login", headers={"Origin": "https://other.example"}, **typed)
    own = form.submit("/login", headers={"Origin": "https://review.example"}, **typed)

    assert foreign.status == 403
    assert "Secure" in own.response.history[0].headers["set-cookie"]


def test_a_second_tab_signs_in_too_and_a_stale_sign_out_ends_the_session(desk, claim):
    first, second = desk.open("/review/login"), desk.open("/review/login")
    stale = first.submit("/login", name="ada l", password=PASSWORD)
    assert second.submit("/login", name="ada l", password=PASSWORD).path == "/review"
    sign_in_again = desk.open("/review").submit("/logout").submit("/login", name="ada l", password=PASSWORD)
    archived = desk.client.get(f"/review/archive/{claim['sha256']}/text")
    cookies = dict(desk.client.cookies)

    out = stale.submit("/logout")
    desk.client.cookies.update(cookies)

    assert (sign_in_again.path, desk.open("/review").path) == ("/review", "/review/login")
    assert (archived.headers["cache-control"], out.response.history[0].headers["clear-site-data"]) == (
        "no-store",
        '"cache"',
    )


def test_signing_in_after_a_refused_form_leads_to_the_forms_page(desk, claim):
    page = sign_in(desk, next=f"/review/claims/{claim['id']}/correct?lab=meta")

    assert (page.status, page.path, page.response.url.query) == (200, f"/review/claims/{claim['id']}", b"lab=meta")


def test_a_reviewer_decides_and_adds_models_and_only_a_curator_publishes_merges_or_edits_one(home, claim, desk):
    other = take_in(home, card({"Zephyrine Q": "1.0"}), url="https://other.example/")
    sign_in(desk)
    unknown, model = desk.claim(only_claim(home, value="1.0"), search="muse"), desk.open("/review/models/gpt-5-4")
    publishing, merging = desk.open("/review/publish"), desk.open(f"/review/documents/{other}", duplicate="lab.example")
    edited = desk.open("/review/models/muse-spark").submit("/edit", name="Muse Spark One")
    accounts.set_role(home, "ada l", Role.REVIEWER)

    refused = [
        publishing.submit("/publish"),
        merging.submit("/merge", into=claim["document_id"]),
        model.submit("/edit", name="Another"),
        model.submit("/alias", alias="Another"),
        unknown.submit("/model", model_id="muse-spark", alias="yes"),
        edited.submit("/undo"),
    ]

    assert [(page.status, "Only a curator" in page.text("[role=alert]")) for page in refused] == [(403, True)] * 6
    assert desk.open("/review/publish").soup.select("main button") == []
    assert unknown.submit("/new-model", new_lab="meta").submit("/undo").status == 200
    assert desk.claim(only_claim(home, value="8.0")).submit("/approve").status == 200
