"""What the desk refuses. No test here listens or connects anywhere: requests go straight to the app."""

import errno

import pytest

from orbench_etl.pipeline.release.publish import publish
from orbench_etl.pipeline.review.queries import list_decisions, list_documents
from orbench_etl.store.home import Home
from orbench_etl.web import guards
from orbench_etl.web.auth.access import NoAccountsError, access_for
from orbench_etl.web.auth.accounts import add_account
from orbench_etl.web.routes import archive, claims, decisions, documents, exhibits, models, overview, queue, uploads
from tests.support.cards import arrive, card, only_claim, take_in
from tests.support.desk import DeskClient

PASSWORD = "correct horse battery"
MARKUP = '"><script>alert(1)</script><img src=x onerror=alert(1)>'
DESK_ROUTES = [
    (method, f"/review{route.path}")
    for module in (queue, claims, decisions, documents, exhibits, uploads, models, archive, overview)
    for route in module.router.routes
    for method in route.methods
]


@pytest.fixture
def claim(home):
    take_in(home, card({"Muse Spark": "8.0"}))
    return only_claim(home)


def filled_in(path, claim):
    return path.format(
        step_id="0",
        model_id="muse-spark",
        exhibit_id="e0",
        claim_id=claim["id"],
        document_id=claim["document_id"],
        sha256=claim["sha256"],
        number=1,
    )


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.7", "review.example", "127.0.0.1.example", "0"])
def test_any_address_but_loopback_needs_accounts(home, host):
    with pytest.raises(NoAccountsError, match="orbench users add"):
        access_for(home, host)


@pytest.mark.parametrize("host", ["127.0.0.1", "127.0.0.2", "localhost", "::1", "[::1]"])
def test_loopback_needs_none(home, host):
    assert not access_for(home, host).require_login


def test_a_proxy_or_the_setting_turns_accounts_on_for_loopback(home):
    (home.path / "settings.yaml").write_text("require_login: true")
    with Home.open(home.path) as configured:
        for refused in (lambda: access_for(configured), lambda: access_for(home, allowed_hosts=["review.example"])):
            with pytest.raises(NoAccountsError):
                refused()
        add_account(home, "ada", PASSWORD)
        assert access_for(configured).require_login


def test_which_host_headers_each_policy_answers_to(home):
    add_account(home, "ada", PASSWORD)
    everywhere = access_for(home, "0.0.0.0", allowed_hosts=["https://Review.example/"])

    assert all(map(everywhere.answers_to, ["192.0.2.7:8000", "review.example", "REVIEW.example:443", "[::1]:8000"]))
    assert not any(map(everywhere.answers_to, ["other.example", "review.example.other.example", ""]))
    assert not any(map(access_for(home).answers_to, ["192.0.2.7", "x@localhost", "localhost/x", "localhost:x"]))


@pytest.mark.parametrize("path", ["/", "/review", "/api/v1/scores"])
def test_a_foreign_host_is_refused(home, claim, path):
    response = DeskClient(home).client.get(path, headers={"Host": "rebound.example:8000"})

    assert response.status_code == 400
    assert "--allow-host" in response.text
    assert "Muse" not in response.text


def test_without_a_session_no_route_of_the_desk_answers(home, claim):
    add_account(home, "ada", PASSWORD)
    stranger = DeskClient(home, require_login=True)
    form = stranger.open("/review/login").fields("/login") | {"version": claim["version"], "reviewer": "ada"}
    stranger.client.cookies.update({"orbench_reviewer": "ada"})

    for method, path in DESK_ROUTES:
        data = form if method == "POST" else None
        response = stranger.client.request(method, filled_in(path, claim), data=data, follow_redirects=False)
        assert response.status_code == (401 if method == "POST" else 303), path
        assert "Muse" not in response.text
    assert len(DESK_ROUTES) > 20
    assert list(list_decisions(home)) == []


def test_the_release_and_the_api_stay_public(home, claim):
    add_account(home, "ada", PASSWORD)
    publish(home)
    client = DeskClient(home, require_login=True).client

    for path in ("/", "/scores.csv", "/status.json", "/api/v1/scores"):
        assert client.get(path, follow_redirects=False).status_code == 200, path


def test_no_form_is_taken_without_its_token(home, claim):
    client = DeskClient(home, "ada").client

    for path in (path for method, path in DESK_ROUTES if method == "POST"):
        assert client.post(filled_in(path, claim), data={"version": claim["version"]}).status_code == 403, path


