"""`orbench extract`: read files and print what they say, with no database."""

import gc
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, home_path, note, print_json, progress_bar

if TYPE_CHECKING:
    from orbench_etl.domain.benchmarks import Benchmark
    from orbench_etl.domain.exhibits import Content

app = typer.Typer()


@app.command()
def extract(
    files: Annotated[list[Path], typer.Argument(help="PDF, HTML, Markdown or text files, or folders of them.")],
    benchmark: Annotated[
        list[str] | None,
        typer.Option("--benchmark", "-b", metavar="ID", help="May be repeated, or `all`. Default: those tracked."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--everything", help="Every result, also of benchmarks that the catalog lacks.")
    ] = False,
    ocr: Annotated[bool, typer.Option("--ocr", help="Also read scans, and tables that are pictures.")] = False,
    as_json: JsonOption = False,
    workers: Annotated[int | None, typer.Option(min=1, help="Files read at once. Default: one a core.")] = None,
    time_limit: Annotated[float | None, typer.Option(min=0.01, help="Seconds allowed for one file.")] = None,
    memory_limit: Annotated[int | None, typer.Option(min=64, help="Megabytes allowed for one file.")] = None,
    home: HomeOption = None,
) -> None:
    """Print the scores that documents give. Stores nothing."""
    from orbench_etl.catalog.benchmarks import load_benchmarks
    from orbench_etl.cli.extract_output import as_record, show_readings, show_summary
    from orbench_etl.extract import claims
    from orbench_etl.pipeline.extraction.pool import read_contents

    if everything and benchmark:
        raise typer.BadParameter("it reads all benchmarks, so leave out --benchmark.", param_hint="--everything")
    folder = home_path(home) / "benchmarks"
    known = load_benchmarks(folder)
    catalog, wanted = list(known.values()), [] if everything else _chosen(benchmark or [], known, folder)
    gc.set_threshold(10_000)  # Results are many small objects, which the default would scan over and over.
    batch = _Batch([file for path in files for file in _files_in(path)])
    results = read_contents(
        batch.contents(), only=wanted, ocr=ocr, workers=workers, seconds=time_limit, memory_mb=memory_limit
    )
    outcomes = []
    with closing(results):
        for path, content in batch.in_order(results):
            readings = (
                claims.all_readings(content, catalog) if everything else claims.readings(content, wanted, catalog)
            )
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


def _chosen(ids: Sequence[str], known: Mapping[str, "Benchmark"], folder: Path) -> list["Benchmark"]:
    wanted = [part.strip().lower() for given in ids for part in given.split(",")]
    for unknown in set(wanted) - {*known, "all"}:
        nearest = ", ".join(get_close_matches(unknown, known, cutoff=0))
        raise typer.BadParameter(
            f"there is no benchmark {unknown!r}. The nearest ids are {nearest}. "
            f"`orbench benchmarks list` shows them all, and a new spec goes in {folder}.",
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

    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = paths
        self.unopened: dict[int, str] = {}
        self._waiting: dict[int, Content] = {}

    def contents(self) -> Iterator[tuple[int, bytes]]:
        from orbench_etl.documents.limits import MAX_BYTES
        from orbench_etl.domain.exhibits import Content

        for index, path in enumerate(self.paths):
            try:
                with path.open("rb") as file:
                    # One byte past the limit shows that a file is too large, however large it is.
                    data = file.read(MAX_BYTES + 1)
            except OSError as error:
                cause = self.unopened[index] = f"Cannot read {path}: {error.strerror}. Check the path and permissions."
                self._waiting[index] = Content(cause=cause)
            else:
                yield index, data

    def in_order(self, results: Iterator[tuple[int, "Content"]]) -> Iterator[tuple[Path, "Content"]]:
        given = 0
        with progress_bar("Reading") as progress:
            progress(0, len(self.paths))
            for index, content in results:
                self._waiting[index] = content
                progress(given + len(self._waiting), len(self.paths))
                # Lines printed to a terminal while the bar is drawn would be garbled, so there they wait.
                while given in self._waiting and not sys.stdout.isatty():
                    yield self.paths[given], self._waiting.pop(given)
                    given += 1
        for index in sorted(self._waiting):
            yield self.paths[index], self._waiting.pop(index)
