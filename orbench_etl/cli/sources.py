"""`orbench sources`: list the sources, try one, and see what it gave."""

from collections import Counter
from dataclasses import asdict
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from orbench_etl.cli.common import (
    HomeOption,
    JsonOption,
    home_path,
    note,
    open_home,
    print_json,
    print_table,
    progress_bar,
    say,
)
from orbench_etl.cli.status import minute, status
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.domain.sources import FetchOutcome, Source, outcomes_in_words, shared_lines

if TYPE_CHECKING:
    from orbench_etl.crawl.protocol import SourceReport, Visit

app = typer.Typer()
group = typer.Typer(help="List the sources, and try them.", no_args_is_help=True)
app.command()(status)
app.add_typer(group, name="sources")

SourcesOption = Annotated[Path | None, typer.Option("--sources", metavar="FILE", help="Replaces the shipped sources.")]
IdArgument = Annotated[str, typer.Argument(metavar="ID", help="A source's id.")]
# Every long list reaches the small cap of a trial, so a report on all sources leaves that out.
_ROUTINE_NOTES = ("Reached its cap", "Skipped ")


@group.command("list")
def list_(
    lab: Annotated[str | None, typer.Option(metavar="ID", help="Only this lab's.")] = None,
    sources: SourcesOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """The shipped sources with the home's changes. Reports any mistake in the home's sources.yaml."""
    listed = [source for source in _configured(home, sources) if lab in (None, source.lab)]
    if as_json:
        print_json({key: value for key, value in asdict(each).items() if key != "off_limits"} for each in listed)
        return
    rows = [(each.id, each.kind, each.lab, each.access if each.enabled else "disabled", each.url) for each in listed]
    print_table(("Id", "Kind", "Lab", "Access", "URL"), rows)
    say(f"Sources: {len(listed)}. Labs: {len({each.lab for each in listed if each.lab})}.")


@group.command()
def check(
    source_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="A source's id.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Try every enabled source, and print one report.")] = False,
    limit: Annotated[
        int | None, typer.Option(min=1, help="How many of its newest posts to fetch: 5, or 1 with --all.")
    ] = None,
    sources: SourcesOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Try one source or all, show what they give, and store nothing. Exits with 1 if any fails."""
    from orbench_etl.pipeline.sources.crawl import check_sources

    if every == bool(source_id):
        raise typer.BadParameter("Give either a source's ID or --all.")
    configured = _configured(home, sources)
    chosen = [_find(source_id, configured)] if source_id else [source for source in configured if source.enabled]
    note(f"Trying {len(chosen)} sources ..." if every else f"Trying {chosen[0].url} ...")
    with open_home(home) as opened, progress_bar("Trying") as progress:
        results = check_sources(opened, chosen, limit or (1 if every else 5), progress)
    if as_json:
        print_json(
            {
                "id": report.source_id,
                "outcome": report.outcome,
                "detail": _detail(report),
                "documents": [*map(_found, visits)],
            }
            for report, visits in results
        )
    elif every:
        _print_report(results)
    else:
        _print_source(chosen[0], *results[0])
    raise typer.Exit(1 if any(report.outcome.is_failure for report, _ in results) else 0)


def _print_source(source: Source, report: "SourceReport", visits: list["Visit"]) -> None:
    if visits:
        print_table(("Outcome", "Kind", "Published", "Title", "URL", "Cause"), ([*_found(x).values()] for x in visits))
    say(f"{source.id}: {report.outcome.words}. {report.cause or ''}".strip())
    for line in (*report.notes, *([f"Terms: {source.terms}"] if source.terms and visits else [])):
        say(line)
    say("Nothing was stored.")


def _print_report(results: list[tuple["SourceReport", list["Visit"]]]) -> None:
    """Sound sources first, so that what needs mending stands at the end, beside the sum."""
    ordered = sorted(results, key=lambda result: list(FetchOutcome).index(result[0].outcome))
    fetched = [(report, sum(visit.outcome.was_fetched for visit in visits), len(visits)) for report, visits in ordered]
    rows = ((report.source_id, report.outcome.words, good, tried - good or "") for report, good, tried in fetched)
    print_table(("Id", "Outcome", "Fetched", "Not fetched"), rows)
    for line in shared_lines((report.source_id, _detail(report, _ROUTINE_NOTES)) for report, _ in ordered):
        say(line)
    say(f"Sources: {outcomes_in_words(Counter(report.outcome for report, _ in results))}. Nothing was stored.")


def _detail(report: "SourceReport", left_out: tuple[str, ...] = ()) -> str:
    return " ".join(each for each in (report.cause, *report.notes) if each and not each.startswith(left_out))


@group.command()
def show(source_id: IdArgument, as_json: JsonOption = False, home: HomeOption = None) -> None:
    """The last outcome of each document that a source has found."""
    from orbench_etl.pipeline.sources.health import url_health
    from orbench_etl.pipeline.sources.monitoring import health_with_warnings

    with open_home(home) as opened:
        health = next((each for each in health_with_warnings(opened) if each.id == source_id), None)
        urls = url_health(opened, source_id)
    if health is None:
        raise NotFoundError(f"No source {source_id!r} has been crawled. `orbench status` shows those that have.")
    if as_json:
        print_json(map(asdict, urls))
        return
    say(f"{health.id}: {health.outcome.words}. {health.detail}".strip())
    rows = [(x.outcome.words, minute(x.last_fetched), minute(x.last_changed), x.url, x.cause) for x in urls]
    print_table(("Outcome", "Last fetched", "Last changed", "URL", "Cause"), rows)


@group.command()
def forget(source_id: IdArgument, home: HomeOption = None) -> None:
    """Drop a source's health and its list of URLs, as after removing it. Its documents and claims stay."""
    from orbench_etl.pipeline.sources.health import forget_source

    with open_home(home) as opened:
        forget_source(opened, source_id)
    say(f"Forgot the crawls of {source_id}. Its documents and claims stay.")


def _configured(home: Path | None, file: Path | None) -> list[Source]:
    from orbench_etl.pipeline.sources.selection import configured_sources
    from orbench_etl.store.settings import load_settings

    path = home_path(home).expanduser()
    return configured_sources(path, load_settings(path), file)


def _find(source_id: str, sources: list[Source]) -> Source:
    by_id = {source.id: source for source in sources}
    if source_id not in by_id:
        hint = "".join(f" Did you mean {close}?" for close in get_close_matches(source_id, by_id, n=1))
        raise NotFoundError(f"No source has the id {source_id!r}.{hint} `orbench sources list` shows the ids.")
    return by_id[source_id]


def _found(visit: "Visit") -> dict[str, Any]:
    from orbench_etl.documents.metadata.describe import FrontMatter, Hints, describe

    about = describe((visit.body and visit.body.front_matter) or FrontMatter(), visit.hints or Hints(), visit.url)
    facts = {"kind": about.kind, "published": about.published, "title": about.title}
    return {"outcome": visit.outcome, **facts, "url": visit.url, "cause": visit.cause}
