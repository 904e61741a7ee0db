"""`orbench extract`: read files and print what they say, with no database."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, home_path, note, print_json, progress_bar

if TYPE_CHECKING:
    from orbench_etl.domain.benchmarks import Benchmark
    from orbench_etl.domain.documents import Reading

app = typer.Typer()


@app.command()
def extract(
    files: Annotated[list[Path], typer.Argument(help="PDF, HTML, Markdown or text files, or folders of them.")],
    benchmark: Annotated[
        list[str] | None,
        typer.Option("--benchmark", "-b", metavar="ID", help="May be repeated, or `all`. Default: those tracked."),
    ] = None,
    ocr: Annotated[bool, typer.Option("--ocr", help="Also read scans, and tables that are pictures.")] = False,
    as_json: JsonOption = False,
    workers: Annotated[int | None, typer.Option(min=1, help="Files read at once. Default: one a core.")] = None,
    time_limit: Annotated[float | None, typer.Option(min=0.01, help="Seconds allowed for one file.")] = None,
    memory_limit: Annotated[int | None, typer.Option(min=64, help="Megabytes allowed for one file.")] = None,
    home: HomeOption = None,
) -> None:
    """Print the scores that documents give on a benchmark. Stores nothing."""
    from orbench_etl.cli.extract_output import as_record, show_readings, show_summary
    from orbench_etl.pipeline.extraction.pool import read_all

    benchmarks = _chosen(benchmark or [], home_path(home) / "benchmarks")
    batch = _Batch([file for path in files for file in _files_in(path)], benchmarks)
    results = read_all(
        batch.contents(), benchmarks, ocr=ocr, workers=workers, seconds=time_limit, memory_mb=memory_limit
    )
    outcomes = []
    with closing(results):
        for path, readings in batch.in_order(results):
            outcomes += [(reading.outcome, len(reading.findings)) for reading in readings]
            if as_json:
                print_json(as_record(path, reading) for reading in readings)
            else:
                show_readings(path, readings)
    if not as_json and len(batch.paths) > 1:
        show_summary(len(batch.paths), outcomes)
    for cause in batch.unopened.values():
        note(f"Error: {cause}")
    if batch.unopened:
        raise typer.Exit(1)


def _chosen(ids: Sequence[str], folder: Path) -> list["Benchmark"]:
    from orbench_etl.catalog.benchmarks import load_benchmarks

    known = load_benchmarks(folder)
    wanted = [part.strip().lower() for given in ids for part in given.split(",")]
    for unknown in set(wanted) - {*known, "all"}:
        raise typer.BadParameter(
            f"there is no benchmark {unknown!r}. Use one of {', '.join(sorted(known))}, or add its spec to {folder}.",
            param_hint="--benchmark",
        )
    if not wanted:
        return [spec for spec in known.values() if spec.tracked] or list(known.values())
    return [known[key] for key in (known if "all" in wanted else dict.fromkeys(wanted))]


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.is_file())
    files = sorted(file for file in found if not any(part.startswith(".") for part in file.relative_to(path).parts))
    if not files:
        raise typer.BadParameter(f"the folder {path} holds no files.", param_hint="FILES")
    return files


class _Batch:
    """The files of one command. They finish in any order, and are printed in the order given."""

    def __init__(self, paths: Sequence[Path], benchmarks: Sequence["Benchmark"]) -> None:
        self.paths = paths
        self.unopened: dict[int, str] = {}
        self._benchmarks = benchmarks
        self._waiting: dict[int, list[Reading]] = {}

    def contents(self) -> Iterator[tuple[int, bytes]]:
        from orbench_etl.documents.limits import MAX_BYTES
        from orbench_etl.domain.documents import Outcome, Reading

        for index, path in enumerate(self.paths):
            try:
                with path.open("rb") as file:
                    # One byte past the limit shows that a file is too large, however large it is.
                    data = file.read(MAX_BYTES + 1)
            except OSError as error:
                cause = self.unopened[index] = f"Cannot read {path}: {error.strerror}. Check the path and permissions."
                self._waiting[index] = [Reading(spec.id, Outcome.UNREADABLE, cause=cause) for spec in self._benchmarks]
            else:
                yield index, data

    def in_order(self, results: Iterator[tuple[int, list["Reading"]]]) -> Iterator[tuple[Path, list["Reading"]]]:
        given = 0
        with progress_bar("Reading") as progress:
            progress(0, len(self.paths))
            for index, readings in results:
                self._waiting[index] = readings
                progress(given + len(self._waiting), len(self.paths))
                # Lines printed to a terminal while the bar is drawn would be garbled, so there they wait.
                while given in self._waiting and not sys.stdout.isatty():
                    yield self.paths[given], self._waiting.pop(given)
                    given += 1
        for index in sorted(self._waiting):
            yield self.paths[index], self._waiting.pop(index)
