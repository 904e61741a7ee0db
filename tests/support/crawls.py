"""What a crawl left in a home, in forms that are easy to compare."""

from urllib.parse import urlsplit

from sqlmodel import func, select

from orbench_etl.pipeline.sources.health import source_health, unfetched_documents
from orbench_etl.store.tables.documents import Document, Revision


def documents(home, source_id=None):
    """By the path of their URL."""
    with home.read() as session:
        rows = session.exec(select(Document)).all()
    return {urlsplit(row.url).path: row for row in rows if source_id in (None, row.source_id)}


def count_revisions(home):
    with home.read() as session:
        return session.exec(select(func.count()).select_from(Revision)).one()


def health(home):
    return {each.id: each for each in source_health(home)}


def unfetched(home):
    return {urlsplit(each.url).path: each for each in unfetched_documents(home)}
