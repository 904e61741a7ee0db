"""A reviewer's corrections to documents: their lab, kind, title and date, and merging two into one."""

from datetime import date

from orbench_etl.catalog.labs import load_labs
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.errors import InputError
from orbench_etl.pipeline.extraction.extract import read_documents
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.ingest.documents import get_document
from orbench_etl.pipeline.ingest.merge import merge
from orbench_etl.pipeline.review.audit_log import record_document
from orbench_etl.review.decisions import DocumentState, Step
from orbench_etl.review.vocabulary import Action
from orbench_etl.store.home import Home


def edit_document(
    home: Home,
    document_id: str,
    reviewer: str,
    *,
    lab_id: str | None = None,
    kind: DocumentKind | None = None,
    title: str | None = None,
    published: date | None = None,
    reason: str | None = None,
) -> None:
    """Set the fields that are given. No later crawl overwrites them."""
    step = Step.by(reviewer, reason)
    given = {"lab_id": lab_id, "kind": kind, "title": (title or "").strip(), "published": published}
    labs = load_labs(home.path)
    with home.write() as session:
        document = get_document(session, document_id)
        changes = {name: value for name, value in given.items() if value and value != getattr(document, name)}
        if not changes:
            raise InputError("That changes nothing. Give another lab, kind, title or date.")
        if "lab_id" in changes and lab_id not in labs:
            raise InputError(f"The catalog has no lab {lab_id!r}. Use a lab's id, or add the lab to the home.")
        document.stated = sorted({*document.stated, *changes})
        record_document(session, step, Action.EDIT_DOCUMENT, document, DocumentState.model_validate(changes))
    resolve_claims(home, document.id)


def merge_documents(home: Home, duplicate_id: str, into_id: str, reviewer: str, *, reason: str | None = None) -> None:
    """The duplicate's addresses, revisions and claims pass to the other, whose current revision stays current."""
    step = Step.by(reviewer, reason)
    with home.write() as session:
        duplicate, kept = get_document(session, duplicate_id), get_document(session, into_id)
        if duplicate.id == kept.id:
            raise InputError(f"{duplicate_id} and {into_id} are one document already.")
        if duplicate.benchmark != kept.benchmark:
            raise InputError("An official leaderboard can be merged only with another copy of that leaderboard.")
        merge(session, duplicate, kept, step)
    read_documents(home, [kept.id])
    resolve_claims(home, kept.id)
