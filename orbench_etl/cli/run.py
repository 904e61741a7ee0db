"""`orbench run`: from crawl to release."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, note, open_home, print_json, progress_bar, say

if TYPE_CHECKING:
    from orbench_etl.defs.run import RunReport

app = typer.Typer()


@app.command()
def run(
    sources: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Replaces the shipped sources. Nothing else is contacted.")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this source, or this lab. Repeatable.")
    ] = None,
    verbose: Annotated[bool, typer.Option("--verbose", help="Show Dagster's log.")] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Crawl, extract, resolve and publish. If a source fails, publishes the rest and exits with 1."""
    from orbench_etl.defs.resources import ProgressReporter
    from orbench_etl.defs.run import run_graph

    with open_home(home) as opened:
        report = run_graph(opened, sources, only or (), ProgressReporter(announced_bar), verbose=verbose)
    if as_json:
        print_json([asdict(report)])
    else:
        print_summary(report)
    print_problems(report)
    raise typer.Exit(0 if report.succeeded else 1)


@contextmanager
def announced_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A log file, which shows no bar, still gets a line for each stage."""
    note(f"{label} ...")
    with progress_bar(label) as report:
        yield report


def print_summary(report: "RunReport") -> None:
    for line in report.crawled:
        say(line)
    say(f"Documents read: {report.documents_read}. New claims in them: {report.new_claims}.")
    say(report.published or "Nothing was published, and the latest release stays as it is.")
    if report.awaiting_review:
        say(f"Claims awaiting review: {report.awaiting_review}. Next: orbench serve")


def print_problems(report: "RunReport") -> None:
    for line in report.notes:
        note(f"Note: {line}")
    for source_id, cause in report.failed_sources.items():
        note(f"Source {source_id} failed: {cause}")
    if report.failed_sources:
        note("What these sources gave earlier stays in the table. `orbench status` has the details.")
    for line in report.errors:
        note(f"Error: {line}")
