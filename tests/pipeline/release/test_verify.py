import hashlib
import json
from decimal import Decimal
from pathlib import Path

import pytest

from orbench_etl.domain.claims import Interpretation, Unit
from orbench_etl.pipeline.release.publish import latest_table, publish
from orbench_etl.pipeline.release.verify import verify_release
from orbench_etl.pipeline.review.corrections import TypedClaim, correct
from orbench_etl.publish.data.formats import FORMATS, read_rows
from orbench_etl.publish.data.schema import TABLES
from tests.support.published import snapshot_path, stored_claim, table_bytes

TABLE = {table.name: table for table in TABLES}


def leader(home, view="claims"):
    return latest_table(home, "or-bench", view)[0]


def failures(home):
    return [verdict for verdict in verify_release(home).verdicts if verdict.result == "failed"]


def accused(home):
    return {verdict.claim_id for verdict in failures(home)} - {None}


def alter(home, name, claim_id, cover_up=False, **cells):
    """Change one claim's cells in one file; to cover up, give the manifest the new hash too."""
    stem, extension = name.split(".")
    path = Path(home.site_url, "latest", name)
    rows = read_rows(TABLE[stem], path.read_bytes(), extension)
    path.write_bytes(
        table_bytes(TABLE[stem], [row | cells if row["claim_id"] == claim_id else row for row in rows], extension)
    )
    if cover_up:
        manifest = json.loads(path.with_name("release.json").read_bytes())
        manifest["files"][name] = hashlib.sha256(path.read_bytes()).hexdigest()
        path.with_name("release.json").write_text(json.dumps(manifest))


def test_every_number_of_the_demo_is_found_again(demo_home):
    scores = json.loads(Path(demo_home.site_url, "latest/scores.json").read_bytes())
    verdicts = verify_release(demo_home).verdicts
    assert [(each.claim_id, each.result) for each in verdicts] == [(row["claim_id"], "found") for row in scores]


@pytest.mark.parametrize("damage", [lambda path: path.write_bytes(path.read_bytes() + b" "), Path.unlink])
def test_a_damaged_snapshot_names_its_claims(demo_home, damage):
    claim_id = leader(demo_home)["claim_id"]
    damage(snapshot_path(demo_home, claim_id))
    assert claim_id in accused(demo_home)
    assert leader(demo_home, "official")["claim_id"] not in accused(demo_home)


def test_a_damaged_snapshot_that_no_claim_cites_fails_too(demo_home):
    sha256 = demo_home.snapshots.put(b"an earlier revision")
    next(demo_home.path.glob(f"snapshots/*/{sha256}")).write_bytes(b"altered")
    assert [sha256 in each.detail for each in failures(demo_home)] == [True]


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize("table", ["scores", "leaderboard", "records"])
def test_an_altered_value_in_any_file_names_its_claim(demo_home, table, extension):
    claim_id = leader(demo_home)["claim_id"]
    alter(demo_home, f"{table}.{extension}", claim_id, value_pct=Decimal("4.7"))
    assert accused(demo_home) == {claim_id}


def test_an_altered_figure_on_the_page_names_its_claim(demo_home):
    path = Path(demo_home.site_url, "latest/index.html")
    path.write_bytes(path.read_bytes().replace(b">4.8%<", b">4.7%<"))
    assert accused(demo_home) == {leader(demo_home)["claim_id"]}


def test_an_altered_companion_names_the_companions_claim(demo_home):
    row = leader(demo_home, "official")
    alter(demo_home, "leaderboard.csv", row["claim_id"], toxic_acceptance_pct=Decimal("1.5"))
    assert accused(demo_home) == {row["companion_claim_id"]}


@pytest.mark.parametrize(("view", "printed"), [("claims", "4.8"), ("official", "6.8")], ids=["pdf", "html"])
def test_a_value_altered_in_every_file_and_hash_is_caught_at_its_place(demo_home, view, printed):
    claim_id = leader(demo_home, view)["claim_id"]
    for name in (f"{table}.{extension}" for table in ("scores", "leaderboard", "records") for extension in FORMATS):
        alter(demo_home, name, claim_id, cover_up=True, value="8", value_pct=Decimal(8))
    assert accused(demo_home) == {claim_id}
    assert any(f"its recorded place holds “{printed}" in each.detail for each in failures(demo_home))


@pytest.mark.parametrize("name", ["index.html", "scores.json", "scores.parquet", "leaderboard.csv"])
def test_a_truncated_file_is_a_fault_and_no_crash(demo_home, name):
    path = Path(demo_home.site_url, "latest", name)
    path.write_bytes(path.read_bytes()[:1500])
    assert any(name in each.files for each in failures(demo_home))


def test_a_typed_number_is_listed_as_such_and_still_guarded(demo_home):
    claim_id = leader(demo_home)["claim_id"]
    entry = TypedClaim("4.9", Interpretation("over_refusal", unit=Unit.PERCENT), "muse-spark-1-1")
    typed = correct(
        demo_home, claim_id, stored_claim(demo_home, claim_id).version, entry, "tester", reason="A misprint."
    )
    publish(demo_home)
    result = verify_release(demo_home)
    assert result.passed
    assert [each.claim_id for each in result.verdicts if each.result == "typed"] == [typed]

    for extension in FORMATS:
        alter(demo_home, f"scores.{extension}", typed, cover_up=True, value="1.0", value_pct=Decimal("1.0"))
    assert any("4.9 was approved" in each.detail and each.claim_id == typed for each in failures(demo_home))
