"""Real leaderboards of other benchmarks, crawled on loopback and read by their specs alone."""

import csv
import json

import pytest
import yaml

from orbench_etl.pipeline.release.verify import verify_release
from orbench_etl.pipeline.review.queries import list_claims
from orbench_etl.pipeline.sources.leaderboards import inspect_boards
from tests.support.boards import REAL_BOARDS
from tests.support.command import orbench
from tests.support.shared import SHARED, needs_shared
from tests.support.sites import Answer, Web

TYPES = {".csv": "text/csv", ".json": "application/json", ".yml": "text/plain"}


def count_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".json":
            return next(len(each["results"]) for each in json.load(file)["leaderboards"] if each["name"] == "Verified")
        return len(list(csv.DictReader(file)) if path.suffix == ".csv" else yaml.safe_load(file))


@needs_shared
@pytest.mark.slow
def test_every_row_is_a_claim_or_has_a_reason_and_the_release_verifies(home):
    files = {f"board-{number}": SHARED / "boards" / file for number, file in enumerate(REAL_BOARDS)}
    (home.path / "benchmarks").mkdir(exist_ok=True)
    for key, spec in zip(files, REAL_BOARDS.values(), strict=True):
        (home.path / "benchmarks" / f"{key}.yaml").write_text(spec, encoding="utf-8")
    pages = {
        f"/{path.name}": Answer(path.read_bytes(), headers={"Content-Type": TYPES[path.suffix]})
        for path in files.values()
    }
    with Web() as web:
        site = web(pages)
        sources = [
            {"id": key, "kind": "leaderboard", "benchmark": key, "url": site / path.name} for key, path in files.items()
        ]
        (home.path / "boards.yaml").write_text(yaml.safe_dump(sources), encoding="utf-8")
        orbench("run", "--sources", home.path / "boards.yaml", "--home", home.path)

    claims = list(list_claims(home))
    notices = {board.source_id: len(board.reading.notices) for board in inspect_boards(home, files)}
    accounted = {key: sum(claim["benchmark"] == key for claim in claims) + notices[key] for key in files}
    assert accounted == {key: count_rows(path) for key, path in files.items()}
    verification = verify_release(home)
    assert [verdict for verdict in verification.verdicts if verdict.result != "found"] == []
    assert len(verification.verdicts) > len(claims) / 2
