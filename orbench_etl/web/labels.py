"""Stored names and values, in the words that the pages use."""

import re
from collections.abc import Iterable
from datetime import datetime

from orbench_etl.documents.evidence.excerpt import Highlight
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import UNKNOWN_METRIC, UNSPECIFIED_SUBSET, Interpretation, Place, Status, Subject, Unit
from orbench_etl.domain.documents import Outcome
from orbench_etl.domain.exhibits import Exhibit, SkipReason
from orbench_etl.domain.ledger import SourceKind
from orbench_etl.domain.models import Model
from orbench_etl.domain.sources import FetchOutcome
from orbench_etl.pipeline.review.bulk import Readiness
from orbench_etl.pipeline.review.exhibits import LEFT_OUT, UNTRACKED
from orbench_etl.pipeline.review.priority import Impact
from orbench_etl.review.validation import metric_choices, subset_choices
from orbench_etl.review.vocabulary import Action
from orbench_etl.store.tables.claims import Claim, Sighting
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.store.tables.exhibits import StoredExhibit

SOURCE_KINDS = {
    SourceKind.OFFICIAL_LEADERBOARD: "Official leaderboard",
    SourceKind.INDEPENDENT_RUN: "An independent leaderboard",
    SourceKind.LAB_CLAIM: "The lab’s own claim",
    SourceKind.THIRD_PARTY: "A third party’s figure",
}
IMPACTS = {
    Impact.CHANGES_MAIN_RANKING: "Changes the main ranking",
    Impact.CHANGES_WIDER_RANKING: "Changes the all-sources ranking",
    Impact.COULD_RANK: "Could rank once completed",
    Impact.OUTRANKED: "Another score stands",
    Impact.DOES_NOT_RANK: "Does not rank",
}
ACTIONS = {
    Action.APPROVE: "Approved",
    Action.REJECT: "Rejected",
    Action.WITHDRAW: "Withdrew",
    Action.KEEP: "Kept",
    Action.ADD: "Typed in",
    Action.CORRECT: "Corrected",
    Action.SUPERSEDE: "Superseded",
    Action.REOPEN: "Reopened",
    Action.UNDO: "Undid a decision on",
    Action.MAP: "Mapped",
    Action.MAP_LINE: "Mapped a row or column in",
    Action.SETTLE_NAME: "Settled a name in",
    Action.EDIT_DOCUMENT: "Corrected the document",
    Action.MERGE_DOCUMENTS: "Merged the document",
    Action.SWITCH_REVISION: "Changed the current revision of",
    Action.SET_ASIDE: "Set aside",
    Action.CHECK_PICTURES: "Checked the pictures and mentions of",
    Action.IMPORT: "Took in a file for",
    Action.TRACK: "Tracked the benchmark",
    Action.UNTRACK: "Stopped tracking the benchmark",
    Action.PUBLISH: "Published the release",
    Action.ROLL_BACK: "Rolled back to the release",
}
DONE = ACTIONS | {Action.WITHDRAW: "Withdrawn", Action.UNDO: "Undone"}
"""For "Approved by", where the claim goes without saying."""
SUBJECTS = {
    Subject.MODEL: "The model",
    Subject.SYSTEM: "A system with guardrails",
    Subject.DERIVATIVE: "A derivative of the model",
}
UNITS = {Unit.PERCENT: "Percent", Unit.POINTS: "Points", Unit.FRACTION: "Fraction of 1", Unit.UNKNOWN: "Not stated"}
ROLES = {Highlight.VALUE: "Number", Highlight.ROW_LABEL: "Row", Highlight.COLUMN_HEADER: "Column"}
CHART_ROLES = {
    Highlight.VALUE: "Number",
    Highlight.BAR: "Bar",
    Highlight.COLUMN_HEADER: "Legend entry",
    Highlight.ROW_LABEL: "Axis label",
}
STATES = {
    Readiness.READY: "ready",
    Readiness.WARNED: "warned",
    Readiness.UNMATCHED: "with an unknown name",
    Status.APPROVED: "approved",
    Status.REJECTED: "rejected",
    Status.WITHDRAWN: "withdrawn",
    Status.SUPERSEDED: "superseded",
    LEFT_OUT: "left out",
    UNTRACKED: "not tracked",
}
SKIP_REASONS = {
    SkipReason.STATISTIC: "a size, a count or a cost",
    SkipReason.AVERAGE: "an average over benchmarks or models",
    SkipReason.CHANGE: "a difference between scores",
    SkipReason.RATIO: "a ratio",
    SkipReason.NOT_SCORES: "in a table that holds no scores",
    SkipReason.NO_MODEL: "no model is named for it",
    SkipReason.NO_BENCHMARK: "no benchmark is named for it",
    SkipReason.UNCLEAR_CELL: "the cell is unclear",
    SkipReason.UNCLEAR_LABELS: "its labels are unclear",
}
OUTCOMES = {
    Outcome.CLAIMS: "it gave claims.",
    Outcome.MENTIONED: "mentioned, but no score was found in the text.",
    Outcome.ABSENT: "not mentioned.",
    Outcome.UNREADABLE: "it could not be read.",
}
REMEDIES = {
    FetchOutcome.BLOCKED: "The site refuses crawlers. Save its documents in your browser, and upload them.",
    FetchOutcome.DISALLOWED: "The site asks not to be crawled. Save its documents in your browser, and upload them.",
    FetchOutcome.NEEDS_JAVASCRIPT: "Save the page in your browser and upload it, or ask a curator to have it rendered.",
    FetchOutcome.FAILED: "The next run tries again. If the address has moved, a curator must correct the source; "
    "meanwhile you can upload its documents.",
    FetchOutcome.GONE_QUIET: "Check whether the lab now publishes elsewhere.",
}
PUBLIC_REASON = "published with the change"
REJECTIONS = (
    "The page prints another number",
    "The number belongs to another model",
    "The number belongs to another benchmark",
    "The number is not a score",
    "It conflicts with a better sighting",
)

