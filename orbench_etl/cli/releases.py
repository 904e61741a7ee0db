"""Commands that make, show, compare, check, roll back, prune and export releases."""

from collections import Counter
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, note, open_home, print_json, print_table, progress_bar, say
from orbench_etl.cli.model_edits import who
from orbench_etl.domain.ledger import View
from orbench_etl.publish.text import DEMO_NOTICE, MAIN_BENCHMARK, counted, shown_number

if TYPE_CHECKING:
    from orbench_etl.pipeline.release.verify import Verification
    from orbench_etl.publish.changes.records import Change
    from orbench_etl.publish.data.schema import Row
    from orbench_etl.publish.releases import Release
    from orbench_etl.store.home import Home

app = typer.Typer()
releases_app = typer.Typer(help="Look after earlier releases.", no_args_is_help=True)
app.add_typer(releases_app, name="releases")

_MOST_LINES_AFTER_A_PUBLISH = 20

ReleaseOption = Annotated[str | None, typer.Option("--release", help="A release's id or number. Default: the latest.")]


class ExportFormat(StrEnum):
    EEE = "eee"


@app.command()
def publish(
    force: Annotated[bool, typer.Option("--force", help="Make a release even if no data changed.")] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Check the approved claims, and make a release if the data changed. Ends a rollback."""
    from orbench_etl.pipeline.release import publish as release_publish
    from orbench_etl.store.files import without_secrets

    with open_home(home) as opened:
        result = release_publish.publish(opened, undo_rollback=True, force=force, by=who(None))
    if as_json:
        print_json([{"release": result.release_id, "created": result.created, "changes": len(result.changes)}])
        return
    say(release_publish.describe(result))
    _show_changes(result.changes, _MOST_LINES_AFTER_A_PUBLISH)
    say(f"The page is {without_secrets(opened.site_url)}/index.html")


@app.command()
def table(
    view: Annotated[View, typer.Option(help="The leaderboard, plus labs' own claims, or all reported.")] = View.CLAIMS,
    benchmark: Annotated[str, typer.Option(help="A tracked benchmark's id.")] = MAIN_BENCHMARK,
    release: ReleaseOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Print a ranking of the latest release."""
    from orbench_etl.pipeline.release.publish import latest_table
    from orbench_etl.publish.data.formats import json_text

    with open_home(home) as opened:
        if not as_json:
            show_table(opened, benchmark, view, release)
            return
        for row in latest_table(opened, benchmark, view, release):
            say(json_text(row))


@app.command()
def diff(
    old: Annotated[str | None, typer.Argument(help="A release's id or number. Default: the one before NEW.")] = None,
    new: Annotated[str | None, typer.Argument(help="Default: the latest.")] = None,
    unpublished: Annotated[
        bool, typer.Option("--unpublished", help="Show what the next release would change.")
    ] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """List each difference between two releases, with its cause."""
    from orbench_etl.pipeline.release.publish import preview
    from orbench_etl.publish.changes.history import differences
    from orbench_etl.publish.changes.records import in_brief

    if unpublished and old:
        raise typer.BadParameter("--unpublished compares the store with the latest release, and takes no release.")
    with open_home(home) as opened:
        if unpublished:
            title, changes = "Not yet published", preview(opened)
        else:
            later = _release(opened, new)
            if old:
                earlier = _release(opened, old)
                since, changes = earlier.id, differences(earlier, later)
            else:
                since, changes = later.manifest.previous or "", later.changes
            title = f"From {since} to {later.id}" if since else f"{later.id} is the first release"
    if as_json:
        print_json(map(asdict, changes))
        return
    say(f"{title}: {in_brief(changes)}.")
    _show_changes(changes)


@app.command()
def verify(release: ReleaseOption = None, as_json: JsonOption = False, home: HomeOption = None) -> None:
    """Re-hash the snapshots, and find each published number again at its recorded place."""
    from orbench_etl.pipeline.release.verify import verify_release

    with open_home(home) as opened, progress_bar("Checking snapshots") as progress:
        result = verify_release(opened, release, progress)
    if as_json:
        print_json({"release": result.release_id, **asdict(verdict)} for verdict in result.verdicts)
    else:
        _show_verification(result)
    if not result.passed:
        note("Import a damaged document again or restore a backup; `orbench publish` replaces a damaged release.")
        raise typer.Exit(1)


@app.command()
def rollback(
    to: Annotated[str | None, typer.Argument(help="A release's id or number. Default: the one before.")] = None,
    home: HomeOption = None,
) -> None:
    """Move `latest` back. Scheduled runs leave it there until the data changes."""
    from orbench_etl.pipeline.release.publish import roll_back

    with open_home(home) as opened:
        left, reached = roll_back(opened, to, by=who(None))
    if left.id == reached.id:
        say(f"{reached.id} is the latest release already.")
        return
    say(f"The latest release is now {reached.id}; it was {left.id}.")
    note("No claim was changed. Withdraw or correct any wrong one, or the next change of data will publish it again.")


@releases_app.command()
def prune(
    keep: Annotated[
        int | None, typer.Option(min=1, help="How many of the newest stay whole. Default: the setting keep_releases.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Name them, and change nothing.")] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Delete the files of old releases. Their change lists stay, and their links lead to the latest release."""
    from orbench_etl.pipeline.release.publish import prune_releases

    with open_home(home) as opened:
        found = prune_releases(opened, keep, dry_run=dry_run)
    if as_json:
        print_json({"release": release_id, "pruned": not dry_run} for release_id in found)
    elif found:
        which = found[0] if len(found) == 1 else f"{found[0]} to {found[-1]}"
        say(f"{'Would prune' if dry_run else 'Pruned'} {counted(len(found), 'release')}: {which}.")
    else:
        say("No release is old enough to be pruned.")


@app.command()
def export(
    export_format: Annotated[
        ExportFormat, typer.Option("--format", help="eee: Every Eval Ever 0.3.")
    ] = ExportFormat.EEE,
    output: Annotated[
        Path | None, typer.Option("--output", "--out", "-o", help="A folder. Default: exports/eee in the home.")
    ] = None,
    release: ReleaseOption = None,
    home: HomeOption = None,
) -> None:
    """Write the scores of a release in another project's format."""
    from orbench_etl.publish.data.every_eval_ever import export_records

    with open_home(home) as opened:
        source = _release(opened, release)
        folder = output or opened.path / "exports" / export_format
        result = export_records(source, folder)
    say(f"Wrote {counted(result.scores, 'score')} in {counted(result.records, 'record')} to {folder / 'data'}")
    if result.left_out:
        note(f"Left out {counted(result.left_out, 'score')}: not of a plain, matched model, or in no known metric.")
    if source.manifest.demo:
        note(DEMO_NOTICE)


def show_table(
    home: "Home", benchmark: str = MAIN_BENCHMARK, view: str = View.CLAIMS, release: str | None = None
) -> None:
    from orbench_etl.pipeline.release.publish import latest_table

    shown = _release(home, release)
    rows = latest_table(home, benchmark, view, shown.id)
    facts = next(row for row in shown.dataset["benchmarks"] if row["benchmark"] == benchmark)
    metrics = {row["metric"]: row["name"] for row in shown.dataset["metrics"] if row["benchmark"] == benchmark}
    say(f"{facts['name']}, {view} view, release {shown.id}: {counted(len(rows), 'model')}.")
    if rows:
        figures = {"score": facts["ranked_metric"], "companion_score": facts["companion_metric"]}
        figures = {column: metrics[metric].removesuffix(" rate") for column, metric in figures.items() if metric}
        headers = ("#", "Model", *figures.values(), "Subset", "Date", "Source", "Caveat")
        print_table(headers, (_cells(row, list(figures)) for row in rows))
    if not all(row["comparable"] for row in rows):
        say("* Not known to be on the standard subset and task, so not comparable with the others.")
    if shown.manifest.demo:
        say(DEMO_NOTICE)


def _show_changes(changes: "list[Change]", most: int | None = None) -> None:
    from orbench_etl.publish.changes.records import summary_lines

    lines = summary_lines(changes)
    for line in lines[:most]:
        say(f"  {line.text} [{', '.join(filter(None, (line.cause, line.claim_id)))}]")
    if most and len(lines) > most:
        say(f"  And {len(lines) - most:,} more, which `orbench diff` lists.")


def _show_verification(result: "Verification") -> None:
    counts = Counter(verdict.result for verdict in result.verdicts)
    for verdict in result.verdicts:
        if verdict.result != "found":
            subject = f"claim {verdict.claim_id} ({verdict.model_label}, {verdict.value})" if verdict.claim_id else ""
            where = " in ".join(filter(None, [subject, ", ".join(verdict.files)])) or "a document"
            say(f"{'FAILED' if verdict.result == 'failed' else 'Note'}: {where} {verdict.detail}.")
    say(
        f"Release {result.release_id} {'passed' if result.passed else 'FAILED'}: "
        f"{counted(result.snapshots, 'snapshot')} re-hashed, {counted(counts['found'], 'number')} found again, "
        f"{counts['typed']} typed in, {counts['ocr']} read by OCR, {counted(counts['failed'], 'fault')}."
    )


def _cells(row: "Row", figures: list[str]) -> list[object]:
    percents = {"score": "value_pct", "companion_score": "companion_pct"}
    return [
        row["rank"],
        row["model_name"] + (f" ({row['setting']})" if row["setting"] else ""),
        *(
            None if row[column] is None else shown_number(row[column], is_percent=row[percents[column]] is not None)
            for column in figures
        ),
        row["subset"] + ("" if row["comparable"] else " *"),
        row["date"] and f"{row['date']:%Y-%m}",
        row["source_kind"].replace("official_", "").replace("_", " "),
        row["caveat"],
    ]


def _release(home: "Home", name: str | None) -> "Release":
    from orbench_etl.publish.releases import find_release
    from orbench_etl.store.site import Site

    return find_release(Site(home.site_url), name)
