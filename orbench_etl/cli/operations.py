"""The operator's commands: `backup`, `restore` and `worker`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, home_path, note, print_json, progress_bar, say
from orbench_etl.domain.errors import InputError

if TYPE_CHECKING:
    from orbench_etl.store.backup.create import BackupContents

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .zip, or under any other name a gzipped tar file.")],
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Write everything in the home to one archive. Safe while a run is going."""
    from orbench_etl.store.backup.create import back_up
    from orbench_etl.store.storage import Storage

    path = home_path(home).expanduser()
    if not path.exists():
        raise InputError(f"There is no home at {path}, so there is nothing to back up. Check --home or ORBENCH_HOME.")
    with Storage(path) as unmigrated, progress_bar("Backing up") as progress:
        contents = back_up(unmigrated, file.expanduser(), progress)
    _report(f"Backed up to {file}", contents, as_json=as_json)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An archive that `orbench backup` made.")],
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Put a backup into an empty home, whose own settings choose the database and the storage."""
    from orbench_etl.pipeline.restore import restore as restore_backup

    with progress_bar("Restoring") as progress:
        contents = restore_backup(file.expanduser(), home_path(home), progress)
    _report(f"Restored into {home_path(home)}", contents, as_json=as_json)


@app.command()
def worker(
    steps: Annotated[int, typer.Option(min=1, help="How many steps to run at once.")] = 2, home: HomeOption = None
) -> None:
    """Run steps for the machine that starts the runs, until stopped. Needs the `cluster` extra and `broker_url`."""
    from orbench_etl.defs.cluster.worker import run_worker

    run_worker(home_path(home), steps)


def _report(done: str, contents: "BackupContents", *, as_json: bool) -> None:
    if as_json:
        print_json([asdict(contents)])
    else:
        say(
            f"{done}. Documents: {contents.documents}. Decisions: {contents.decisions}. "
            f"Snapshots: {contents.snapshots}. Releases: {contents.releases}. Your own files: {contents.files}."
        )
    for fault in contents.faults:
        note(f"Error: {fault}")
    raise typer.Exit(1 if contents.faults else 0)
