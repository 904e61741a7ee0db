"""The entry point: gathers the commands, and turns expected failures into a message and an exit code."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from orbench_etl.cli import (
    benchmarks,
    demo,
    extract,
    imports,
    models,
    operations,
    releases,
    results,
    run,
    serve,
    sources,
    users,
)
from orbench_etl.cli.common import HomeOption, global_options, note, say
from orbench_etl.cli.review import bulk, claims, documents, queue
from orbench_etl.cli.signals import stopping_cleanly
from orbench_etl.domain.errors import OrbenchError, explain_system_error

app = typer.Typer(
    help="Crawl, extract, review and publish OR-Bench scores, each traced to its place in archived bytes.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (
    demo,
    run,
    imports,
    extract,
    results,
    queue,
    claims,
    bulk,
    documents,
    serve,
    releases,
    sources,
    models,
    benchmarks,
    users,
    operations,
):
    app.add_typer(module.app)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"orbench {version('orbench-etl')}")
        raise typer.Exit


@app.callback()
def _global_options(
    home: HomeOption = None,
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    global_options.home = home


def main() -> None:
    # Imports make many objects and no garbage. Collecting less often, and not at exit, saves a sixth of a start.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Under cron's locale, a reviewer's or a model's name must not end the command.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with stopping_cleanly():
            app(prog_name="orbench")
    except OrbenchError as error:
        note(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        note(f"Error: {explain_system_error(error)}")
        sys.exit(1)
