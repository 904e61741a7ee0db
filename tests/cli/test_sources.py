import shlex

import pytest

from tests.support.cards import card
from tests.support.command import run_main, run_main_json
from tests.support.sites import Answer, Web, crawl, feed, post, source, sources_file


@pytest.fixture
def site():
    with Web() as web:
        launch = post("Introducing Nova", {"System card": "/card.pdf"})
        yield web({"/feed.xml": feed("/nova"), "/nova": launch, "/card.pdf": Answer(status=403)})


def test_status_gives_a_command_that_imports_what_was_blocked(home, site, tmp_path):
    crawl(home, source("blog", "feed", site / "feed.xml"))
    (tmp_path / "FILE").write_bytes(card({"Muse Spark": "8.0"}))

    shown = run_main("status", "--home", home.path).stdout
    [command] = [line for line in shown.splitlines() if "orbench import" in line]
    imported = run_main(*shlex.split(command)[1:], cwd=tmp_path).stdout
    blog, summary = run_main_json("status", "--home", home.path)

    assert all(words in shown for words in ("Last fetched", "Last changed", "HTTP 403"))
    assert "Claims awaiting review: 1" in imported
    assert (blog["type"], blog["id"], blog["outcome"], blog["unfetched"]) == ("source", "blog", "ok", 0)
    assert summary == {"type": "summary", "awaiting_review": 1, "latest_release": None}


def test_check_tries_one_source_and_stores_nothing(home, site, tmp_path):
    file = sources_file(tmp_path, source("blog", "feed", site / "feed.xml"), source("other", "feed", site / "other"))

    [result] = run_main_json("sources", "check", "blog", "--sources", file, "--home", home.path)

    assert [(each["outcome"], each["kind"]) for each in result["documents"]] == [
        ("ok", "launch_post"),
        ("blocked", "system_card"),
    ]
    assert "/other" not in site.paths()
    assert list(home.snapshots) == []
    assert "No source has been crawled" in run_main("status", "--home", home.path).stdout


def test_wrong_usage_and_missing_things_get_their_exit_codes(tmp_path):
    home = ("--home", tmp_path / "home")

    assert "not a kind" in run_main("import", tmp_path, "--kind", "brochure", *home, code=2).stderr
    assert "does not exist" in run_main("import", tmp_path / "gone.pdf", *home, code=1).stderr


def test_check_all_tries_every_enabled_source_in_one_report(home, site, tmp_path):
    site.pages["/gone.xml"] = Answer(status=404)
    entries = [source(name, "feed", site / f"{name}.xml") for name in ("feed", "gone")]
    entries += [source("off", "feed", site / "off.xml", enabled=False)]
    entries += [source("by-hand", "document", site / "by-hand", access="manual")]
    check = ("sources", "check", "--sources", sources_file(tmp_path, *entries), "--home", home.path)

    shown = run_main(*check, "--all", code=1).stdout

    assert "gone: There is nothing at this address" in shown
    assert "Sources: 1 ok, 1 manual, 1 failed. Nothing was stored." in shown
    assert not {"/off.xml", "/by-hand"} & set(site.paths())
    assert list(home.snapshots) == []
    assert "--all" in run_main(*check, code=2).stderr


def test_status_check_fails_until_a_run_has_been_made(home, site):
    [problem] = run_main_json("status", "--check", "--home", home.path, code=1)
    crawl(home, source("blog", "feed", site / "feed.xml"), source("never", "feed", site / "never.xml"))

    assert (problem["type"], problem["problem"]) == ("problem", "no_recent_run")
    assert run_main("status", "--check", "--home", home.path).stdout == "Nothing needs attention.\n"
