"""`orbench benchmarks`: which benchmarks are known, which are reported, and which are tracked."""

from typing import TYPE_CHECKING, Annotated

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, note, open_home, print_json, print_table, progress_bar, say
from orbench_etl.cli.model_edits import ByOption, who
from orbench_etl.cli.results import note_unread

if TYPE_CHECKING:
    from orbench_etl.store.home import Home

app = typer.Typer()
benchmarks = typer.Typer(help="List benchmarks, and choose which to track.", no_args_is_help=True)
app.add_typer(benchmarks, name="benchmarks")

_MOST_DISCOVERED = 100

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
def track(ids: Ids, by: ByOption = None, home: HomeOption = None) -> None:
    """Track benchmarks, and make their claims from the stored results. Fetches nothing."""
    from orbench_etl.pipeline.catalog.benchmarks import set_tracked

    opened = open_home(home)
    set_tracked(opened, ids, tracked=True, by=who(by))
    _make_claims(opened, ids)


@benchmarks.command()
def discover(as_json: JsonOption = False, home: HomeOption = None) -> None:
    """List the benchmarks that documents report and that are not tracked, by the number of labs that report them."""
    from orbench_etl.pipeline.catalog.discovery import discover_benchmarks

    opened = open_home(home)
    records = [each.record() for each in discover_benchmarks(opened)]
    if as_json:
        print_json(records)
    elif records:
        columns = ("label", "labs", "documents", "models", "results", "benchmark")
        rows = ([record[name] for name in columns] for record in records[:_MOST_DISCOVERED])
        print_table(("Benchmark", "Labs", "Documents", "Models", "Results", "Id"), rows)
        if len(records) > _MOST_DISCOVERED:
            say(f"{len(records) - _MOST_DISCOVERED} more are not shown. --json lists all.")
        say('Next: orbench benchmarks add "NAME"')
    else:
        say("No document reports a benchmark that is not tracked.")
    note_unread(opened)


@benchmarks.command()
def add(
    label: Annotated[str, typer.Argument(help="A name that `discover` lists.")],
    by: ByOption = None,
    home: HomeOption = None,
) -> None:
    """Track a benchmark by its printed name. If the catalog lacks it, write its spec to the home's benchmarks/."""
    from orbench_etl.pipeline.catalog.discovery import add_benchmark
    from orbench_etl.pipeline.extraction.extract import read_snapshots

    opened = open_home(home)
    with progress_bar("Reading") as progress:
        read_snapshots(opened, progress=progress)
    benchmark, path = add_benchmark(opened, label, who(by))
    if path:
        [metric] = benchmark.metrics
        say(f"Wrote {path}. Check its guesses: {metric.better} is better, and the scale is {metric.scale}.")
    _make_claims(opened, [benchmark.id])


@benchmarks.command()
def untrack(ids: Ids, by: ByOption = None, home: HomeOption = None) -> None:
    """Stop reading and publishing benchmarks. Their claims and decisions stay in the home."""
    from orbench_etl.pipeline.catalog.benchmarks import set_tracked

    set_tracked(open_home(home), ids, tracked=False, by=who(by))
    say(f"No longer tracking {', '.join(ids)}. Next: orbench publish")


def _make_claims(home: "Home", ids: list[str]) -> None:
    from orbench_etl.pipeline.extraction.extract import read_documents
    from orbench_etl.pipeline.extraction.resolve import resolve_claims

    with progress_bar("Reading") as progress:
        summary = read_documents(home, progress=progress)
    resolve_claims(home)
    for failure in summary.unreadable:
        note(f"{failure.title} could not be read. {failure.cause}")
    say(f"Tracking {', '.join(ids)}. Documents read: {summary.documents}. New claims: {summary.new_claims}.")
    say("Next: orbench claims list --status pending")
