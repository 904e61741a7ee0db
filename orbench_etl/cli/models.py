"""`orbench models`: looking models up, and matching names. The commands that change them are in model_edits.py."""

import json
import os
import sys
from collections.abc import Iterator
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from orbench_etl.cli import model_edits
from orbench_etl.cli.common import HomeOption, JsonOption, home_path, open_home, print_json, print_table, say
from orbench_etl.cli.model_edits import SourceOption, day
from orbench_etl.domain.errors import InputError

if TYPE_CHECKING:
    from orbench_etl.domain.models import Model
    from orbench_etl.registry.registry import Registry

app = typer.Typer()
models = typer.Typer(help="The registry of models, and the matching of printed names to it.", no_args_is_help=True)
app.add_typer(models, name="models")
models.add_typer(model_edits.app)

Question = tuple[str, date | None, str | None]
_LINE_FORM = 'Write one object a line, such as {"name": "Nova 4.7", "as_of": "2026-07-09"}.'


@models.command("list")
def list_models(
    text: Annotated[str | None, typer.Argument(help="Only models whose names resemble this.")] = None,
    lab: Annotated[str | None, typer.Option(help="Only this lab's, by id or name.")] = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """List models, oldest first."""
    registry = _registry(home)
    by_date = sorted(registry.models, key=lambda model: (model.release_date or date.max, model.id))
    found = registry.search(text, len(by_date)) if text else by_date
    if lab:
        lab_id, _ = model_edits.lab_named(lab, registry)
        found = [model for model in found if model.lab_id == lab_id]
    if as_json:
        print_json(_record(model, registry) for model in found)
        return
    rows = ((model.id, model.name, model.lab, model.release_date, model.capability_index) for model in found)
    print_table(("Id", "Name", "Lab", "Released", "Capability"), rows)
    say(
        f"{len(found)} of {len(by_date)} models. The capability index is Epoch AI's, as of {registry.capability_as_of}."
    )


@models.command()
def show(
    model_id: Annotated[str, typer.Argument(metavar="ID", help="An id, a former id or a name.")],
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show one model."""
    registry = _registry(home)
    model = registry.get(model_id) or registry.known(registry.match(model_id).model_id or model_id)
    record = _record(model, registry)
    if as_json:
        print_json([record])
        return
    record["source_aliases"] = [f"{each['alias']} (in {each['source_id']})" for each in record["source_aliases"]]
    for key, value in record.items():
        text = ", ".join(value) if isinstance(value, list | tuple) else value
        say(f"{key:<18}{'-' if text in (None, '') else text}")


@models.command()
def match(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", show_default=False)] = None,
    as_of: Annotated[str | None, typer.Option(metavar="DATE", help="When the names were printed.")] = None,
    source: SourceOption = None,
    registry: Annotated[Path | None, typer.Option(metavar="CSV", help="Use these models, and no home.")] = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say which model each name means, and why. With no name, read lines of {"name", "as_of"}."""
    from orbench_etl.catalog.models import read_models
    from orbench_etl.registry.registry import Registry

    printed = day(as_of, "--as-of")
    if not names and sys.stdin.isatty():
        raise typer.BadParameter("Give a name, or pipe in JSON lines.")
    loaded = Registry.of(read_models(registry)) if registry else _registry(home)
    questions = [(name, printed, source) for name in names] if names else list(_questions(printed, source))
    answers = [(name, when, loaded.match(name, when, source_id)) for name, when, source_id in questions]
    if as_json:
        print_json({"name": name, "as_of": when, **asdict(answer)} for name, when, answer in answers)
        return
    for name, _, answer in answers:
        details = [answer.setting, answer.subject if answer.subject != "model" else None]
        say(f"{name} -> {answer.model_id or 'no match'}" + "".join(f" [{each}]" for each in details if each))
        say(f"  {answer.reason} {answer.doubt or ''}".rstrip())
        if answer.suggestions:
            say(f"  Suggestions: {', '.join(answer.suggestions)}")


def _registry(home: Path | None) -> "Registry":
    """Looking a name up must not leave a home behind."""
    path = home_path(home)
    if path.is_file() or any(path.glob("*.db")) or any(path.glob("*.yaml")) or os.environ.get("ORBENCH_DATABASE_URL"):
        from orbench_etl.pipeline.catalog.models import load_registry

        with open_home(home) as opened:
            return load_registry(opened)
    from orbench_etl.catalog.labs import load_labs
    from orbench_etl.catalog.models import CAPABILITY_AS_OF, shipped_models
    from orbench_etl.registry.layers import fold
    from orbench_etl.registry.registry import Registry

    return Registry(fold(shipped_models(), CAPABILITY_AS_OF, ()), {lab.id: lab.name for lab in load_labs().values()})


def _record(model: "Model", registry: "Registry") -> dict[str, Any]:
    for_sources = [
        {"alias": alias, "source_id": source_id}
        for (source_id, _), (alias, model_id) in registry.contents.aliases.items()
        if source_id and registry.get(model_id) == model
    ]
    return asdict(model) | {"source_aliases": for_sources, "capability_as_of": registry.capability_as_of}


def _questions(as_of: date | None, source: str | None) -> Iterator[Question]:
    from orbench_etl.inputs.text import decode

    for number, line in enumerate(decode(sys.stdin.buffer.read()).split("\n"), 1):
        try:
            if line.strip(" \t\x1a"):
                yield _question(line, as_of, source)
        except InputError as error:
            raise InputError(f"Standard input, line {number}: {error}") from error


def _question(line: str, as_of: date | None, source: str | None) -> Question:
    from orbench_etl.inputs.dates import parse_date

    try:
        given = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not JSON. {_LINE_FORM}") from error
    fields = {key.strip().lower(): value for key, value in given.items()} if isinstance(given, dict) else {}
    if not isinstance(fields.get("name"), str):
        raise InputError(f"there is no name. {_LINE_FORM}")
    return fields["name"], parse_date(str(fields["as_of"])) if fields.get("as_of") else as_of, source
