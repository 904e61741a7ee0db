"""The review desk's own pages on the command line: the queue, a claim among its rivals, and the history."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, ReviewerOption, note, open_home, print_json, print_table, say
from orbench_etl.cli.review.claims import Reason, claims
from orbench_etl.domain.claims import UNSPECIFIED_SUBSET
from orbench_etl.domain.errors import InputError

if TYPE_CHECKING:
    from orbench_etl.pipeline.review.history import StepSummary
    from orbench_etl.pipeline.review.queue import Listed

app = typer.Typer()

ClaimId = Annotated[str, typer.Argument(metavar="ID")]
_TITLE_WIDTH = 40
_COLUMNS = ("id", "status", "benchmark", "model_label", "value", "metric", "subset", "setting", "title", "warnings")


@app.command()
def queue(
    benchmark: Annotated[str | None, typer.Option(help="Only this benchmark's claims.")] = None,
    lab: Annotated[str | None, typer.Option(help="Only those in this lab's documents.")] = None,
    document: Annotated[str | None, typer.Option(help="Only those in the document with this id.")] = None,
    warning: Annotated[str | None, typer.Option(help="Only those with this warning or flag.")] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """List the claims that wait for review, with what would change a ranking first."""
    from orbench_etl.pipeline.review.priority import Impact
    from orbench_etl.pipeline.review.queue import QueueFilter, whole_queue

    rows = whole_queue(open_home(home), QueueFilter(benchmark=benchmark, lab=lab, warning=warning, document=document))
    records = [_record(row) | {"impact": Impact(row.claim.priority).name.lower()} for row in rows]
    if as_json:
        print_json(records)
    elif records:
        _print_records(records, "impact")
    else:
        say("Nothing is waiting.")


@claims.command()
def compare(claim: ClaimId, as_json: JsonOption = False, home: HomeOption = None) -> None:
    """Show the rank that a claim would take, its conflicts, and what other sources say for its model."""
    from orbench_etl.pipeline.review.claim_context import claim_context

    context = claim_context(open_home(home), claim)
    ranks = [
        {"view": each.view, "rank": each.row.rank, "models": each.models, "claim_id": each.row.score.claim_id}
        for each in context.ranks
    ]
    related = {
        "conflicts": [_record(row) for row in context.conflicts],
        "replaces": [_record(context.predecessor)] if context.predecessor else [],
        "elsewhere": [_record(row) for row in context.elsewhere],
    }
    if as_json:
        print_json([{"id": claim, "needs": context.needs, "ranks": ranks, **related}])
        return
    say(f"{claim}: {context.claim.model_label}, {context.claim.value}, {context.claim.status}")
    for need in context.needs:
        say(f"  It cannot rank: {need}.")
    for rank in ranks:
        holder = "" if rank["claim_id"] == claim else f", held by the model's other score {rank['claim_id']}"
        say(f"  In the view '{rank['view']}': rank {rank['rank']} of {rank['models']}{holder}.")
    for name, records in related.items():
        if records:
            _print_records(records, title=f"\n{name.capitalize()}")


@claims.command("approve-table")
def approve_table(
    claim: Annotated[str, typer.Argument(metavar="ID", help="Any claim that stands in the table.")],
    reviewer: ReviewerOption,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the claims, and decide nothing.")] = False,
    reason: Reason = None,
    home: HomeOption = None,
) -> None:
    """Approve, in one step, a table's pending claims that have no warnings, on every tracked benchmark."""
    from orbench_etl.pipeline.review import bulk, decisions

    opened = open_home(home)
    batch = bulk.pending_claims(opened, bulk.table_of(opened, claim))
    clean = [*batch.ready, *batch.unmatched]
    if dry_run:
        print_rows(clean, title=f"{len(clean)} would be approved.")
    elif clean:
        decisions.approve(opened, bulk.versions(clean), reviewer, reason=reason)
        say(f"{len(clean)} approved: {' '.join(row.claim.id for row in clean)}\nNext: orbench publish")
    else:
        raise InputError(
            f"The table of claim {claim} has no pending claim without warnings. Decide its claims one by one."
        )
    if batch.warned:
        note(f"Left pending, with warnings: {' '.join(row.claim.id for row in batch.warned)}")


@app.command()
def decisions(
    as_json: JsonOption = False,
    everything: Annotated[
        bool, typer.Option("--all", help="With --json, add imports, releases and rollbacks.")
    ] = False,
    home: HomeOption = None,
) -> None:
    """Print the history, oldest first. With --json, this is the export of every decision."""
    from orbench_etl.pipeline.review.history import whole_history
    from orbench_etl.pipeline.review.queries import list_decisions

    if as_json:
        print_json(list_decisions(open_home(home), with_events=everything))
        return
    rows = (
        (f"{step.at:%Y-%m-%d %H:%M}", step.reviewer, _in_brief(step), step.reason, step.id if step.can_undo else None)
        for step in whole_history(open_home(home))
    )
    print_table(("When (UTC)", "Who", "What", "Why", "Step"), rows)


@app.command()
def undo(
    step: Annotated[str, typer.Argument(help="From `orbench decisions`.")],
    reviewer: ReviewerOption,
    reason: Reason = None,
    home: HomeOption = None,
) -> None:
    """Take back a whole step, such as a table's approval or a merge, with any alias or model that came with it."""
    from orbench_etl.pipeline.review.history import confirmation_of
    from orbench_etl.pipeline.review.undo import undo_step
    from orbench_etl.review.decisions import Step

    opened, undoing = open_home(home), Step.by(reviewer, reason)
    undo_step(opened, step, undoing)
    if done := confirmation_of(opened, undoing.id):
        say(f"Done: {_in_brief(done.step)}. Next: orbench publish")
        for edit in done.kept:
            note(f"The registry keeps this, which approved claims rest on: {edit}.")


def _in_brief(step: "StepSummary") -> str:
    subjects: dict[str, list[str]] = {}
    for each in step.decisions:
        subjects.setdefault(each.action, []).append(each.claim_id or each.document_id or each.after["subject"])
    parts = [f"{action} {ids[0] if len(ids) == 1 else f'×{len(ids)}'}" for action, ids in subjects.items()]
    return "; ".join([*parts, *step.edits])


def print_rows(rows: "list[Listed]", title: str) -> None:
    _print_records([_record(row) for row in rows], title=title)


def _record(row: "Listed") -> dict[str, Any]:
    fields = ("id", "version", "status", "benchmark", "model_label", "model_id", "value", "metric", "subset", "setting")
    return {name: getattr(row.claim, name) for name in (*fields, "warnings", "flags")} | {
        "document_id": row.document.id,
        "title": row.document.title,
        "exhibit_id": row.sighting.exhibit_id,
        "page": row.sighting.page,
        "locator": row.sighting.locator,
    }


def _print_records(records: list[dict[str, Any]], *more: str, title: str | None = None) -> None:
    columns = (*_COLUMNS, *more)
    shown = (
        each
        | {"warnings": ", ".join(each["warnings"] + each["flags"]), "title": each["title"][:_TITLE_WIDTH]}
        | ({"subset": None} if each["subset"] == UNSPECIFIED_SUBSET else {})
        for each in records
    )
    headers = [name.replace("_", " ").capitalize() for name in columns]
    print_table(headers, ([each[name] for name in columns] for each in shown), title)