Options = list[tuple[str, str]]

_SPELLINGS = {
    "ok": "OK",
    "needs_javascript": "Needs JavaScript",
    "ocr": "OCR",
    "hub_org": "Hub organisation",
    "github_org": "GitHub organisation",
    "arxiv": "arXiv",
}
_SENTENCE_END = re.compile(r"(?<=[.;]) (?=[A-Z`])")
_COMMAND = re.compile(r"`(?:orbench|make|pip) |(?<!\S)`?--[a-z]")
_NOT_FACTS = ("status", "flags", "overrides", "stated", "merged_into", "set_aside", "checked_sha256")
# A direction override in a label could show 12.5 as 5.21 beside it.
_INVISIBLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str) -> str:
    return _INVISIBLE.sub("\ufffd", text)


def without_commands(message: str) -> str:
    """Messages are shared with the command line. Their advice on commands and options is of no use on a page."""
    sentences = [each for each in _SENTENCE_END.split(message) if not _COMMAND.search(each)]
    return re.sub("`([^`]+)`", r"“\1”", re.sub(r";$", ".", " ".join(sentences)) or message)


def words(name: str) -> str:
    return _SPELLINGS.get(name) or name.replace("_", " ").capitalize()


def moment(when: datetime) -> str:
    return f"{when:%Y-%m-%d %H:%M} UTC"


def printed(claim: Claim) -> str:
    return f"{claim.value}%" if claim.unit == Unit.PERCENT else claim.value


def metric_name(metric_id: str, benchmark: Benchmark | None) -> str:
    names = {metric.id: metric.name for metric in benchmark.metrics} if benchmark else {}
    return names.get(metric_id) or ("Unknown metric" if metric_id == UNKNOWN_METRIC else words(metric_id))


def subset_name(subset_id: str, benchmark: Benchmark | None) -> str:
    names = {subset.id: subset.name for subset in benchmark.subsets} if benchmark else {}
    return names.get(subset_id) or ("Not stated" if subset_id == UNSPECIFIED_SUBSET else subset_id)


def options(names: Iterable[str]) -> Options:
    return [(name, words(name)) for name in names]


def benchmark_options(benchmarks: Iterable[Benchmark]) -> Options:
    return [(each.id, each.name) for each in benchmarks]


def source_options(source_ids: Iterable[str]) -> Options:
    return [(each, f"Only in {each}") for each in source_ids]


def metric_options(benchmark: Benchmark) -> Options:
    return [(each, metric_name(each, benchmark)) for each in metric_choices(benchmark)]


def subset_options(benchmark: Benchmark) -> Options:
    return [(each, subset_name(each, benchmark)) for each in subset_choices(benchmark)]


def model_options(current: Model | None, others: Iterable[Model]) -> Options:
    """The empty choice leaves the model as it is."""
    return [("", current.name if current else "None"), *((each.id, each.name) for each in others if each != current)]


def meaning(of: Interpretation, benchmark: Benchmark | None) -> str:
    """On one line, without the parts that the document leaves open."""
    return _joined(
        metric_name(of.metric, benchmark),
        subset_name(of.subset, benchmark) if of.subset != UNSPECIFIED_SUBSET else None,
        of.setting,
        of.subject if of.subject != Subject.MODEL else None,
        f"n\u00a0=\u00a0{of.sample_size:,}" if of.sample_size else None,
    )


def where(place: Place | Sighting | Exhibit | StoredExhibit) -> str:
    return (
        _joined(place.locator, f"page\u00a0{place.page}" if place.page else None)
        or getattr(place, "section", None)
        or "In the text"
    )


def caption(exhibit: Exhibit | StoredExhibit) -> str:
    """Without the number that its locator gives."""
    return (exhibit.caption or "").removeprefix(exhibit.locator).lstrip(":.|–— ")


def changes(decision: Decision) -> list[str]:
    """What the decision changed beside the status, which its action tells."""
    before, after = decision.before, decision.after
    return [
        f"{_fact_name(name)}: {_fact(name, before[name])} → {_fact(name, after[name])}"
        for name in after
        if name in before and name not in _NOT_FACTS and before[name] != after[name]
    ]


def overrides(claim: Claim, benchmark: Benchmark | None) -> list[str]:
    """What a person set, where the document reads otherwise."""
    read = claim.reading | {"model_id": claim.matched_id}
    namers = {"metric": metric_name, "subset": subset_name}
    return [
        f"{_fact_name(name)}: {namers[name](value, benchmark) if name in namers else _fact(name, value)}"
        for name, value in claim.overrides.items()
        if value != read.get(name)
    ]


def worth_keeping(fields: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Of a form that was refused, what a person typed or chose."""
    hidden = ("version", "claim", "next", "shown", "revision", "picture", "alias_scope", "accept", "unmatched")
    return [(name, value) for name, value in fields if value and name not in hidden and not name.startswith("shown_")]


def _fact_name(name: str) -> str:
    return {"sha256": "Revision", "url": "Address"}.get(name) or words(name.removesuffix("_id"))


def _fact(name: str, value: object) -> str:
    return str(value or "none")[: 12 if name == "sha256" else None]


def _joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))
