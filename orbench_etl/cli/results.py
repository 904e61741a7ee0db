"""`orbench results`: every number that was read, reviewed or not."""

from typing import TYPE_CHECKING, Annotated

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, note, open_home, print_json, print_table, say

if TYPE_CHECKING:
    from orbench_etl.store.home import Home

app = typer.Typer()

_MOST_ROWS = 200
_HEADERS = ("Benchmark", "Model", "Value", "Setting", "Document", "Place", "Claim", "Id")


@app.command()
def results(
    model: Annotated[str | None, typer.Option(help="A model's id or name.")] = None,
    benchmark: Annotated[str | None, typer.Option(help="A benchmark's id, or its name as printed.")] = None,
    lab: Annotated[str | None, typer.Option(help="The lab that published the document.")] = None,
    document: Annotated[str | None, typer.Option(help="A document's id.")] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """List the numbers that documents report, on any benchmark. Only those with an approved claim are reviewed."""
    from itertools import islice

    from orbench_etl.pipeline.extraction.results import list_results

    opened = open_home(home)
    records = list_results(opened, model=model, benchmark=benchmark, lab=lab, document_id=document)
    if as_json:
        print_json(records)
    elif shown := list(islice(records, None if model or benchmark or document else _MOST_ROWS)):
        print_table(_HEADERS, map(_row, shown))
        if more := sum(1 for _ in records):
            say(f"{more} more are not shown. Add --model, --benchmark or --document, or use --json.")
    else:
        say("No results match. `orbench benchmarks discover` lists the benchmarks that documents report.")
    note_unread(opened)


def note_unread(home: "Home") -> None:
    from orbench_etl.pipeline.extraction.extract import unread_snapshots

    if unread := set(unread_snapshots(home).values()):
        note(f"{len(unread)} document(s) wait to be read, so this list may lack their results. Next: orbench run")


def _row(record: dict[str, object]) -> tuple[object, ...]:
    place = ", ".join(filter(None, (str(record["locator"]), f"page {record['page']}" if record["page"] else "")))
    value = f"{record['value']}{'%' if record['unit'] == 'percent' else ''}"
    printed = (record["benchmark_label"], record["model_label"], value, record["setting"])
    return *printed, record["title"], place, record["status"], record["claim_id"]
