"""Claims, as a terminal shows them."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from orbench_etl.cli.common import print_table, say
from orbench_etl.review.vocabulary import explain

Record = dict[str, Any]
_HEADERS = ("Id", "Status", "Model", "Value", "Meaning", "Where", "Warnings")


def print_claims(records: Iterable[Record]) -> None:
    groups = [list(group) for _, group in groupby(records, key=lambda each: (each["document_id"], each["benchmark"]))]
    for group in groups:
        title = f"{group[0]['title']} ({group[0]['document_id']}), {group[0]['benchmark']}"
        print_table(_HEADERS, map(_row, group), title)
    if not groups:
        say("No claims match. `orbench run` and `orbench import` bring new ones in.")


def print_claim(claim: Record) -> None:
    say(f"{claim['id']}@{claim['version']}  {claim['status']}  {claim['benchmark']}")
    lines = [
        ("Label", claim["model_label"]),
        ("Model", claim["model_id"] or "unresolved"),
        ("Match", claim["match_reason"]),
        ("Suggested", None if claim["model_id"] else ", ".join(claim["suggestions"])),
        ("Value", _joined(claim["value"], claim["interval"], f"({claim['unit']})", between=" ")),
        ("Meaning", _meaning(claim)),
        ("Proposed", claim["proposal"] and _meaning(claim["proposal"])),
        ("Document", f"{claim['title']} ({claim['document_id']})"),
        ("URL", claim["url"]),
        ("SHA-256", claim["sha256"]),
        ("Replaces", claim["replaces"]),
        ("Replaced by", claim["replaced_by"]),
        *(("Warning", f"{name}: {explain(name)}") for name in (*claim["warnings"], *claim["flags"])),
        *(("Not ranked", need) for need in claim["needs"]),
        *(line for sighting in claim["sightings"] for line in _sighting_lines(sighting)),
        *(("Decision", _decision(decision)) for decision in claim["decisions"]),
    ]
    for label, text in lines:
        if text:
            say(f"  {label:<12}{text}")


def _row(claim: Record) -> tuple[str, ...]:
    model = f"{claim['model_label']} → {claim['model_id'] or '?'}"
    warnings = _joined(*claim["warnings"], *claim["flags"])
    return claim["id"], claim["status"], model, claim["value"], _meaning(claim), _where(claim), warnings


def _meaning(parts: Record) -> str:
    subset = parts["subset"] if parts["subset"] != "unspecified" else None
    subject = parts["subject"] if parts["subject"] != "model" else None
    sample = parts["sample_size"] and f"n={parts['sample_size']}"
    return _joined(parts["metric"], subset, parts["setting"], subject, sample)


def _where(place: Record) -> str:
    return _joined(place["page"] and f"page {place['page']}", place["locator"])


def _sighting_lines(sighting: Record) -> list[tuple[str, str | None]]:
    where = _joined(_where(sighting), sighting["section"], sighting["form"])
    return [("Seen", where), ("", sighting["quote"]), *(("", footnote) for footnote in sighting["footnotes"])]


def _decision(decision: Record) -> str:
    made = f"{decision['action']} by {decision['reviewer']}, {decision['decided_at']:%Y-%m-%d %H:%M} UTC"
    return _joined(made, decision["reason"], between=": ")


def _joined(*parts: str | None, between: str = ", ") -> str:
    return between.join(filter(None, parts))
