"""Options and output that all commands share."""

import json
import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from orbench_etl.domain.progress import PROGRESS_LOG

if TYPE_CHECKING:
    from orbench_etl.store.home import Home

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_WIDTH_WHEN_PIPED = 240

HomeOption = Annotated[
    Path | None,
    typer.Option("--home", help="The folder that holds all state. Default: $ORBENCH_HOME, or ./orbench-home."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
ReviewerOption = Annotated[str, typer.Option("--reviewer", envvar="ORBENCH_REVIEWER", help="Who decides.")]


@dataclass
class GlobalOptions:
    home: Path | None = None


global_options = GlobalOptions()


def home_path(given: Path | None) -> Path:
    """`--home` works before the command and after it."""
    from orbench_etl.inputs.home_path import default_home_path

    return given or global_options.home or default_home_path()


def open_home(given: Path | None) -> "Home":
    from orbench_etl.store.home import Home

    return Home.open(home_path(given))


def printable(value: object) -> str:
    """Text from documents must not reach a terminal as escape sequences."""
    return "" if value is None else _CONTROL_CHARACTERS.sub("\ufffd", str(value))


def say(message: str) -> None:
    """A result, on standard output."""
    print(printable(message))


def note(message: str) -> None:
    """Progress or a problem, on standard error."""
    print(printable(message), file=sys.stderr)


def print_json(records: Iterable[Mapping[str, Any]]) -> None:
    for record in records:
        print(json.dumps(record, default=_json_text))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    # Ids are copied into the next command, so they must never be cut or folded.
    columns = (Column(header, overflow="fold", no_wrap=header.lower() == "id") for header in headers)
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    if title:
        say(title)
    Console(width=None if sys.stdout.isatty() else _WIDTH_WHEN_PIPED).print(table)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function that takes the number done and the total. Draws only on a terminal."""
    if not sys.stderr.isatty():
        with _showing_steps(note):
            yield lambda done, total: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(label, total=None)
        with _showing_steps(lambda step: progress.update(task, description=escape(printable(f"{label}: {step}")))):
            yield lambda done, total: progress.update(task, description=label, completed=done, total=total)


@contextmanager
def _showing_steps(show: Callable[[str], None]) -> Iterator[None]:
    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            show(record.getMessage())

    log, handler = logging.getLogger(PROGRESS_LOG), Handler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)


def _json_text(value: object) -> str:
    return str(value.isoformat()) if hasattr(value, "isoformat") else str(value)
