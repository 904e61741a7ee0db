"""The `orbench models` commands that change a home's registry."""

import getpass
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, note, open_home, print_json, print_table, say
from orbench_etl.domain.errors import InputError

if TYPE_CHECKING:
    from orbench_etl.registry.registry import Registry
    from orbench_etl.registry.sync_plan import SyncPlan
    from orbench_etl.store.home import Home

app = typer.Typer()

ModelId = Annotated[str, typer.Argument(metavar="ID")]
SourceOption = Annotated[str | None, typer.Option("--source", metavar="ID", help="As this source prints names.")]
ByOption = Annotated[
    str | None,
    typer.Option("--reviewer", envvar="ORBENCH_REVIEWER", help="The name for the history. Default: your login."),
]
ReleasedOption = Annotated[str | None, typer.Option("--released", "--release-date", metavar="DATE")]


@app.command()
def add(
    name: Annotated[str, typer.Argument(help="As its lab prints it.")],
    lab: Annotated[str, typer.Option(help="The lab's id or name.")],
    released: ReleasedOption = None,
    model_id: Annotated[str | None, typer.Option("--id", help="Default: made from the name.")] = None,
    aliases: Annotated[list[str] | None, typer.Option("--alias", help="Another name; may be repeated.")] = None,
    by: ByOption = None,
    home: HomeOption = None,
) -> None:
    """Add a model."""
    from orbench_etl.domain.models import Model
    from orbench_etl.pipeline.catalog.edits import add_model
    from orbench_etl.pipeline.catalog.models import load_registry

    when = day(released, "--released")
    with _changing(home) as opened:
        registry = load_registry(opened)
        model = Model(model_id or registry.free_id(name), name, *lab_named(lab, registry), when, tuple(aliases or ()))
        add_model(opened, model, who(by))
        say(f"Added {model.name} as {model.id}.")


@app.command()
def edit(
    model_id: ModelId,
    new_id: Annotated[str | None, typer.Option("--id", help="The old id keeps working.")] = None,
    name: Annotated[str | None, typer.Option()] = None,
    lab: Annotated[str | None, typer.Option(help="The lab's id or name.")] = None,
    released: ReleasedOption = None,
    by: ByOption = None,
    home: HomeOption = None,
) -> None:
    """Correct a model's id, name, lab or release date."""
    from orbench_etl.pipeline.catalog.edits import edit_model
    from orbench_etl.pipeline.catalog.models import load_registry

    changes: dict[str, Any] = {"id": new_id, "name": name, "release_date": day(released, "--released")}
    with _changing(home) as opened:
        if lab:
            changes["lab_id"], changes["lab"] = lab_named(lab, load_registry(opened))
        model = edit_model(opened, model_id, {key: new for key, new in changes.items() if new is not None}, who(by))
        say(f"Corrected {model.name} ({model.id}).")


@app.command()
def alias(
    name: str, model_id: ModelId, source: SourceOption = None, by: ByOption = None, home: HomeOption = None
) -> None:
    """Make NAME mean the model ID, everywhere or in one source."""
    from orbench_etl.pipeline.catalog.edits import add_alias, source_ids
    from orbench_etl.pipeline.catalog.models import load_registry

    with _changing(home) as opened:
        registry = load_registry(opened)
        if registry.get(name) and not registry.get(model_id):
            name, model_id = model_id, name
        add_alias(opened, name, model_id, who(by), source)
        say(f"'{name}' now means {model_id}" + (f" in the source {source}." if source else "."))
        if source and source not in source_ids(opened):
            note(f"No source has the id {source} yet. Check it with `orbench status`.")


@app.command()
def merge(
    model_id: ModelId,
    into: Annotated[str, typer.Argument(metavar="INTO")],
    by: ByOption = None,
    home: HomeOption = None,
) -> None:
    """Fold the duplicate ID into the model INTO. Its id, its names and its decisions carry over."""
    from orbench_etl.pipeline.catalog.edits import merge_models

    with _changing(home) as opened:
        merge_models(opened, model_id, into, who(by))
        say(f"Merged {model_id} into {into}.")


@app.command()
def reject(name: str, model_id: ModelId, by: ByOption = None, home: HomeOption = None) -> None:
    """Rule that NAME is not the model ID, so that it is never matched or suggested."""
    from orbench_etl.pipeline.catalog.edits import reject_suggestion

    with _changing(home) as opened:
        reject_suggestion(opened, name, model_id, who(by))
        say(f"'{name}' will not match or suggest {model_id}.")


