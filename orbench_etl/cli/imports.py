"""`orbench import`: documents that a person saved."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, note, open_home, print_json, print_table, progress_bar, say
from orbench_etl.cli.model_edits import ByOption, who
from orbench_etl.domain.documents import Outcome
from orbench_etl.domain.errors import InputError

if TYPE_CHECKING:
    from orbench_etl.pipeline.ingest.import_summary import ImportSummary

app = typer.Typer()

_KINDS = "launch_post, system_card, model_card, technical_report, paper or other."


@app.command("import")
def import_(
    path: Annotated[Path, typer.Argument(help="A file, a folder, or a CSV index with a column `file`.")],
    lab: Annotated[str | None, typer.Option(metavar="ID", help="The lab that published it.")] = None,
    kind: Annotated[str | None, typer.Option("--kind", metavar="KIND", help=_KINDS)] = None,
    title: Annotated[str | None, typer.Option(help="Default: the title that it prints.")] = None,
    published: Annotated[str | None, typer.Option(metavar="DATE", help="Default: the date that it prints.")] = None,
    url: Annotated[str | None, typer.Option(help="Where it was published. It is cited, and never fetched.")] = None,
    by: ByOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Archive saved documents, and extract their claims for review. Exits with 1 if one cannot be read."""
    from orbench_etl.inputs.dates import parse_date
    from orbench_etl.pipeline.ingest.imports import import_items
    from orbench_etl.pipeline.ingest.index import ImportMetadata, items_at, parse_kind, parse_url

    try:
        given = ImportMetadata(
            lab, parse_kind(kind), title, parse_date(published) if published else None, parse_url(url)
        )
    except InputError as error:
        raise typer.BadParameter(str(error)) from error
    items = items_at(path, given)
    with open_home(home) as opened, progress_bar("Reading") as progress:
        summary = import_items(opened, items, progress, by=who(by))
    if as_json:
        print_json(asdict(each) | {"outcome": each.outcome} for each in summary.documents)
    else:
        _print_summary(summary)
    _print_problems(summary)
    raise typer.Exit(1 if summary.problems or summary.unreadable else 0)


def _print_summary(summary: "ImportSummary") -> None:
    found = [each for each in summary.documents if each.outcome in (Outcome.CLAIMS, Outcome.MENTIONED)]
    if shown := summary.documents if len(summary.documents) == 1 else found:
        rows = [(x.document_id, x.title, x.lab, x.kind, x.published, x.outcome, x.pending_claims) for x in shown]
        print_table(("Id", "Title", "Lab", "Kind", "Published", "Outcome", "Pending claims"), rows)
    say(summary.line())
    for line in summary.outcome_lines():
        say(line)
    if summary.pending_claims:
        say(f"Claims awaiting review: {summary.pending_claims} ({summary.new_claims} new).")
        say("Next: orbench serve, or orbench claims list --status pending")
    elif summary.documents:
        say("No claim awaits review. Next: orbench publish")


def _print_problems(summary: "ImportSummary") -> None:
    for line in summary.notes:
        note(f"Note: {line}")
    for each in summary.unreadable:
        note(f"Unreadable: {each.file}: {each.cause}")
    for problem in summary.problems:
        note(f"Not imported: {problem}")
