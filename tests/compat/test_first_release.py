"""What the first release stored still opens, whole, and what it offered to programs is still offered."""

import csv
import io
import json
import shutil

import pytest

from tests.compat.conftest import BY, OWN_CARDS, REAL_CARDS
from tests.support.shared import SHARED

# One worker runs them all, so that the old home is made once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("first release")]

PRINTED = ("benchmark", "document_id", "model_label", "value", "status")


def by_id(records, fields, key="id"):
    return {record[key]: {field: record[field] for field in fields} for record in records}


def published(home):
    scores = json.loads((home / "site/latest/scores.json").read_text(encoding="utf-8"))
    return by_id(scores, ("benchmark", "document_id", "model_id", "value", "value_pct", "metric"), "claim_id")


def assert_verifies(program, home, *options):
    verdicts = program.records(home, "verify", *options)
    assert {verdict["result"] for verdict in verdicts} == {"found", "typed"}


def test_the_old_home_holds_approved_claims_of_every_card(released, old):
    urls = {claim["url"] for claim in released.records(old.home, "claims", "list", "--status", "approved")}
    assert {f"https://lab.example/{name}" for name in (*OWN_CARDS, *(REAL_CARDS if SHARED.is_dir() else ()))} <= urls


@pytest.mark.parametrize("kept_as", ["home", "backup"])
def test_it_opens_verifies_and_publishes_and_is_read_again_without_loss(kept_as, released, today, old, tmp_path):
    home = tmp_path / "home"
    if kept_as == "home":
        shutil.copytree(old.home, home, symlinks=True)
    else:
        today.run(home, "restore", old.backup)
    claims, scores = by_id(released.records(old.home, "claims", "list"), PRINTED), published(old.home)
    old_release = (old.home / "site/latest").resolve().name

    def assert_history_is_whole():
        for listing in (["decisions"], ["models", "history"]):
            before, after = released.records(old.home, *listing), today.records(home, *listing)
            assert before
            assert [{key: new[key] for key in was} for was, new in zip(before, after, strict=False)] == before

    assert by_id(today.records(home, "claims", "list"), PRINTED) == claims
    assert_history_is_whole()
    assert_verifies(today, home)
    today.run(home, "publish", "--force")
    assert published(home) == scores
    assert_verifies(today, home)

    today.run(home, "run")

    now = by_id(today.records(home, "claims", "list"), PRINTED)
    decided = {key: claim for key, claim in claims.items() if claim["status"] != "pending"}
    assert {key: now[key]["status"] for key in decided} == {key: claim["status"] for key, claim in decided.items()}
    settled = [claim | {"status": "pending"} for claim in decided.values()]
    assert [claim for key, claim in now.items() if key not in claims and claim in settled] == []
    assert published(home) == scores
    assert_history_is_whole()
    assert_verifies(today, home)
    assert_verifies(today, home, "--release", old_release)

    waiting = next(each for each in today.records(home, "claims", "list", "--status", "pending") if each["model_id"])
    today.run(home, "claims", "approve", waiting["id"], *BY)
    today.run(home, "publish")
    assert set(published(home)) == {*scores, waiting["id"]}


@pytest.fixture(scope="module")
def both(released, today, old, tmp_path_factory):
    """Each version with a copy of the old home, in which it has run and published."""
    pairs = []
    for program in (released, today):
        home = shutil.copytree(old.home, tmp_path_factory.mktemp("copy") / "home", symlinks=True)
        program.run(home, "run")
        program.run(home, "models", "add", "Nova Ten", "--lab", "openai", *BY)
        program.run(home, "publish")
        pairs.append((program, home))
    return pairs


def fields(value, path=""):
    """Each path into a JSON value, alone and with the type that it holds."""
    found = {path}
    if isinstance(value, dict):
        return found.union(*(fields(each, f"{path}.{key}") for key, each in value.items()))
    if isinstance(value, list):
        return found.union(*(fields(each, f"{path}[]") for each in value))
    kind = "number" if type(value) in (int, float) else type(value).__name__
    return found if value is None else {path, f"{path}: {kind}"}


def test_no_command_or_flag_is_gone_and_none_is_newly_required(released, today):
    before, after = released.ask("commands"), today.ask("commands")
    assert len(before) > 50
    for command, parameters in before.items():
        assert parameters.keys() <= after[command].keys(), command
        assert [name for name, required in after[command].items() if required and not parameters.get(name)] == []


