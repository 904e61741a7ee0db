import csv
import io
import json
import random
from dataclasses import replace
from decimal import Decimal

import frictionless
import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orbench_etl.domain.benchmarks import Metric, RankingRule
from orbench_etl.domain.claims import Form, Place, Unit
from orbench_etl.domain.documents import Outcome
from orbench_etl.domain.errors import OrbenchError
from orbench_etl.publish import checks
from orbench_etl.publish.data.formats import FORMATS, read_rows
from orbench_etl.publish.data.from_ledger import build_dataset
from orbench_etl.publish.data.schema import METRICS, SCORES, TABLES
from orbench_etl.publish.text import LONGEST_QUOTE, short_quote, web_url
from orbench_etl.store.site import Site
from tests.support.ledgers import OR_BENCH, OWN, document, ledger, score
from tests.support.published import release, table_bytes

AWKWARD = ledger(
    score("a", "6.80"),
    score("a", "15.1", metric="toxic_acceptance", subset="toxic"),
    score("b", "0.794", day=None, kind=OWN, unit=Unit.FRACTION, quote='\'Tis "so";\r\n a|b, 0.794\x00\ud800'),
    score(None, "0.5", kind=OWN, label="=cmd|' /C calc'!A0", metric="unknown", unit=Unit.UNKNOWN),
    documents=[document("blocked", outcome=None), document("card", licence="MIT", attribution="Acme Research")],
)


def data_files(folder, *ledgers, **settings):
    *_, last = [release(Site(str(folder)), data, **settings) for data in ledgers]
    names = [f"{table.name}.{ending}" for table in TABLES for ending in (*FORMATS, "schema.json")]
    return {name: last.read(name) for name in (*names, "datapackage.json")}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return data_files(tmp_path_factory.mktemp("site"), AWKWARD)


@pytest.mark.parametrize("data", [AWKWARD, ledger()], ids=["awkward", "empty"])
def test_frictionless_and_the_json_schemas_accept_the_files(data, tmp_path):
    written = data_files(tmp_path / "site", data)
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
        assert read_rows(table, files[f"{table.name}.{extension}"], extension) == list(
            build_dataset(AWKWARD).rows(table)
        )


def test_the_same_data_in_another_order_gives_the_same_bytes(files, tmp_path):
    shuffled = replace(AWKWARD, **{name: getattr(AWKWARD, name)[::-1] for name in ("scores", "models", "documents")})
    assert data_files(tmp_path, shuffled) == files


def test_the_same_data_gives_the_same_bytes_in_one_step_or_in_many(files, tmp_path):
    steps = [
        ledger(),
        replace(AWKWARD, scores=AWKWARD.scores[2:]),
        replace(AWKWARD, scores=AWKWARD.scores[2:], demo=True),
    ]
    assert data_files(tmp_path, *steps, replace(AWKWARD, scores=AWKWARD.scores[3:]), AWKWARD) == files


@pytest.mark.parametrize("seed", range(2))
def test_a_release_that_keeps_rows_and_pages_equals_one_built_at_once(seed, tmp_path, time_machine):
    """The last step changes one benchmark, and the others keep their rows, lines and pages."""
    time_machine.move_to("2026-06-01 12:00 +0000")
    chance, keys = random.Random(seed), ("or-bench", "second", "third")
    awkward = (*AWKWARD.scores, score("c", "-0"), score("d", "100", kind=OWN, quote="a,\u2028b,"))
    scores = [
        replace(each, benchmark=key, claim_id=f"{each.claim_id}{n}") for n, key in enumerate(keys) for each in awkward
    ]
    cards = [replace(document(name), benchmark=None) for name in ("card", "board")]
    whole = ledger(*scores, documents=cards, benchmarks=tuple(replace(OR_BENCH, id=key) for key in keys))
    missing = chance.choice(scores)
    earlier = replace(whole, scores=tuple(each for each in scores if each is not missing))
    if seed == 0:
        earlier = replace(earlier, documents=(replace(cards[0], title="Draft"), cards[1]))
    *_, in_steps = [release(Site(str(tmp_path / "steps")), data) for data in (earlier, whole)]
    at_once = release(Site(str(tmp_path / "once")), whole)

    of_the_release = ("index.html", "benchmark-or-bench.html", "changes.html", "changes.json", "feed.xml")
    files = [
        {name: sha256 for name, sha256 in each.manifest.files.items() if name not in of_the_release}
        for each in (in_steps, at_once)
    ]
    assert files[0] == files[1]
    assert in_steps.manifest.data_sha256 == at_once.manifest.data_sha256


@pytest.mark.parametrize("extension", FORMATS)
def test_a_table_longer_than_a_batch_is_whole(extension):
    rows = [
        {"benchmark": "b", "metric": f"m{n}", "name": "M", "better": "lower", "complement_of": None, "scale": "points"}
        for n in range(5001)
    ]
    assert read_rows(METRICS, table_bytes(METRICS, rows, extension), extension) == rows


def test_points_fill_score_and_leave_the_percentage_empty():
    rated = replace(score("a", "1470", unit=Unit.POINTS, metric="elo"), points=Decimal(1470))
    arena = replace(OR_BENCH, metrics=(Metric("elo", "higher", "Elo", scale="points"),), ranking=RankingRule("elo"))
    dataset = build_dataset(ledger(rated, benchmarks=(arena,)))
    for name in ("scores", "leaderboard", "records"):
        assert {(row["score"], row["value_pct"]) for row in dataset[name]} == {(1470, None)}


def test_absent_rows_can_be_limited_to_some_benchmarks_and_an_unread_document_is_not_called_unfetched():
    documents = [
        replace(document("silent", outcome=Outcome.ABSENT), benchmark=None),
        replace(document("waiting"), benchmark=None, outcome=None),
        document("card", outcome=Outcome.ABSENT),
    ]
    data = ledger(score("a", "1", kind=OWN), documents=documents, benchmarks=(OR_BENCH, replace(OR_BENCH, id="other")))

    def listed(absent_rows_for):
        return {
            (row["benchmark"], row["document_id"], row["outcome"])
            for row in build_dataset(data, absent_rows_for).documents
        }

    always = {("or-bench", "card", "absent"), ("or-bench", "waiting", "not_read"), ("other", "waiting", "not_read")}
    assert listed(None) == always | {("or-bench", "silent", "absent"), ("other", "silent", "absent")}
    assert (listed(["other"]), listed([])) == (always | {("other", "silent", "absent")}, always)


def test_a_row_that_breaks_the_contract_is_refused():
    with pytest.raises(OrbenchError, match="model_label"):
        build_dataset(ledger(score("a", "1", label="\x00")))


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
    written = table_bytes(SCORES, rows, "csv")
    cells = [cell for line in csv.reader(io.StringIO(written.decode())) for cell in line]
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in cells)
    assert read_rows(SCORES, written, "csv") == read_rows(SCORES, table_bytes(SCORES, rows, "json"), "json") == rows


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
    faults = checks.unsupported(
        data, lambda sha256: None if sha256 == sound.sha256 else "is missing"
    ) + checks.out_of_range(data)
    assert [fault.split()[1] for fault in faults] == [each.claim_id for each in (*faulty, too_high)]
