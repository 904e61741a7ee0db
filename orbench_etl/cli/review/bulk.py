"""`orbench bulk`: approve, reject or correct all the pending claims of an exhibit or a filter, in one step."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from orbench_etl.cli.common import HomeOption, ReviewerOption, note, open_home, say
from orbench_etl.cli.review.claims import (
    Metric,
    ModelId,
    Reason,
    SampleSize,
    Setting,
    SubjectOption,
    Subset,
    UnitOption,
)
from orbench_etl.cli.review.queue import print_rows
from orbench_etl.domain.errors import InputError

if TYPE_CHECKING:
    from orbench_etl.pipeline.review.bulk import Batch
    from orbench_etl.pipeline.review.queue import Listed
    from orbench_etl.review.decisions import Step
    from orbench_etl.store.home import Home

app = typer.Typer()
bulk = typer.Typer(help="Decide all the pending claims of an exhibit or a filter.", no_args_is_help=True)
app.add_typer(bulk, name="bulk")


def _only(help_text: str) -> Any:
    return typer.Option(help=help_text, rich_help_panel="Which claims")


Exhibit = Annotated[str | None, _only("An exhibit's id, from `orbench documents show`.")]
Document = Annotated[str | None, _only("A document's id.")]
Benchmark = Annotated[str | None, _only("A benchmark's id.")]
Lab = Annotated[str | None, _only("The lab that published the documents.")]
Label = Annotated[str | None, _only("A model's name as printed.")]
WithWarning = Annotated[str | None, _only("Those with this warning or flag.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="List the claims, and decide nothing.")]


@bulk.command()
def approve(
    reviewer: ReviewerOption,
    exhibit: Exhibit = None,
    document: Document = None,
    benchmark: Benchmark = None,
    lab: Lab = None,
    label: Label = None,
    warning: WithWarning = None,
    unmatched: Annotated[bool, typer.Option("--unmatched", help="Also those whose name is unknown.")] = False,
    model: ModelId = None,
    dry_run: DryRun = False,
    reason: Reason = None,
    home: HomeOption = None,
) -> None:
    """Approve those that have a model, and no warning but the one that --warning names."""
    from orbench_etl.pipeline.review import decisions
    from orbench_etl.pipeline.review.model_choice import ModelChoice, settle_name

    if model and not label:
        raise typer.BadParameter("--model says what one name means, so give that name with --label.")
    opened = open_home(home)
    batch = _pending(
        opened, exhibit=exhibit, document=document, benchmark=benchmark, lab=lab, label=label, warning=warning
    )
    if batch.warned:
        note(f"Left pending: {len(batch.warned)} with warnings. --warning NAME approves those of one kind.")
    if batch.unmatched and not (unmatched or model):
        note(f"Left pending: {len(batch.unmatched)} with an unknown name. Give --label with --model, or --unmatched.")
    rows = batch.ready + (batch.unmatched if unmatched or model else [])
    model = decisions.known_model_id(opened, model)

    def decide(seen: dict[str, int], step: "Step") -> None:
        decisions.approve(opened, seen, step, model_id=model)
        if model and label:
            for document_id in sorted({row.document.id for row in batch.unmatched}):
                settle_name(opened, document_id, label, ModelChoice(model), step)

    _decide(rows, "approved", reviewer, reason, dry_run, decide)


@bulk.command()
def reject(
    reviewer: ReviewerOption,
    exhibit: Exhibit = None,
    document: Document = None,
    benchmark: Benchmark = None,
    lab: Lab = None,
    label: Label = None,
    warning: WithWarning = None,
    dry_run: DryRun = False,
    reason: Reason = None,
    home: HomeOption = None,
) -> None:
    """Reject them all."""
    from orbench_etl.pipeline.review import decisions

    opened = open_home(home)
    batch = _pending(
        opened, exhibit=exhibit, document=document, benchmark=benchmark, lab=lab, label=label, warning=warning
    )
    _decide(batch.rows, "rejected", reviewer, reason, dry_run, lambda seen, step: decisions.reject(opened, seen, step))


@bulk.command()
def correct(
    reviewer: ReviewerOption,
    exhibit: Exhibit = None,
    document: Document = None,
    benchmark: Benchmark = None,
    lab: Lab = None,
    label: Label = None,
    warning: WithWarning = None,
    metric: Metric = None,
    subset: Subset = None,
    setting: Setting = None,
    subject: SubjectOption = None,
    unit: UnitOption = None,
    sample_size: SampleSize = None,
    model: ModelId = None,
    dry_run: DryRun = False,
    reason: Reason = None,
    home: HomeOption = None,
) -> None:
    """Say what they mean, as mapping a row does on the desk. They stay pending, for `orbench bulk approve`."""
    from orbench_etl.pipeline.review.mapping import checked_overrides, map_claims
    from orbench_etl.review.decisions import Overrides

    parts = {
        "metric": metric,
        "subset": subset,
        "subject": subject,
        "unit": unit,
        "sample_size": sample_size,
        "model_id": model,
    }
    given: dict[str, Any] = {name: value for name, value in parts.items() if value is not None}
    overrides = Overrides.model_validate(given | ({} if setting is None else {"setting": setting.strip() or None}))
    opened = open_home(home)
    batch = _pending(
        opened, exhibit=exhibit, document=document, benchmark=benchmark, lab=lab, label=label, warning=warning
    )
    if dry_run:
        checked_overrides(opened, (row.claim.id for row in batch.rows), overrides)
    _decide(
        batch.rows, "corrected", reviewer, reason, dry_run, lambda seen, step: map_claims(opened, seen, overrides, step)
    )


def _pending(home: "Home", **wanted: Any) -> "Batch":
    from orbench_etl.pipeline.review.bulk import pending_claims
    from orbench_etl.pipeline.review.queue import QueueFilter, checked_filter

    if not any(wanted.values()):
        raise typer.BadParameter(f"Say which claims, with one or more of: {', '.join(f'--{name}' for name in wanted)}.")
    return pending_claims(home, checked_filter(home, QueueFilter(**wanted)))


def _decide(
    rows: "list[Listed]",
    done: str,
    reviewer: str,
    reason: str | None,
    dry_run: bool,
    decide: "Callable[[dict[str, int], Step], object]",
) -> None:
    from orbench_etl.pipeline.review.bulk import versions
    from orbench_etl.review.decisions import Step

    if dry_run:
        print_rows(rows, title=f"{len(rows)} would be {done}.")
    elif rows:
        decide(versions(rows), step := Step.by(reviewer, reason))
        say(f"{len(rows)} {done}. To take that back: orbench undo {step.id}")
    else:
        raise InputError(f"No pending claim is left to be {done}. `orbench queue` lists what is waiting.")