@app.command()
def history(home: HomeOption = None, as_json: JsonOption = False) -> None:
    """List this home's edits and syncs."""
    from orbench_etl.pipeline.catalog.models import read_edits
    from orbench_etl.registry.layers import EditAction, describe, standing

    with open_home(home) as opened, opened.read() as session:
        edits = read_edits(session)
    live = {each.id for each in standing(edits)} | {each.id for each in edits if each.action is EditAction.UNDO}
    if as_json:
        print_json(
            {"id": e.id, "action": e.action, "by": e.by, "at": e.at, "undone": e.id not in live, "details": e.details}
            for e in edits
        )
        return
    rows = ((e.id, f"{e.at:%Y-%m-%d %H:%M}", e.by, describe(e) + ("" if e.id in live else " (undone)")) for e in edits)
    print_table(("Id", "When (UTC)", "Who", "What"), rows)


@app.command()
def undo(
    number: Annotated[int, typer.Argument(help="From `orbench models history`.")],
    by: ByOption = None,
    home: HomeOption = None,
) -> None:
    """Take back an edit or a sync."""
    from orbench_etl.pipeline.catalog.edits import undo_edit
    from orbench_etl.registry.layers import describe

    with _changing(home) as opened:
        say(f"Undone: {describe(undo_edit(opened, number, who(by)))}.")


@app.command()
def sync(
    location: Annotated[str | None, typer.Argument(metavar="[FILE|URL]", help="Default: Epoch AI's index.")] = None,
    as_of: Annotated[str | None, typer.Option(metavar="DATE", help="The date of the file's index.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the changes, and make none.")] = False,
    by: ByOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Take new models and a newer capability index from one of Epoch AI's CSV files."""
    from orbench_etl.pipeline.catalog.sync import sync_models
    from orbench_etl.registry.sync_plan import UNNAMED

    when = day(as_of, "--as-of")
    with _changing(home) as opened:
        plan = sync_models(opened, location, who(by), when, dry_run=dry_run)
    changes = list(_changes(plan))
    if as_json:
        print_json(changes)
    else:
        for change in changes:
            if change.get("reason") != UNNAMED:
                say(change["text"])
        if unnamed := list(plan.skipped.values()).count(UNNAMED):
            say(f"Skipped {unnamed} versions that have no model name; --json lists them.")
        say(f"{len(plan.added)} added, {plan.known} already known, {len(plan.skipped)} skipped.")
    if dry_run:
        note("This was a dry run: nothing was changed.")


def day(text: str | None, option: str) -> date | None:
    from orbench_etl.inputs.dates import parse_date

    try:
        return None if text is None else parse_date(text)
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint=option) from error


def lab_named(text: str, registry: "Registry") -> tuple[str, str]:
    """A misspelt lab would pass its own scores off as a third party's, so an unknown one is refused."""
    from orbench_etl.catalog.labs import LABS_FILE

    if lab_id := registry.lab_id(text):
        return lab_id, registry.lab_names[lab_id]
    from difflib import get_close_matches

    close = "".join(f" Did you mean '{each}'?" for each in get_close_matches(text.lower(), registry.lab_names, n=1))
    raise InputError(
        f"No lab is called '{text}'.{close} For a new lab, add its id and name to {LABS_FILE} in the home."
    )


def _changes(plan: "SyncPlan") -> Iterator[dict[str, Any]]:
    for model in plan.added:
        text = f"Added {model.id}: {model.name}, {model.lab}, {model.release_date}"
        yield {"change": "added", "model_id": model.id, "text": text}
    for name, why in plan.skipped.items():
        yield {"change": "skipped", "name": name, "reason": why, "text": f"Skipped {name}: {why}"}
    for model_id, (old, new) in plan.rescored.items():
        text = f"Index of {model_id}: {'none' if old is None else old} -> {'none' if new is None else new}"
        yield {"change": "rescored", "model_id": model_id, "old": old, "new": new, "text": text}
    if plan.index:
        yield {
            "change": "index_replaced",
            "as_of": plan.index_as_of,
            "text": f"The index is now as of {plan.index_as_of}.",
        }
    else:
        text = f"Kept the index of {plan.index_as_of}, because {plan.index_note}."
        yield {"change": "index_kept", "as_of": plan.index_as_of, "text": text}


@contextmanager
def _changing(home: Path | None) -> Iterator["Home"]:
    """The home; afterwards, says what the change did for the queue."""
    from orbench_etl.pipeline.catalog.edits import unresolved_claims

    with open_home(home) as opened:
        before = unresolved_claims(opened)
        yield opened
        if (after := unresolved_claims(opened)) != before:
            note(f"Pending claims without a model: {after} (before: {before}).")


def who(given: str | None) -> str:
    try:
        return (os.environ.get("ORBENCH_REVIEWER") or getpass.getuser()) if given is None else given
    except (KeyError, OSError):
        return "curator"
