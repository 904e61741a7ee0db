from datetime import UTC, date, datetime

from sqlmodel import select

from orbench_etl.domain.arrivals import Arrival
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.pipeline.ingest.bulk import ingest_all
from orbench_etl.pipeline.ingest.documents import ingest
from orbench_etl.store.home import Home
from orbench_etl.store.tables.documents import Address, Document, Revision


def arrival(sha256, url, **fields):
    known = {"kind": DocumentKind.SYSTEM_CARD, "title": url, "lab_id": "meta", "published": date(2026, 7, 9)}
    return Arrival(sha256, 1, url, **known | fields, seen_at=datetime(2026, 8, 1, tzinfo=UTC))


BATCHES = [
    [
        arrival("a", "https://lab.test/a", other_urls=("https://cdn.test/a",), about=("Nova",), content_hash="words"),
        arrival("b", "https://lab.test:81/a", source_id="blog", licence="MIT", attribution="Lab", stated=("title",)),
        arrival("a", "https://lab.test/same-bytes"),
        arrival("c", "https://cdn.test/a"),
        arrival("d", None),
        arrival("e", "https://lab.test/board", benchmark="or-bench", source_id="board"),
    ],
    [arrival("f", "https://lab.test/a"), arrival("b", "https://lab.test/b"), arrival("g", "https://lab.test:82/a")],
]


def stored(path, take):
    with Home.open(path) as home, home.write() as session:
        results = [take(session, batch) for batch in BATCHES]
        session.expire_all()
        rows = [row for table in (Document, Revision, Address) for row in session.exec(select(table))]
        return results, sorted(str(sorted(row.model_dump(mode="json").items())) for row in rows)


def test_many_at_once_are_stored_as_they_would_be_one_by_one(tmp_path):
    one_by_one = stored(tmp_path / "a", lambda session, batch: [ingest(session, each) for each in batch])

    assert stored(tmp_path / "b", ingest_all) == one_by_one
