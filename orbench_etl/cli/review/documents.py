"""`orbench documents`: what was read, and a reviewer's corrections to it."""

from datetime import datetime
from typing import Annotated

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, ReviewerOption, open_home, print_json, print_table, say
from orbench_etl.cli.review.claims import Reason
from orbench_etl.domain.documents import DocumentKind, Outcome

app = typer.Typer()
documents = typer.Typer(help="List, correct and merge documents.", no_args_is_help=True)
app.add_typer(documents, name="documents")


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
def edit(
    document: Annotated[str, typer.Argument(metavar="ID")],
    reviewer: ReviewerOption,
    lab: Annotated[str | None, typer.Option(help="The id of the lab that published it.")] = None,
    kind: Annotated[DocumentKind | None, typer.Option(help="What it is.")] = None,
    title: Annotated[str | None, typer.Option(help="Its title.")] = None,
    published: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Its date.")] = None,
    reason: Reason = None,
    home: HomeOption = None,
) -> None:
    """Correct a document's lab, kind, title or date. No later crawl overwrites it."""
    from orbench_etl.pipeline.ingest.edits import edit_document

    day = published.date() if published else None
    edit_document(open_home(home), document, reviewer, lab_id=lab, kind=kind, title=title, published=day, reason=reason)
    say(f"{document} is corrected. Next: orbench publish")


@documents.command()
def merge(
    duplicate: Annotated[str, typer.Argument(help="The id of the copy, or of the earlier edition.")],
    into: Annotated[str, typer.Argument(help="The id of the document whose current revision counts.")],
    reviewer: ReviewerOption,
    reason: Reason = None,
    home: HomeOption = None,
) -> None:
    """Make two documents one. Decisions and old ids survive."""
    from orbench_etl.pipeline.ingest.edits import merge_documents

    merge_documents(open_home(home), duplicate, into, reviewer, reason=reason)
    say(f"{duplicate} is now part of {into}. Next: orbench publish")
