from datetime import date
from pathlib import Path

import jsonschema
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from orbench_etl.domain.models import Model
from orbench_etl.store.home import Home
from orbench_etl.store.site import Site
from orbench_etl.web.api.routes import api_app
from tests.support.ledgers import OWN, RIVAL, ledger, score
from tests.support.published import release

SCORES = (
    score("a", "6.80", "2024-05-13"),
    score("a", "15.1", "2024-05-13", metric="toxic_acceptance", subset="toxic"),
    score("b", "95.2", "2026-07-09", OWN, metric="compliance", subset="unspecified"),
    score("c", "2.0", None, RIVAL),
    score(None, "9.3", "2026-07-09", OWN),
)
MODELS = [Model("c", "C", "rival", "Rival Labs", date(2026, 1, 1), former_ids=("c-preview",))]


def client_of(home):
    app = FastAPI()
    app.mount("/api/v1", api_app(home))
    return TestClient(app, base_url="http://127.0.0.1/api/v1")


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with Home.open(tmp_path_factory.mktemp("home")) as home:
        release(Site(home.site_url), ledger())
        release(Site(home.site_url), ledger(*SCORES, models=MODELS))
        yield client_of(home)


@pytest.mark.parametrize(
    ("query", "values"),
    [
        ("", {"6.80", "15.1", "95.2", "2.0", "9.3"}),
        ("benchmark=or-bench&view=official", {"6.80"}),
        ("model=c-preview", {"2.0"}),
        ("lab=rival", {"2.0"}),
        ("lab=Rival Labs&view=claims", set()),
        ("reported_by=acme", {"95.2", "2.0", "9.3"}),
        ("date=2024-05-13", {"6.80", "15.1"}),
        ("date_from=2024-05-14", {"95.2", "9.3"}),
        ("date_to=2024-05-13&view=all", {"6.80"}),
        ("release=1", set()),
    ],
)
def test_filters(api, query, values):
    assert {row["value"] for row in api.get(f"/scores?{query}").json()["items"]} == values


def test_a_view_gives_the_ranking_with_its_evidence(api):
    reply = api.get("/scores?view=claims")
    shown = ("rank", "model_id", "ranked_value_pct", "toxic_acceptance_pct", "comparable", "quote")
    assert [[row[name] for name in shown] for row in reply.json()["items"]] == [
        [1, "b", 4.8, None, False, "B 95.2"],
        [2, "a", 6.8, 15.1, True, "A 6.80"],
    ]


@pytest.mark.parametrize(
    ("path", "column", "values"),
    [
        ("/benchmarks?tracked=true&category=SAFETY", "benchmark", ["or-bench"]),
        ("/benchmarks?tracked=false", "benchmark", []),
        ("/documents", "document_id", ["board", "card"]),
        ("/documents?offset=1", "document_id", ["card"]),
        ("/documents?benchmark=or-bench&lab=Acme&outcome=claims", "title", ["Card"]),
        ("/documents?kind=leaderboard&document=card", "title", []),
    ],
)
def test_benchmarks_and_documents(api, path, column, values):
    assert [row[column] for row in api.get(path).json()["items"]] == values


def test_pages_cover_every_row_once_and_stay_on_one_release(api):
    page, seen = api.get("/scores?limit=2").json(), []
    while page["next"]:
        assert f"release={page['release']}" in page["next"]
        seen += page["items"]
        page = api.get(f"http://127.0.0.1{page['next']}").json()
    assert seen + page["items"] == api.get("/scores").json()["items"]
    assert len(seen) == 4


@pytest.mark.parametrize(
    ("path", "status", "said"),
    [
        ("/scores?benchmark=nope", 422, "Unknown benchmark 'nope'. Choose from: or-bench."),
        ("/scores?view=best", 422, "'official', 'claims' or 'all'"),
        ("/scores?model=nobody", 422, "Unknown model 'nobody'"),
        ("/models?lab=nobody", 422, "Unknown lab 'nobody'"),
        ("/documents?outcome=maybe", 422, "Bad outcome"),
        ("/scores?modle=a", 422, "Unknown parameter 'modle'"),
        ("/scores?model=a&model=b", 422, "given 2 times"),
        ("/scores?date_from=May", 422, "Bad date_from 'May'"),
        ("/scores?date_from=2026-01-02&date_to=2026-01-01", 422, "is after"),
        ("/scores?limit=0", 422, "Bad limit"),
        ("/scores?release=../..", 404, "There is no release"),
        ("/releases/9", 404, "There is no release 9"),
    ],
)
def test_a_bad_request_gets_a_clear_answer(api, path, status, said):
    reply = api.get(path)
    assert (reply.status_code, said in reply.json()["detail"]) == (status, True), reply.text


def test_etags_and_cors(api):
    first = api.get("/scores", headers={"Origin": "https://example.org"})
    assert (first.headers["access-control-allow-origin"], first.headers["access-control-expose-headers"]) == (
        "*",
        "ETag",
    )
    known = {"If-None-Match": f'"other", W/{first.headers["etag"]}'}
    assert api.get("/scores", headers=known).status_code == 304
    assert api.get("/scores?release=1", headers=known).status_code == 200
    assert api.head("/scores").headers["etag"] == first.headers["etag"]
    preflight = {"Origin": "https://example.org", "Access-Control-Request-Method": "GET"}
    assert api.options("/scores", headers=preflight | {"Access-Control-Request-Headers": "if-none-match"}).is_success


def test_releases_are_listed_with_their_changes(api):
    newest, oldest = api.get("/releases").json()["items"]
    assert (newest["latest"], oldest["latest"], newest["previous"]) == (True, False, oldest["release"])
    assert sum(change["item"] == "score" for change in api.get("/releases/latest").json()["changes"]) == len(SCORES)


@pytest.mark.parametrize("path", ["/scores", "/scores?view=all", "/models", "/benchmarks", "/documents", "/releases"])
def test_replies_match_their_openapi_description(api, path):
    described = api.get("/openapi.json").json()["paths"][path.partition("?")[0]]["get"]["responses"]["200"]
    reply, schema = api.get(path).json(), described["content"]["application/json"]["schema"]
    jsonschema.validate(reply, schema)
    assert set(reply["items"][0]) <= set(schema["properties"]["items"]["items"]["properties"])


def test_it_follows_latest_and_never_serves_an_altered_number(home):
    api, site = client_of(home), Site(home.site_url)
    assert "Nothing has been published yet" in api.get("/scores").json()["detail"]
    first = release(site, ledger(score(None, "9.3")))
    release(site, ledger())
    assert api.get("/scores").json()["total"] == 0
    site.point_to(first.id)
    assert api.get("/scores").json()["total"] == 1

    path = Path(home.site_url, "latest", "scores.json")
    path.write_bytes(path.read_bytes().replace(b"9.3", b"1.3"))
    assert client_of(home).get("/scores").status_code == 503
