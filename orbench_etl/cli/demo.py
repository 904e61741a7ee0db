"""`orbench demo`: the whole job on a stand-in web."""

import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from orbench_etl.cli.common import global_options, open_home, say
from orbench_etl.inputs.home_path import HOME_VARIABLE

app = typer.Typer()

_OWN_HOME = Path("orbench-demo")


@app.command()
def demo(
    home: Annotated[
        Path | None, typer.Option(help="A folder without real data. Default: $ORBENCH_HOME, or ./orbench-demo.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="For the stand-in web. Default: a free one.")
    ] = None,
) -> None:
    """Run the whole job on a stand-in web, served on loopback. Needs no network."""
    from orbench_etl.cli.releases import show_table
    from orbench_etl.cli.run import announced_bar, print_problems
    from orbench_etl.defs.resources import ProgressReporter
    from orbench_etl.demo.run import run_demo
    from orbench_etl.pipeline.review.queries import count_awaiting_review

    path = home or global_options.home or Path(os.environ.get(HOME_VARIABLE) or _OWN_HOME)
    with open_home(path) as opened:
        report = run_demo(opened, ProgressReporter(announced_bar), port)
        print_problems(report)
        if not report.succeeded:
            raise typer.Exit(1)
        show_table(opened)
        say(f"The page is {opened.site_url}/latest/index.html")
        say(f"Claims left for you to review: {count_awaiting_review(opened)}.")
    say(f"Next: {shlex.join([_own_name(), 'serve', '--home', str(path)])}")


def _own_name() -> str:
    """A name that works when pasted, also where the virtual environment is not active."""
    return sys.argv[0] if Path(sys.argv[0]).name == "orbench" and not shutil.which("orbench") else "orbench"
