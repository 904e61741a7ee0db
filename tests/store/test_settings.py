"""settings.yaml and the YAML reader beneath it, however the file was saved, and whatever is in it."""

import re
from datetime import date

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.text import decode
from orbench_etl.inputs.yaml_file import read_yaml
from orbench_etl.store.settings import Settings, load_settings
from tests.support.shared import ROOT

CLEAN = "contact: Zoë's team\ncrawl_cap: 200\ncrawl_delay: 1.5\ncrawl_since: 2025-03-04\nocr: true\n"
MEANT = Settings(contact="Zoë's team", crawl_cap=200, crawl_delay=1.5, crawl_since=date(2025, 3, 4), ocr=True)

ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"])
LINE_ENDS = st.sampled_from(["\n", "\r\n", "\r"])
WORDS = st.text(st.characters(categories=["L", "N", "P", "S"], exclude_characters="“„‘") | st.just(" "), max_size=12)
PIECES = st.sampled_from(
    [*Settings.model_fields, *"-:[]{},&*!|>%@`'\"#?~\t\\", "\n", "\n  ", ": ", "<<: ", "&a ", "*a", "---\n", "!!set "]
)
ODD_VALUES = ["1", "-1", "1e400", ".nan", "9" * 5000, "no", "2025-02-30", "~x/y", '"\\0"', '"\\ud800"', "[]"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("settings")


def load(folder, data):
    (folder / "settings.yaml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return load_settings(folder)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_it_reads_the_same_however_it_was_saved(folder, encoding, line_end):
    assert load(folder, CLEAN.replace("\n", line_end).encode(encoding)) == MEANT


def test_it_may_be_pasted_with_its_code_fence(folder):
    assert load(folder, f"```yaml\n{CLEAN}\n```\n") == MEANT
    with pytest.raises(InputError, match="line 2: 'workers'"):
        load(folder, "```\nworkers: 0\n```")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ocr: true\ncrawl_dealy: 1", "line 2: 'crawl_dealy' is not a known key. Did you mean 'crawl_delay'?"),
        ("crawl_cap: 1\ncrawl_cap: 2", "line 2: the key 'crawl_cap' is empty or stands twice"),
        ("crawl_delay: 1,5", "line 1: 'crawl_delay' is '1,5'"),
        ("crawl_cap: 1.000", "line 1: 'crawl_cap' is '1.000'"),
        ("crawl_since: 03/04/2025", "could mean 2025-03-04 or 2025-04-03"),
        ("crawl_since: 0", "line 1: 'crawl_since'"),
        ("workers: 0", "line 1: 'workers' is '0'"),
        ("site_url: s3:/bucket/site", "line 1: 'site_url'"),
        ("snapshots_url: https://bucket.example/snapshots", "line 1: 'snapshots_url'"),
        ("broker_url: localhost:6379", "line 1: 'broker_url'"),
        ("- ocr", "Write it as `key: value` pairs"),
    ],
)
def test_a_mistake_is_named_with_its_line(folder, text, words):
    with pytest.raises(InputError, match=re.escape(words)):
        load(folder, text)


@pytest.mark.parametrize("name", ["webhook_url", "broker_url"])
def test_a_refused_value_that_may_hold_a_secret_is_not_printed(folder, name):
    with pytest.raises(InputError) as raised:
        load(folder, f"{name}: hooks.example/hunter2")
    assert "hunter2" not in str(raised.value)


def test_the_environment_wins_and_its_mistakes_name_the_variable(folder, monkeypatch):
    monkeypatch.setenv("ORBENCH_CRAWL_CAP", "5")
    monkeypatch.setenv("ORBENCH_ALLOWED_HOSTS", "a.example, b.example")
    assert load(folder, CLEAN) == MEANT.model_copy(update={"crawl_cap": 5, "allowed_hosts": ("a.example", "b.example")})
    monkeypatch.setenv("ORBENCH_WORKERS", "many")
    with pytest.raises(InputError, match="ORBENCH_WORKERS"):
        load(folder, CLEAN)


def test_the_manual_lists_every_setting_and_no_other():
    manual = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `([a-z_]+)` \|", manual, re.MULTILINE)) == set(Settings.model_fields)


@given(st.lists(WORDS, max_size=5), ENCODINGS, LINE_ENDS)
def test_any_text_survives_any_unicode_encoding_and_line_end(lines, encoding, line_end):
    assert decode(line_end.join(lines).encode(encoding)) == "\n".join(lines)


@given(st.dictionaries(st.from_regex(r"[a-z]{1,5}", fullmatch=True), WORDS | st.lists(WORDS), min_size=1), ENCODINGS)
def test_yaml_that_a_library_wrote_reads_back_as_the_same_text(folder, data, encoding):
    (folder / "any.yaml").write_bytes(yaml.safe_dump(data, allow_unicode=True).encode(encoding))
    assert read_yaml(folder / "any.yaml").data == data


@given(st.binary(max_size=60) | st.lists(PIECES | st.sampled_from(ODD_VALUES) | WORDS, max_size=14).map("".join))
def test_any_file_gives_settings_or_an_error_that_names_it(folder, data):
    try:
        assert isinstance(load(folder, data), Settings)
    except InputError as error:
        assert "settings.yaml" in str(error)


@pytest.mark.parametrize("name", Settings.model_fields)
def test_any_odd_value_gives_settings_or_an_error_that_names_its_key(folder, name):
    for value in ODD_VALUES:
        try:
            assert isinstance(load(folder, f"{name}: {value}"), Settings)
        except InputError as error:
            assert f"'{name}'" in str(error)
