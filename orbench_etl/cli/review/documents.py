"""`orbench documents`: what was read, and a reviewer's corrections to it."""

from typing import Annotated, Any

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, ReviewerOption, open_home, print_json, print_table, say
from orbench_etl.cli.review.claims import Reason
from orbench_etl.domain.documents import DocumentKind, Outcome

app = typer.Typer()
documents = typer.Typer(help="List, correct and merge documents.", no_args_is_help=True)
app.add_typer(documents, name="documents")

DocumentId = Annotated[str, typer.Argument(metavar="ID")]


@documents.command("list")
def list_(
    outcome: Annotated[Outcome | None, typer.Option(help="`mentioned` lists those that may hide a score.")] = None,
    lab: Annotated[str | None, typer.Option(help="Only this lab's.")] = None,
    benchmark: Annotated[str | None, typer.Option(help="Only the readings for this benchmark.")] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """List documents, with what reading each for each benchmark gave."""
    from orbench_etl.pipeline.review.queries import list_documents

    records = list_documents(open_home(home), lab=lab, benchmark=benchmark, outcome=outcome)
    if as_json:
        print_json(records)
        return
    fields = ("id", "lab", "kind", "published", "title", "benchmark", "outcome")
    print_table([name.capitalize() for name in fields], ([record[name] for name in fields] for record in records))


@documents.command()
def show(document: DocumentId, as_json: JsonOption = False, home: HomeOption = None) -> None:
    """What a document reports for its own models, and its exhibits with the state of their claims."""
    from orbench_etl.pipeline.review.exhibits import document_views, own_scores

    opened = open_home(home)
    views = document_views(opened, document)
    records = [
        {
            "exhibit_id": each.id,
            **{name: getattr(each.exhibit, name) for name in ("kind", "page", "locator", "caption")},
        }
        | {"results": len(each.numbers), "states": dict(each.counts), "unknown_names": list(each.unknown_names)}
        for each in views
    ]
    if as_json:
        print_json(records)
        return
    if not views:
        say("No result has been read from it. `orbench documents list` says why.")
        return
    for model, scores in own_scores(opened, views).items():
        rows = (
            (label, each.result.value, each.result.setting, each.state, view.id)
            for label, own in scores.items()
            for view, each in own
        )
        print_table(("Benchmark", "Value", "Setting", "State", "Exhibit"), rows, model)
    states = (", ".join(f"{count} {state}" for state, count in each.counts.items()) for each in views)
    listed = (
        (each.id, each.exhibit.locator, each.exhibit.page, words) for each, words in zip(views, states, strict=True)
    )
    print_table(("Exhibit", "Where", "Page", "Results"), listed, "\nExhibits")


@documents.command()
def edit(
    document: DocumentId,
    reviewer: ReviewerOption,
    lab: Annotated[str | None, typer.Option(help="The lab that published it. Empty clears it.")] = None,
    kind: Annotated[DocumentKind | None, typer.Option(help="What it is.")] = None,
    title: Annotated[str | None, typer.Option(help="Its title.")] = None,
    published: Annotated[str | None, typer.Option(metavar="DATE", help="Its date. Empty clears it.")] = None,
    reason: Reason = None,
    home: HomeOption = None,
) -> None:
    """Correct a document's lab, kind, title or date. No later crawl overwrites it."""
    from orbench_etl.catalog.labs import lab_id_for, load_labs
    from orbench_etl.cli.model_edits import day
    from orbench_etl.pipeline.ingest.edits import edit_document
    from orbench_etl.review.decisions import DocumentState, Step

    given = {"lab_id": lab, "kind": kind, "title": (title or "").strip() or None, "published": published}
    facts: dict[str, Any] = {name: value or None for name, value in given.items() if value is not None}
    if published:
        facts["published"] = day(published, "--published")
    opened = open_home(home)
    if lab:
        facts["lab_id"] = lab_id_for(lab, load_labs(opened.path))
    has_moved = edit_document(opened, document, DocumentState(**facts), Step.by(reviewer, reason))
    moved = " An edition that the wrong date had held back is now the current one." if has_moved else ""
    say(f"{document} is corrected.{moved} Next: orbench publish")


@documents.command("use-revision")
def use_revision(
    document: DocumentId,
    revision: Annotated[str, typer.Argument(metavar="SHA256", help="The revision's hash, or its start.")],
    reviewer: ReviewerOption,
    reason: Reason = None,
    home: HomeOption = None,
) -> None:
    """Make an archived edition the current one, and read it."""
    from orbench_etl.pipeline.ingest.edits import switch_revision
    from orbench_etl.review.decisions import Step

    switch_revision(open_home(home), document, revision, step := Step.by(reviewer, reason))
    say(f"{document} now stands on that revision. To take that back: orbench undo {step.id}\nNext: orbench queue")


@documents.command("set-aside")
def set_aside(document: DocumentId, reviewer: ReviewerOption, reason: Reason = None, home: HomeOption = None) -> None:
    """Take a file that does not belong here out of the lists and the releases."""
    from orbench_etl.pipeline.ingest import edits
    from orbench_etl.review.decisions import Step

    edits.set_aside(open_home(home), document, step := Step.by(reviewer, reason))
    say(f"{document} is set aside. To take that back: orbench undo {step.id}")


@documents.command()
def checked(document: DocumentId, reviewer: ReviewerOption, reason: Reason = None, home: HomeOption = None) -> None:
    """Say that you have looked at its unread pictures, and typed in any score that they hold."""
    from orbench_etl.pipeline.ingest.edits import check_pictures
    from orbench_etl.review.decisions import Step

    check_pictures(open_home(home), document, None, Step.by(reviewer, reason))
    say(f"{document} is marked as checked, until it is revised.")


@documents.command()
def merge(
    duplicate: Annotated[str, typer.Argument(help="The id of the copy, or of the earlier edition.")],
    into: Annotated[str, typer.Argument(help="The id of the document whose current revision counts.")],
    reviewer: ReviewerOption,
    reason: Reason = None,
    home: HomeOption = None,
) -> None:
    """Make two documents one. The second keeps its facts; decisions and old ids survive."""
    from orbench_etl.pipeline.ingest.edits import merge_documents
    from orbench_etl.review.decisions import Step

    merge_documents(open_home(home), duplicate, into, step := Step.by(reviewer, reason))
    say(f"{duplicate} is now part of {into}. To take that back: orbench undo {step.id}\nNext: orbench publish")
