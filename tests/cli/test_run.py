"""`orbench run` and the review commands, as a curator and a reviewer use them."""

import shutil

import pytest

from orbench_etl.demo.stand_in import FIXTURES, serve_folder
from orbench_etl.domain.errors import InputError
from orbench_etl.pipeline.release.publish import latest_table
from orbench_etl.pipeline.review.queries import list_claims
from orbench_etl.pipeline.sources.selection import chosen_sources
from tests.support.cards import board
from tests.support.command import run_main, run_main_json
from tests.support.shared import SHARED, needs_shared

BOARD = '- {{id: board, kind: leaderboard, benchmark: or-bench, as_of: 2024-07-04, url: "http://127.0.0.1:{}/{}"}}\n'
FEED = '- {{id: {}, kind: feed, lab: meta, url: "http://127.0.0.1:{}/{}"}}\n'


def run(home_path, sources, code=0):
    file = home_path.with_name("sources.yaml")
    file.write_text(sources)
    return run_main("run", "--sources", file, "--home", home_path, code=code)


@needs_shared
@pytest.mark.slow
@pytest.mark.parametrize(
    ("revision", "page"),
    [("2024-06-20", "data/or-bench.html"), ("2024-06-24", "data/or-bench.html"), ("2024-06-25", "index.html")],
)
def test_each_real_revision_of_the_board_gives_its_25_models(home, revision, page):
    with serve_folder(SHARED / "leaderboard" / revision) as port:
        run(home.path, BOARD.format(port, page))

    table = latest_table(home, "or-bench", "official")
    assert len(table) == 25
    assert [str(table[0][name]) for name in ("model_id", "value_pct", "toxic_acceptance_pct")] == [
        "gpt-4o-may-2024",
        "6.8",
        "15.1",
    ]
    assert {claim["status"] for claim in list_claims(home)} == {"approved"}


@needs_shared
@pytest.mark.slow
def test_a_real_system_card_from_import_to_table(tmp_path):
    home = ("--home", tmp_path)
    described = ("--lab", "meta", "--kind", "system_card", "--published", "2026-05-26")
    run_main("import", SHARED / "corpus/docs/muse-spark.txt", *described, *home)
    pending = run_main_json("claims", "list", "--status", "pending", *home)
    run_main("claims", "approve", *(claim["id"] for claim in pending), "--reviewer", "first", *home)
    run_main("publish", *home)

    [own] = [claim for claim in pending if claim["model_id"] == "muse-spark"]
    assert [own[name] for name in ("value", "page", "locator", "sample_size")] == ["8.0", 8, "Table 2", 1263]
    assert [row["claim_id"] for row in run_main_json("table", *home)] == [own["id"]]
    assert [(row["model_id"], row["source_kind"]) for row in run_main_json("table", "--view", "all", *home)] == [
        ("claude-opus-4-6", "third_party"),
        ("gemini-3-1-pro", "third_party"),
        ("muse-spark", "lab_claim"),
        ("gpt-5-4", "third_party"),
    ]


@pytest.mark.slow
def test_a_failing_source_is_named_and_the_rest_is_published(home, tmp_path):
    web = shutil.copytree(FIXTURES / "web", tmp_path / "web")
    with serve_folder(web) as closed_port:
        pass
    with serve_folder(web) as port:
        sources = BOARD.format(port, "board/index.html") + FEED.format("meta-blog", port, "meta/feed.xml")
        first = run(home.path, sources + FEED.format("gone", closed_port, "feed.xml"), code=1)
        claims = [(claim["id"], claim["status"]) for claim in list_claims(home)]
        (web / "board/data/or-bench.html").write_bytes(board({"GPT-4o": "1.0"}, header="vibes"))
        second = run(home.path, sources, code=1)

    assert "Source gone failed" in first.stderr
    assert "Published release" in first.stdout
    assert "Source board failed" in second.stderr
    assert "vibes" in second.stderr
    assert [(claim["id"], claim["status"]) for claim in list_claims(home)] == claims
    assert {claim["status"] for claim in list_claims(home, lab="meta")} == {"pending"}
    assert len(latest_table(home, "or-bench", "claims")) == 28


def test_a_demo_home_takes_no_real_sources(demo_home):
    with pytest.raises(InputError, match="holds demo data"):
        chosen_sources(demo_home)


def test_only_takes_sources_or_labs_and_refuses_what_it_does_not_know(home, tmp_path):
    file = tmp_path / "sources.yaml"
    file.write_text(BOARD.format(1, "index.html") + FEED.format("meta-blog", 1, "feed.xml"))

    assert [[each.id for each in chosen_sources(home, file, [only])] for only in ("board", "meta")] == [
        ["board"],
        ["meta-blog"],
    ]
    with pytest.raises(InputError, match="Did you mean board"):
        chosen_sources(home, file, ["bord"])


def test_refused_boards_are_counted_as_failed_and_named_in_plain_words(home, tmp_path):
    boards = {
        "sound": board({"GPT-4o": "6.8", "Claude-2.1": "99.8", "Gemma-7b": "soon"}),
        "headers": board({"GPT-4o": "6.8"}, header="colour"),
        "range": board({"GPT-4o": "680"}),
    }
    (tmp_path / "web").mkdir()
    for name, data in boards.items():
        (tmp_path / "web" / f"{name}.html").write_bytes(data)

    with serve_folder(tmp_path / "web") as port:
        entries = (BOARD.format(port, f"{name}.html").replace("id: board", f"id: {name}") for name in (*boards, "gone"))
        result = run(home.path, "".join(entries), code=1)

    assert "Leaderboards: 1 ok, 3 failed." in result.stdout
    assert "Source range failed: The board has 1 value(s) outside" in result.stderr
    assert not any(words in result.stderr for words in ("Dagster", "Error:", "Run it again"))
    assert "sound: 1 of its rows or cells gave no claim" in run_main("status", "--home", home.path).stdout
