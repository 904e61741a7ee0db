"""`orbench benchmarks`: which benchmarks are known, and which are tracked."""

from typing import Annotated

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, note, open_home, print_json, print_table, progress_bar, say

app = typer.Typer()
benchmarks = typer.Typer(help="List benchmarks, and choose which to track.", no_args_is_help=True)
app.add_typer(benchmarks, name="benchmarks")

Ids = Annotated[list[str], typer.Argument(metavar="ID...")]


@benchmarks.command("list")
def list_(as_json: JsonOption = False, home: HomeOption = None) -> None:
    """List the shipped benchmarks and those in the home's benchmarks/ folder."""
    from orbench_etl.pipeline.catalog import benchmarks as catalog_benchmarks

    known = catalog_benchmarks.benchmarks(open_home(home)).values()
    if as_json:
        print_json({"id": each.id, "name": each.name, "tracked": each.tracked} for each in known)
    else:
        print_table(("Id", "Name", "Tracked"), ((each.id, each.name, "yes" if each.tracked else "") for each in known))


@benchmarks.command()
def track(ids: Ids, home: HomeOption = None) -> None:
    """Track benchmarks, and read the stored snapshots for them. Fetches nothing."""
    from orbench_etl.pipeline.catalog.benchmarks import set_tracked
    from orbench_etl.pipeline.extraction.extract import read_documents
    from orbench_etl.pipeline.extraction.resolve import resolve_claims

    opened = open_home(home)
    set_tracked(opened, ids, tracked=True)
    with progress_bar("Reading") as progress:
        summary = read_documents(opened, progress=progress)
    resolve_claims(opened)
    for failure in summary.unreadable:
        note(f"{failure.title} could not be read. {failure.cause}")
    say(f"Tracking {', '.join(ids)}. Documents read: {summary.documents}. New claims: {summary.new_claims}.")
    say("Next: orbench claims list --status pending")


@benchmarks.command()
def untrack(ids: Ids, home: HomeOption = None) -> None:
    """Stop reading and publishing benchmarks. Their claims and decisions stay in the home."""
    from orbench_etl.pipeline.catalog.benchmarks import set_tracked

    set_tracked(open_home(home), ids, tracked=False)
    say(f"No longer tracking {', '.join(ids)}. Next: orbench publish")