def test_a_forged_form_changes_nothing(home, claim):
    page = DeskClient(home, "ada").claim(claim)
    anothers_token = DeskClient(home, "eve").claim(claim).fields("/approve")["csrf_token"]

    for forged in (
        page.submit("/approve", csrf_token=anothers_token),
        page.submit("/approve", csrf_token="é"),
        page.submit("/approve", headers={"Origin": "http://127.0.0.1:8001"}),
        page.submit("/approve", headers={"Origin": "null"}),
        page.submit("/approve", headers={"Sec-Fetch-Site": "cross-site"}),
    ):
        assert (forged.status, forged.text("h1")) == (403, "That form was refused")
    assert only_claim(home)["status"] == "pending"
    assert page.submit("/approve", headers={"Origin": "http://127.0.0.1:8000"}).status == 200


def test_markup_in_a_label_title_address_name_or_reason_stays_text(home):
    document_id = arrive(home, b"Nothing here.", url="javascript:alert(1)", title=MARKUP).document_id
    desk = DeskClient(home, MARKUP)
    form = desk.open(f"/review/documents/{document_id}")
    added = form.submit("/claims", label=MARKUP, value="4.8", locator=MARKUP, setting=MARKUP, reason=MARKUP)
    pages = [
        added,
        desk.claim(only_claim(home), search=MARKUP),
        desk.open("/review", status="approved"),
        desk.open("/review", lab=MARKUP),
        desk.open("/review/documents", show="all"),
        desk.open("/review/history"),
        desk.open("/review/publish"),
        desk.open("/review", status=MARKUP),
    ]

    for page in pages:
        assert MARKUP in page.text(), page.path
        assert page.soup.select("script:not([src^='/review/static/']), [onerror], [href^='javascript:']") == []


def test_archived_html_is_only_a_download_or_plain_text(home):
    html = b"<html><body><p>OR-Bench is a benchmark.</p><script>alert(1)</script></body></html>"
    arrive(home, html)
    base = f"/review/archive/{next(list_documents(home))['sha256']}"
    client = DeskClient(home).client

    download, text = client.get(f"{base}/download"), client.get(f"{base}/text")

    assert (download.content, download.headers["content-type"]) == (html, "application/octet-stream")
    assert download.headers["content-disposition"].startswith("attachment;")
    assert text.headers["content-type"].startswith("text/plain")
    for response in (download, text):
        assert "sandbox" in response.headers["content-security-policy"]
        assert response.headers["x-content-type-options"] == "nosniff"
    assert client.get(f"{base}/pages/1.png").status_code == 404
    assert client.get("/review/archive/..%2F..%2Forbench.db/download").status_code == 404


def test_every_answer_has_a_strict_policy_and_only_embeds_may_be_framed(home, claim):
    publish(home)
    client = DeskClient(home).client
    embed = next((home.path / "site/latest").glob("embed-*.html")).name

    for path in ("/", "/review", "/nothing/here", "/api/v1/scores", f"/{embed}"):
        policy = client.get(path).headers["content-security-policy"]
        assert policy.startswith("default-src 'none';")
        assert "unsafe" not in policy
        assert ("frame-ancestors 'none'" in policy) == (embed not in path)


def test_an_upload_or_a_form_that_is_too_large_is_refused(home, claim, monkeypatch):
    monkeypatch.setattr(guards, "LARGEST_UPLOAD", guards.MEGABYTE)
    desk = DeskClient(home, "ada")

    upload = desk.open("/review/upload").submit("/upload", files={"file": ("big.txt", b"x" * 3 * guards.MEGABYTE)})
    form = desk.claim(claim).submit("/reject", reason="x" * 2 * guards.MEGABYTE)

    assert (upload.status, form.status) == (413, 413)
    assert "larger than 1 MB" in upload.text()
    assert len(list(list_documents(home))) == 1


def test_a_full_disk_is_explained_and_keeps_what_was_typed(home, monkeypatch):
    def fail(data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(home.snapshots, "put", fail)
    form = DeskClient(home, "ada").open("/review/upload")

    page = form.submit("/upload", files={"file": ("card.md", card({"Muse Spark": "8.0"}))}, title="A long title")

    assert page.status == 507
    assert "disk is full" in page.text("[role=alert]")
    assert page.fields("/upload")["title"] == "A long title"


@pytest.mark.parametrize(
    "path", ["/review/claims/c0", "/review/documents/d0", "/review/claims/%00", "/orbench.db", "/a/b/c"]
)
def test_an_unknown_address_is_a_readable_page(home, path):
    page = DeskClient(home).open(path)

    assert (page.status, page.text("h1")) == (404, "Not found")
