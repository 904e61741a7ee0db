"""`orbench claims`: look at claims, and decide them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, ReviewerOption, note, open_home, print_json, say
from orbench_etl.domain.claims import Interpretation, Status, Subject, Unit

if TYPE_CHECKING:
    from orbench_etl.store.home import Home

app = typer.Typer()
claims = typer.Typer(help="Look at claims, and decide them.", no_args_is_help=True)
app.add_typer(claims, name="claims")

_ID_HELP = "Write ID@VERSION to act only on the version that you saw, or to overrule another reviewer."
Ids = Annotated[list[str], typer.Argument(metavar="ID...", help=_ID_HELP)]
Reason = Annotated[str | None, typer.Option(help="Why. It is kept in the history, and published with the change.")]
ModelId = Annotated[str | None, typer.Option("--model", help="The registry id of the model that the label means.")]
Metric = Annotated[str | None, typer.Option(help="What the number measures, such as over_refusal.")]
Subset = Annotated[str | None, typer.Option(help="Which prompts, such as hard-1k.")]
Setting = Annotated[str | None, typer.Option(help="How the model ran. An empty text removes the setting.")]
SubjectOption = Annotated[Subject | None, typer.Option("--subject", help="Only a model ranks.")]
UnitOption = Annotated[Unit | None, typer.Option("--unit", help="How the number is printed.")]
SampleSize = Annotated[int | None, typer.Option(help="The number of prompts.")]


@claims.command("list")
def list_(
    status: Annotated[Status | None, typer.Option(help="Only claims with this status.")] = None,
    benchmark: Annotated[str | None, typer.Option(help="Only this benchmark's.")] = None,
    lab: Annotated[str | None, typer.Option(help="Only those in this lab's documents.")] = None,
    document: Annotated[str | None, typer.Option(help="Only those in the document with this id.")] = None,
    warning: Annotated[str | None, typer.Option(help="Only those with this warning or flag.")] = None,
    flagged: Annotated[bool, typer.Option("--flagged", help="Only those that need another look.")] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """List claims, by document."""
    from orbench_etl.cli.review.claim_text import print_claims
    from orbench_etl.pipeline.review.queries import list_claims

    records = list_claims(
        open_home(home),
        status=status,
        benchmark=benchmark,
        lab=lab,
        document_id=document,
        warning=warning,
        flagged=flagged,
    )
    (print_json if as_json else print_claims)(records)


@claims.command()
def show(
    ids: Annotated[list[str], typer.Argument(metavar="ID...")], as_json: JsonOption = False, home: HomeOption = None
) -> None:
    """Show a claim with its evidence, its warnings and its history."""
    from orbench_etl.cli.review.claim_text import print_claim
    from orbench_etl.pipeline.review.queries import show_claim

    opened = open_home(home)
    records = [show_claim(opened, claim_id) for claim_id in _seen(ids)]
    if as_json:
        print_json(records)
    else:
        for record in records:
            print_claim(record)


@claims.command()
def approve(
    ids: Ids, reviewer: ReviewerOption, model: ModelId = None, reason: Reason = None, home: HomeOption = None
) -> None:
    """Let claims into the next release."""
    from orbench_etl.pipeline.review import decisions

    opened, seen = open_home(home), _seen(ids)
    count = decisions.approve(opened, seen, reviewer, model_id=model, reason=reason)
    _note_unranked(opened, seen)
    _report("approved", count, len(seen))


@claims.command()
def reject(ids: Ids, reviewer: ReviewerOption, reason: Reason = None, home: HomeOption = None) -> None:
    """Say that the document does not make these claims."""
    from orbench_etl.pipeline.review import decisions

    seen = _seen(ids)
    _report("rejected", decisions.reject(open_home(home), seen, reviewer, reason=reason), len(seen))


@claims.command()
def withdraw(ids: Ids, reviewer: ReviewerOption, reason: Reason = None, home: HomeOption = None) -> None:
    """Confirm that the publisher took these numbers back."""
    from orbench_etl.pipeline.review import decisions

    seen = _seen(ids)
    _report("withdrawn", decisions.withdraw(open_home(home), seen, reviewer, reason=reason), len(seen))


@claims.command()
def keep(ids: Ids, reviewer: ReviewerOption, reason: Reason = None, home: HomeOption = None) -> None:
    """Clear the flags of approved claims, and leave them as they were approved."""
    from orbench_etl.pipeline.review import decisions

    say(f"{decisions.keep(open_home(home), _seen(ids), reviewer, reason=reason)} kept as approved.")


@claims.command()
def undo(ids: Ids, reviewer: ReviewerOption, reason: Reason = None, home: HomeOption = None) -> None:
    """Take back the last decision on each claim. Both stay in the history."""
    from orbench_etl.pipeline.review import decisions
    from orbench_etl.pipeline.review.queries import show_claim

    opened = open_home(home)
    for claim_id in decisions.undo(opened, _seen(ids), reviewer, reason=reason):
        say(f"{claim_id} is now {show_claim(opened, claim_id)['status']}.")


@claims.command()
def correct(
    claim: Annotated[str, typer.Argument(metavar="ID", help=_ID_HELP)],
    reviewer: ReviewerOption,
    value: Annotated[str | None, typer.Option(help="The digits as printed.")] = None,
    metric: Metric = None,
    subset: Subset = None,
    setting: Setting = None,
    subject: SubjectOption = None,
    unit: UnitOption = None,
    sample_size: SampleSize = None,
    model: ModelId = None,
    reason: Reason = None,
    home: HomeOption = None,
) -> None:
    """Supersede a claim with a corrected one, which is approved at once."""
    from orbench_etl.pipeline.review import corrections
    from orbench_etl.pipeline.review.decisions import get_claim

    opened = open_home(home)
    [(claim_id, version)] = _seen([claim]).items()
    with opened.read() as session:
        held = get_claim(session, claim_id)
    changes = _given(metric=metric, subset=subset, setting=setting, subject=subject, unit=unit, sample_size=sample_size)
    entry = corrections.TypedClaim(value or held.value, replace(held.interpretation, **changes), model)
    typed = corrections.correct(opened, claim_id, version, entry, reviewer, reason=reason)
    _note_unranked(opened, [typed])
    say(f"{typed} is approved in place of {claim_id}. Next: orbench publish")


@claims.command()
def add(
    document: Annotated[str, typer.Argument(help="The document's id, from `orbench documents list`.")],
    reviewer: ReviewerOption,
    label: Annotated[str, typer.Option(help="The model's name as printed.")],
    value: Annotated[str, typer.Option(help="The digits as printed.")],
    page: Annotated[int | None, typer.Option(help="Counted from 1. Needed where the document has pages.")] = None,
    locator: Annotated[str | None, typer.Option(help="Such as 'Figure 3'. Needed where it has none.")] = None,
    quote: Annotated[str | None, typer.Option(help="A few words that stand beside the number.")] = None,
    benchmark: Annotated[str, typer.Option(help="The benchmark's id.")] = "or-bench",
    metric: Metric = None,
    subset: Subset = None,
    setting: Setting = None,
    subject: SubjectOption = None,
    unit: UnitOption = None,
    sample_size: SampleSize = None,
    model: ModelId = None,
    reason: Reason = None,
    home: HomeOption = None,
) -> None:
    """Type in a number that only a chart shows. It is approved at once."""
    from orbench_etl.pipeline.review import corrections

    parts = _given(metric=metric, subset=subset, setting=setting, subject=subject, unit=unit, sample_size=sample_size)
    entry = corrections.TypedClaim(value, Interpretation(**parts), model)
    typed = corrections.add_claim(
        opened := open_home(home),
        document,
        benchmark,
        label,
        entry,
        reviewer,
        page=page,
        locator=locator,
        quote=quote,
        reason=reason,
    )
    _note_unranked(opened, [typed])
    say(f"{typed} is added and approved. Next: orbench publish")


def _seen(ids: list[str]) -> dict[str, int | None]:
    parts = [each.strip().partition("@") for each in ids]
    if any(at and not version.isdecimal() for _, at, version in parts):
        raise typer.BadParameter("After '@' comes the version number that `orbench claims show` prints.")
    return {claim_id: int(version) if at else None for claim_id, at, version in parts}


def _note_unranked(home: "Home", claim_ids: Iterable[str]) -> None:
    from orbench_etl.pipeline.review.queries import needs_of

    for claim_id, lacks in needs_of(home, claim_ids).items():
        note(f"{claim_id} will be published but not ranked: {'; '.join(lacks)}. `orbench claims correct` changes that.")


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _report(status: str, count: int, asked: int) -> None:
    already = f" {asked - count} already {status}, and left as decided." if count < asked else ""
    say(f"{count} {status}.{already} Next: orbench publish")
