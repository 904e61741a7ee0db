from dataclasses import replace

import pytest
from sqlmodel import select

from orbench_etl.domain.claims import Form, Unit
from orbench_etl.domain.documents import Notice
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.domain.exhibits import CellRole, Content, Exhibit, ExhibitKind, GridCell, Result
from orbench_etl.pipeline.extraction.contents import load_exhibit, load_exhibits, load_revision, store_content
from orbench_etl.store.tables.documents import Picture
from orbench_etl.store.tables.exhibits import StoredResult

DAMAGED = "Nova\x00 \ud83d 模型"
RESULT = Result(DAMAGED, "Arena", "1450", Form.TABLE, "Nova 1450", 1, 1, unit=Unit.POINTS, box=(1.5, 2.0, 3.0, 4.0))
TABLE = Exhibit(
    ExhibitKind.TABLE, "Table 1", 2, cells=(GridCell(1, 1, "1450", CellRole.VALUE),), results=(RESULT, RESULT)
)
CONTENT = Content(("A cover", DAMAGED), True, (TABLE, TABLE), notices=(Notice("page_not_read", 3),))


def store(home, sha256, content):
    with home.write() as session:
        store_content(session, sha256, content, "a method")
    with home.read() as session:
        return load_revision(session, sha256)


def test_a_content_comes_back_as_it_was_with_an_id_for_each_result(either_home):
    content, ids = store(either_home, "a", CONTENT)

    assert content == CONTENT
    assert type(content.exhibits[0].results[0].unit) is Unit
    assert len({result_id for _, result_id in ids.values()}) == 4


def test_a_later_reader_replaces_the_rows_and_a_result_in_the_same_place_keeps_its_id(home):
    _, before = store(home, "a", CONTENT)

    relabelled = replace(TABLE, results=(replace(RESULT, model_label="Nova 2B"),))
    _, after = store(home, "a", Content(exhibits=(relabelled,)))

    assert after == {(0, 0): before[0, 0]}
    with home.read() as session:
        assert len(session.exec(select(StoredResult)).all()) == 1


def test_a_revisions_exhibits_are_its_own_and_then_those_of_its_pictures(home):
    for sha256 in ("page", "picture", "another page"):
        store(home, sha256, Content(exhibits=(replace(TABLE, locator=sha256),)))
    with home.write() as session:
        for position, sha256 in enumerate((None, "picture", "picture", "unread")):
            session.add(Picture(revision_sha256="page", position=position, url="chart.png", sha256=sha256))

    with home.read() as session:
        own, pictured = load_exhibits(session, "page")
        assert (own.exhibit.locator, pictured.exhibit.locator) == ("page", "picture")
        assert load_exhibit(session, "page", pictured.id) == pictured
        with pytest.raises(NotFoundError):
            load_exhibit(session, "another page", pictured.id)