def test_no_dagster_name_is_gone(both):
    before, after = (set(program.ask("dagster_names", home)) for program, home in both)
    assert {name.split()[0] for name in before} == {"asset", "check", "job", "schedule", "sensor"}
    assert before - after == set()


def test_no_json_field_is_gone_or_has_another_type(both, released, old, tmp_path):
    claim = next(each for each in released.records(old.home, "claims", "list") if each["status"] == "pending")["id"]
    source = released.records(old.home, "sources", "list")[-1]["id"]
    upstream = tmp_path / "index.csv"
    upstream.write_text("Model,Organization,Release date,ECI\nNova Eleven,OpenAI,2026-02-03,150\n", encoding="utf-8")
    uses = {
        "run": [],
        "import": [old.card],
        "extract": [old.card],
        "queue": [],
        "decisions": [],
        "claims list": [],
        "claims show": [claim],
        "claims compare": [claim],
        "documents list": [],
        "publish": [],
        "table": ["--view", "all"],
        "diff": ["1", "2"],
        "verify": [],
        "status": ["--all"],
        "sources list": [],
        "sources check": [source],
        "sources show": [source],
        "models list": [],
        "models show": ["nova-nine"],
        "models match": ["GPT-4o", "GPT-4 oh"],
        "models history": [],
        "models sync": [upstream, "--dry-run"],
        "benchmarks list": [],
        "users list": [],
        "backup": ["{home}.tar.gz"],
        "restore": ["{home}.tar.gz", "--home", "{home}-restored"],
    }
    offered = {name.removeprefix("orbench ") for name, flags in released.ask("commands").items() if "--json" in flags}
    assert set(uses) == offered

    gone = {}
    for command, arguments in uses.items():
        before, after = (
            fields(program.records(home, *command.split(), *(str(each).format(home=home) for each in arguments)))
            for program, home in both
        )
        assert len(before) > 1 or command == "users list", command
        gone[command] = before - after
    assert {command: paths for command, paths in gone.items() if paths} == {}


def column_types(schema_file):
    """A column may come to be empty in new kinds of rows, as `value_pct` is for a score in points."""
    columns = json.loads(schema_file.read_bytes())["items"]["properties"]
    kinds = {name: column["type"] for name, column in columns.items()}
    return {name: ({kind} if isinstance(kind, str) else set(kind)) - {"null"} for name, kind in kinds.items()}


def test_no_file_or_column_is_gone_and_new_columns_come_last(both):
    before, after = (home / "site" for _, home in both)
    for name in [file.relative_to(before) for file in (*before.iterdir(), *(before / "latest").iterdir())]:
        assert (after / name).exists(), name
        if name.suffix == ".csv":
            was, now = (next(csv.reader(io.StringIO((site / name).read_text("utf-8-sig")))) for site in (before, after))
            assert now[: len(was)] == was, name
        elif name.name.endswith(".schema.json"):
            was, now = (column_types(site / name) for site in (before, after))
            assert {column: now.get(column) for column in was} == was, name
        elif name.suffix == ".json" and name.name != "changes.json":
            was, now = (fields(json.loads((site / name).read_bytes())) for site in (before, after))
            assert was - now == set(), name


def test_no_route_filter_or_field_of_the_server_is_gone(both):
    replies = ["scores", "scores?view=all&benchmark=or-bench", "models", "releases", "releases/2", "scores?release=99"]
    pages = ["/", "/review", "/latest.json", "/feed.xml", "/status.json", "/latest/scores.csv", "/leaderboard.csv"]
    offers = []
    for program, home in both:
        with program.serving(home) as client:
            offer = {f"{page} {client.get(page).status_code}" for page in pages}
            for route, methods in client.get("/api/v1/openapi.json").json()["paths"].items():
                offer |= {route, *(f"{route}?{each['name']}" for each in methods["get"].get("parameters", []))}
            for route in replies:
                reply = client.get(f"/api/v1/{route}")
                offer |= fields(reply.json(), f"{route} {reply.status_code}")
        offers.append(offer)
    assert {"/ 200", "/scores?view", "scores 200.items[].claim_id: str"} <= offers[0]
    assert offers[0] - offers[1] == set()
