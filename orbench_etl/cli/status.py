"""`orbench status`: each source's health, and all that waits for a person."""

import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, global_options, open_home, print_json, print_table, say
from orbench_etl.domain.sources import FetchOutcome, SourceType, outcomes_in_words, shared_lines

if TYPE_CHECKING:
    from orbench_etl.pipeline.sources.health import SourceHealth

# The shipped catalog has hundreds of sources, and those in trouble must not drown among the sound ones.
_MAX_SOUND_SOURCES = 80


def status(
    show_all: Annotated[bool, typer.Option("--all", help="List sound sources too, however many there are.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Print only what needs a person now, and exit with 1 if anything does.")
    ] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Source health, documents to import by hand, claims awaiting review, and the latest release."""
    if check:
        raise typer.Exit(_check(home, as_json))
    from orbench_etl.pipeline.extraction.extract import unreadable_documents
    from orbench_etl.pipeline.review.queries import count_awaiting_review
    from orbench_etl.pipeline.sources.health import unchecked_documents, unfetched_documents
    from orbench_etl.pipeline.sources.monitoring import health_with_warnings
    from orbench_etl.store.site import Site

    with open_home(home) as opened:
        sources = health_with_warnings(opened)
        unfetched, unchecked = unfetched_documents(opened), unchecked_documents(opened)
        unreadable, waiting = unreadable_documents(opened), count_awaiting_review(opened)
        release = Site(opened.site_url).latest()
    if as_json:
        lists = {"source": sources, "unfetched": unfetched, "unchecked": unchecked, "unreadable": unreadable}
        print_json({"type": name, **asdict(item)} for name, items in lists.items() for item in items)  # type: ignore[attr-defined]
        print_json([{"type": "summary", "awaiting_review": waiting, "latest_release": release}])
        return
    _print_sources(sources, show_all)
    deferred = [each for each in unfetched if each.outcome is FetchOutcome.DEFERRED]
    in_this_home = f" --home {shlex.quote(str(opened.path))}" if home or global_options.home else ""
    _print_section(
        "Known documents that could not be fetched. Save each in a browser, and give its path as FILE",
        [
            (f"{x.title} ({x.outcome.words})", x.cause, x.command + in_this_home)
            for x in unfetched
            if x.outcome is not FetchOutcome.DEFERRED
        ],
    )
    if deferred:
        say(f"\nDocuments that wait for a later run: {len(deferred)}. `orbench sources show ID` lists a source's.")
    _print_section(
        "Held documents that could not be checked for a new revision",
        [(f"{x.url} ({x.outcome.words})", x.cause or "") for x in unchecked],
    )
    _print_section("Unreadable documents", [(f"{x.document_id}  {x.url or x.title}", x.cause) for x in unreadable])
    say(f"\nClaims awaiting review: {waiting}." + (" Next: orbench serve" if waiting else ""))
    say(f"Latest release: {release}." if release else "No release yet. `orbench publish` makes one.")


def _check(home: Path | None, as_json: bool) -> int:
    from orbench_etl.pipeline.sources.monitoring import current_problems

    with open_home(home) as opened:
        problems = current_problems(opened)
    if as_json:
        print_json({"type": "problem", **asdict(problem)} for problem in problems)
    else:
        for line in [problem.detail for problem in problems] or ["Nothing needs attention."]:
            say(line)
    return 1 if problems else 0


def minute(moment: datetime | None) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M}" if moment else "never"


def _print_sources(sources: Sequence["SourceHealth"], show_all: bool) -> None:
    if not sources:
        say("No source has been crawled yet. `orbench run` crawls them, and `orbench sources list` shows them.")
        return
    troubled = [each for each in sources if each.outcome not in (FetchOutcome.OK, FetchOutcome.UNCHANGED)]
    sound = [each for each in sources if each.outcome in (FetchOutcome.OK, FetchOutcome.UNCHANGED)]
    lists_all = show_all or len(sound) <= _MAX_SOUND_SOURCES
    shown = troubled + [each for each in sound if lists_all or each.kind == SourceType.LEADERBOARD]
    rows = [(x.id, x.outcome.words, minute(x.last_fetched), minute(x.last_changed), x.unfetched or "") for x in shown]
    if rows:
        print_table(("Id", "Outcome", "Last fetched (UTC)", "Last changed (UTC)", "Unfetched"), rows)
    for line in shared_lines((each.id, each.detail) for each in shown):
        say(line)
    counts = Counter[str](each.outcome for each in sources)
    hidden = " `orbench status --all` lists the sound ones too." if len(shown) < len(sources) else ""
    say(f"Sources: {outcomes_in_words(counts)}.{hidden}")


def _print_section(heading: str, items: Sequence[Sequence[str]]) -> None:
    """Plain lines, because a table would fold the commands that are to be copied."""
    if items:
        say(f"\n{heading} ({len(items)}):")
    for first, *rest in items:
        say(f"  {first}")
        for line in rest:
            say(f"    {line}")
