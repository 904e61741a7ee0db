import csv
import io
import json
from dataclasses import replace
from decimal import Decimal

import frictionless
import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orbench_etl.domain.claims import Form, Place, Unit
from orbench_etl.publish import checks
from orbench_etl.publish.data.dataset import build_dataset
from orbench_etl.publish.data.formats import FORMATS, read_rows, write_csv, write_json
from orbench_etl.publish.data.package import data_files
from orbench_etl.publish.data.schema import SCORES, TABLES
from orbench_etl.publish.text import LONGEST_QUOTE, short_quote, web_url
from tests.support.ledgers import OWN, document, ledger, score

AWKWARD = ledger(
    score("a", "6.80"),
    score("a", "15.1", metric="toxic_acceptance", subset="toxic"),
    score("b", "0.794", day=None, kind=OWN, unit=Unit.FRACTION, quote='\'Tis "so";\r\n a|b, 0.794\x00\ud800'),
    score(None, "0.5", kind=OWN, label="=cmd|' /C calc'!A0", metric="unknown", unit=Unit.UNKNOWN),
    documents=[document("blocked", outcome=None), document("card", licence="MIT", attribution="Acme Research")],
)


@pytest.fixture(scope="module")
def files():
    return data_files(build_dataset(AWKWARD), demo=False)


@pytest.mark.parametrize("data", [AWKWARD, ledger()], ids=["awkward", "empty"])
def test_frictionless_and_the_json_schemas_accept_the_files(data, tmp_path):
    written = data_files(build_dataset(data), demo=False)
    for name, content in written.items():
        (tmp_path / name).write_bytes(content)
    report = frictionless.validate(tmp_path / "datapackage.json")
    assert report.valid, report.flatten(["type", "note"])
    for table in TABLES:
        jsonschema.validate(json.loads(written[f"{table.name}.json"]), json.loads(written[f"{table.name}.schema.json"]))


def test_the_json_schema_refuses_a_wrong_row(files):
    rows = json.loads(files["scores.json"])
    rows[0]["source_kind"] = "rumour"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(rows, json.loads(files["scores.schema.json"]))


@pytest.mark.parametrize("extension", FORMATS)
def test_every_format_holds_the_same_rows(files, extension):
    for table in TABLES:
        assert read_rows(table, files[f"{table.name}.{extension}"], extension) == build_dataset(AWKWARD)[table.name]


def test_the_same_data_in_another_order_gives_the_same_bytes(files):
    shuffled = replace(AWKWARD, **{name: getattr(AWKWARD, name)[::-1] for name in ("scores", "models", "documents")})
    assert data_files(build_dataset(shuffled), demo=False) == files


def test_printed_digits_survive_in_csv_and_json(files):
    assert b",6.80,15.1," in files["leaderboard.csv"]
    assert b'"value": "6.80", "value_pct": 6.80,' in files["scores.json"]
    assert b",0.794,79.4," in files["scores.csv"]


def test_each_cited_source_has_its_licence_and_credit(files):
    sources = json.loads(files["datapackage.json"])["sources"]
    assert all(source["licence"] and source["attribution"] for source in sources)
    assert [(each["licence"], each["attribution"]) for each in sources if each["title"] == "Card"] == [
        ("MIT", "Acme Research")
    ]


@settings(max_examples=60)
@given(st.sampled_from(["", " ", "\t", "\r"]), st.sampled_from("=+-@＝'"), st.text(max_size=20))
def test_no_cell_is_a_formula_and_the_guard_can_be_undone(space, sign, rest):
    text = f"{space}{sign}SUM{rest}"
    rows = build_dataset(ledger(score("a", "1.5", label=text, quote=text, setting=text)))["scores"]
    written = write_csv(SCORES, rows)
    cells = [cell for line in csv.reader(io.StringIO(written.decode())) for cell in line]
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in cells)
    assert read_rows(SCORES, written, "csv") == read_rows(SCORES, write_json(rows), "json") == rows


def test_a_long_quote_is_cut_around_its_number():
    quote = short_quote("18.05 " + "word " * 200 + "scores 8,0 % here " + "more " * 200, "8.0")
    assert "scores 8,0 % here" in quote
    assert len(quote) <= LONGEST_QUOTE


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "java\nscript://a/", "data:text/html,x", "file:///a", "//a.org", "http://[", None]
)
def test_only_web_addresses_become_links(url):
    assert web_url(url) is None


def test_the_checks_name_each_faulty_claim():
    sound = score("a", "100")
    faulty = [
        replace(score("b", "1"), decided_by=" "),
        replace(score("c", "2"), sha256="f" * 64),
        replace(score("d", "3"), place=Place(Form.TABLE, "3")),
    ]
    too_high = replace(score("e", "4"), value_pct=Decimal("100.1"))
    data = ledger(sound, *faulty, too_high)
    faults = checks.unsupported(data, lambda sha256: sha256 == sound.sha256) + checks.out_of_range(data)
    assert [fault.split()[1] for fault in faults] == [each.claim_id for each in (*faulty, too_high)]
