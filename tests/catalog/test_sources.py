import csv

import pytest

from orbench_etl.catalog.labs import load_labs
from orbench_etl.catalog.sources import SHIPPED_FILES, load_sources
from orbench_etl.crawl.scope import Scope
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.hosts import host_of
from orbench_etl.inputs.yaml_file import read_yaml
from tests.support.shared import SHARED, needs_shared

FEED = "- {id: blog, kind: feed, lab: meta, url: 'https://lab.test/rss'}\n"


def test_the_shipped_sources_cover_sixty_labs_and_the_board():
    sources = load_sources()

    assert len(sources) == sum(len(read_yaml(path).data) for path in SHIPPED_FILES)
    assert len({source.lab for source in sources if source.kind != "document"}) > 60
    assert {source.lab for source in sources} - {None} <= set(load_labs())
    assert [source.benchmark for source in sources if source.kind == "leaderboard"] == ["or-bench"]


@needs_shared
@pytest.mark.parametrize(("name", "column"), [("registry/models.csv", "lab_id"), ("archive/index.csv", "lab")])
def test_every_lab_of_the_registry_and_the_archive_is_in_the_catalog(name, column):
    with (SHARED / name).open() as file:
        assert {row[column] for row in csv.DictReader(file)} <= set(load_labs())


def test_the_host_that_forbids_crawling_is_manual_whatever_file_is_run(tmp_path):
    on_host = [source for source in load_sources() if host_of(source.url) == "ai.meta.com"]
    (tmp_path / "file.yaml").write_text(FEED.replace("lab.test", "ai.meta.com"))

    [replacement] = load_sources(None, tmp_path / "file.yaml")

    assert {(source.access, "permission" in source.terms) for source in on_host} == {("manual", True)}
    assert Scope(replacement).refusal(replacement.url).outcome == "manual"


def test_a_manual_source_closes_only_its_url_on_a_host_that_others_crawl(tmp_path):
    manual = "- {id: card, kind: document, access: manual, url: 'https://lab.test/card'}\n"
    (tmp_path / "file.yaml").write_text(FEED + manual)

    scope = Scope(load_sources(None, tmp_path / "file.yaml")[0])

    assert [scope.is_manual(f"https://lab.test/{path}") for path in ("card/", "card/a", "cards")] == [True, True, False]


def test_a_curator_adds_changes_and_disables_sources_and_labs(tmp_path):
    (tmp_path / "labs.yaml").write_text("- {id: acme, name: Acme Research}")
    changes = "- {id: ai2-feed, enabled: no}\n- {id: ai2-hub, cap: 3, document_hosts: 'http://CDN.test:8443/'}\n"
    (tmp_path / "sources.yaml").write_text(changes + FEED.replace("meta", "Acme Research"))

    sources = {source.id: source for source in load_sources(tmp_path)}

    assert (sources["ai2-feed"].enabled, sources["ai2-feed"].url) == (False, "https://allenai.org/rss.xml")
    assert (sources["ai2-hub"].cap, sources["ai2-hub"].document_hosts) == (3, ("cdn.test:8443",))
    assert sources["blog"].lab == "acme"
    assert len(sources) == len(load_sources()) + 1


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("{id: a, kind: blog, lab: meta, url: 'https://a.test'}", "'kind' is 'blog'"),
        ("{id: a, kind: feed, lab: meta, ulr: 'https://a.test'}", "Did you mean 'url'"),
        ("{id: a, kind: feed, lab: meta, url: 'file:///a'}", "http://"),
        ("{id: a, kind: feed, url: 'https://a.test'}", "`lab` is missing"),
        ("{id: blog, kind: feed, lab: meta, url: 'https://a.test'}", "stands twice"),
        ("{id: a, kind: leaderboard, url: 'https://a.test'}", "needs `benchmark`"),
        ("{id: a, kind: leaderboard, benchmark: orbench, url: 'https://a.test'}", "or-bench"),
        ("{id: ai2-feed, post_pattern: '('}", "regular expression"),
        ("{id: ai2-feed, since: 01/02/2026}", "could mean"),
        ("{id: ai2-feed, document_hosts: ['*']}", "Write a host"),
        ("{id: ai2-fed, enabled: false}", "Did you mean 'ai2-feed'"),
        ("just words", "no keys"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(tmp_path, entry, words):
    (tmp_path / "sources.yaml").write_text(f"{FEED}\n- {entry}\n")

    with pytest.raises(InputError, match=r"sources\.yaml, line 3: ") as raised:
        load_sources(tmp_path)

    assert words in str(raised.value)
