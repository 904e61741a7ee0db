import pytest

from orbench_etl.documents.ocr.images import NO_TEXT
from orbench_etl.domain.claims import Form
from orbench_etl.domain.exhibits import Content, Exhibit, ExhibitKind, PictureNote, Result
from orbench_etl.pipeline.extraction.contents import store_content
from orbench_etl.pipeline.extraction.pictures import NOT_YET_READ, NUMBERS_NOT_READ, unread_pictures
from orbench_etl.store.tables.documents import Picture

POST, PICTURE = "a" * 64, "b" * 64
NUMBERS = ("IFEval 90.4 85.1 77.0",)
CHART = Exhibit(ExhibitKind.CHART, "Chart", results=(Result("Nova 2", "IFEval", "90.4", Form.OCR, "90.4"),))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, NOT_YET_READ),
        (Content(cause="The picture is damaged."), "The picture is damaged."),
        (Content(cause=NO_TEXT), None),
        (Content(("Encoder Decoder 2",)), None),
        (Content(NUMBERS), NUMBERS_NOT_READ),
        (Content(NUMBERS, exhibits=(CHART,)), None),
        (Content(NUMBERS, exhibits=(CHART,), pictures=(PictureNote(None, refusal="Two greys."),)), "Two greys."),
    ],
)
def test_a_picture_is_unread_until_it_can_hide_no_score(home, content, cause):
    with home.write() as session:
        session.add(Picture(revision_sha256=POST, position=0, url="https://lab.example/a.png", sha256=PICTURE))
        if content:
            store_content(session, PICTURE, content, "test")
    with home.read() as session:
        assert [each.cause for each in unread_pictures(session).get(POST, [])] == ([cause] if cause else [])


def test_a_picture_that_was_not_fetched_says_why_for_its_own_revision(home):
    with home.write() as session:
        session.add(Picture(revision_sha256=POST, position=0, url="https://lab.example/a.png", cause="HTTP 404"))
    with home.read() as session:
        assert unread_pictures(session, [POST])[POST][0].cause == "HTTP 404"
        assert unread_pictures(session, [PICTURE]) == {}
