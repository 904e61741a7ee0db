"""What `orbench extract` prints, for people and as JSON. The JSON's field names are a public contract."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from orbench_etl.cli.common import print_table, say
from orbench_etl.domain.claims import UNKNOWN_METRIC, UNSPECIFIED_SUBSET, Finding, Subject, Unit
from orbench_etl.domain.documents import Outcome, Reading
from orbench_etl.domain.warnings import explain

_MENTIONS_SHOWN = 3
_QUOTE_CHARACTERS = 200


def as_record(path: Path, reading: Reading) -> dict[str, Any]:
    return {
        "file": _name(path),
        "benchmark": reading.benchmark or None,
        "outcome": reading.outcome,
        "claims": [_claim(finding) for finding in reading.findings],
        "mentions": [asdict(mention) for mention in reading.mentions],
        "warnings": [{**asdict(notice), "message": explain(notice.name)} for notice in reading.notices],
        "cause": reading.cause,
        "in_headline": reading.in_headline,
    }


def _claim(finding: Finding) -> dict[str, Any]:
    place, meaning = finding.place, finding.interpretation
    return {
        "model_label": finding.model_label,
        "benchmark_label": finding.benchmark_label,
        "value": finding.value,
        **{name: getattr(meaning, name) for name in meaning.__dataclass_fields__},
        "interval": finding.interval,
        "page": place.page,
        "locator": place.locator,
        "section": place.section,
        "caption": place.caption,
        "footnotes": place.footnotes,
        "quote": place.quote,
        "form": place.form,
        "box": place.box and [round(side, 1) for side in place.box],
        "anchor": place.anchor,
        "warnings": finding.warnings,
    }


def _name(path: Path) -> str:
    """A file name need not be valid Unicode, but output must be."""
    return str(path).encode(errors="replace").decode()


def show_readings(path: Path, readings: Sequence[Reading]) -> None:
    say(_name(path))
    if causes := {reading.cause for reading in readings if reading.cause}:
        say(f"  unreadable: {' '.join(sorted(causes))}")
    for reading in readings:
        if reading.outcome is not Outcome.UNREADABLE:
            _show_reading(reading)
    say("")


def _show_reading(reading: Reading) -> None:
    if reading.benchmark:
        say(f"  {reading.benchmark}: {_count(len(reading.findings), 'claim') if reading.findings else reading.outcome}")
    elif reading.findings:
        say(f"  {reading.findings[0].benchmark_label}: {_count(len(reading.findings), 'result')} outside the catalog")
    elif not reading.notices:
        say("  no results")
    if reading.findings:
        _show_findings(reading.findings)
    else:
        for mention in reading.mentions[:_MENTIONS_SHOWN]:
            cut = "…" * (len(mention.quote) > _QUOTE_CHARACTERS)
            say(f'    {_page(mention.page)}"{mention.quote[:_QUOTE_CHARACTERS]}{cut}"')
        if (more := len(reading.mentions) - _MENTIONS_SHOWN) > 0:
            say(f"    and {more} more; --json lists them all")
    for name in sorted({name for finding in reading.findings for name in finding.warnings}):
        say(f"    {name}: {explain(name)}")
    for notice in reading.notices:
        say(f"    {_page(notice.page)}{explain(notice.name)}")


def _show_findings(findings: Sequence[Finding]) -> None:
    rows = [_row(finding) for finding in findings]
    headers = [header for header in rows[0] if any(row[header] for row in rows)]
    print_table(headers, ([row[header] for header in headers] for row in rows))


def _row(finding: Finding) -> dict[str, str | None]:
    meaning, place = finding.interpretation, finding.place
    return {
        "Model": finding.model_label + ("" if meaning.subject is Subject.MODEL else f" [{meaning.subject}]"),
        "Value": finding.value + "%" * (meaning.unit is Unit.PERCENT),
        "Metric": None if meaning.metric == UNKNOWN_METRIC else meaning.metric,
        "Subset": None if meaning.subset == UNSPECIFIED_SUBSET else meaning.subset,
        "Setting": meaning.setting,
        "Where": ", ".join(filter(None, [f"p. {place.page}" if place.page else None, place.locator or place.form])),
        "Warnings": ", ".join(finding.warnings),
    }


def show_summary(files: int, outcomes: Sequence[tuple[Outcome, int]]) -> None:
    counts = Counter(outcome for outcome, _ in outcomes)
    readings = ", ".join(f"{counts[each]} {'with claims' if each is Outcome.CLAIMS else each}" for each in Outcome)
    say(f"{_count(files, 'file')}, {_count(sum(claims for _, claims in outcomes), 'claim')}. Readings: {readings}.")


def _page(page: int | None) -> str:
    return f"p. {page}: " if page else ""


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
