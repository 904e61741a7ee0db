"""Which of a revision's pictures may still hide a score, and why."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from sqlmodel import Session, col, select

from orbench_etl.documents.ocr.images import NO_TEXT
from orbench_etl.domain import warnings
from orbench_etl.pipeline.extraction.contents import load_content
from orbench_etl.store.tables.documents import Picture
from orbench_etl.store.tables.exhibits import StoredContent, StoredExhibit, StoredResult

NOT_ARCHIVED = "The picture is not archived."
NOT_YET_READ = "The picture has not been read yet. `orbench run` reads it."
NUMBERS_NOT_READ = "The picture prints numbers that could not be tied to a model and a benchmark."

_SCORE = re.compile(r"\d\.\d|\d%")
_MIN_SCORES = 3


@dataclass(frozen=True, slots=True)
class UnreadPicture:
    position: int
    url: str
    description: str
    sha256: str | None
    cause: str


def unread_pictures(session: Session, revisions: Collection[str] | None = None) -> dict[str, list[UnreadPicture]]:
    """By the revision's hash, for those revisions or for all. One whose pictures were all read is left out."""
    has_results = select(StoredResult.id).join(StoredExhibit).where(StoredExhibit.sha256 == Picture.sha256).exists()
    query = (
        select(Picture, StoredContent, has_results)
        .outerjoin(StoredContent, col(StoredContent.sha256) == Picture.sha256)
        .order_by(col(Picture.position))
    )
    if revisions is not None:
        query = query.where(col(Picture.revision_sha256).in_(revisions))
    unread = defaultdict(list)
    for picture, content, gave_results in session.exec(query).all():
        if cause := _cause(session, picture, content, gave_results):
            found = UnreadPicture(picture.position, picture.url, picture.description, picture.sha256, cause)
            unread[picture.revision_sha256].append(found)
    return dict(unread)


def _cause(session: Session, picture: Picture, stored: StoredContent | None, gave_results: bool) -> str | None:
    if picture.sha256 is None:
        return picture.cause or NOT_ARCHIVED
    if stored is None:
        return NOT_YET_READ
    if stored.cause:
        return None if stored.cause == NO_TEXT else stored.cause
    content = load_content(session, picture.sha256)
    doubts = [note.refusal for note in content.pictures if note.refusal]
    doubts += [warnings.explain(notice.name) for notice in content.notices]
    if not gave_results and len(_SCORE.findall(" ".join(content.texts))) >= _MIN_SCORES:
        doubts.append(NUMBERS_NOT_READ)
    return doubts[0] if doubts else None
