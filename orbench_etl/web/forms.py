"""Reads query strings and forms into the values that the pipeline takes."""

import re
from dataclasses import asdict
from datetime import date
from enum import StrEnum
from typing import TypeVar

from orbench_etl.domain.claims import UNKNOWN_METRIC, UNSPECIFIED_SUBSET, Interpretation, Subject, Unit
from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.dates import parse_date
from orbench_etl.pipeline.review.corrections import TypedClaim
from orbench_etl.pipeline.review.history import DecisionSummary, receipt_for
from orbench_etl.pipeline.review.model_choice import NewModel
from orbench_etl.pipeline.review.queue import QueueFilter, StatusFilter
from orbench_etl.web.auth.session import DeskRequest

Choice = TypeVar("Choice", bound=StrEnum)

_WHOLE_NUMBER = re.compile(r"[0-9]{1,9}|[0-9]{1,3}(?:[, ][0-9]{3}){1,2}")
_STEP = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


def queue_filter(visit: DeskRequest) -> QueueFilter:
    named = {name: visit.query(name) or None for name in ("benchmark", "lab", "warning", "document")}
    return QueueFilter(choice(StatusFilter, visit.query("status"), "status") or StatusFilter.WAITING, **named)


def filter_query(wanted: QueueFilter) -> dict[str, str]:
    """The filter travels in every address, so that two tabs can work through two queues."""
    return {name: value for name, value in asdict(wanted).items() if value and value is not StatusFilter.WAITING}


def page_number(visit: DeskRequest) -> int:
    return whole_number(visit.query("page"), "page number") or 1


def receipt(visit: DeskRequest) -> DecisionSummary | None:
    step = _STEP.fullmatch(visit.query("done"))
    return receipt_for(visit.home, int(step[1]), int(step[2]), visit.name) if step and visit.name else None


def version(visit: DeskRequest) -> int:
    return _version(visit.text("version"))


def seen_claims(visit: DeskRequest) -> dict[str, int]:
    """From fields written ID@VERSION, as on the command line."""
    parts = [value.partition("@") for name, value in visit.typed if name == "claim"]
    if not parts:
        raise InputError("No claim is ticked. Tick at least one.")
    return {claim_id: _version(number) for claim_id, _, number in parts}


def entry(visit: DeskRequest) -> TypedClaim:
    meaning = Interpretation(
        metric=visit.text("metric") or UNKNOWN_METRIC,
        subset=visit.text("subset") or UNSPECIFIED_SUBSET,
        setting=visit.text("setting") or None,
        subject=choice(Subject, visit.text("subject"), "subject") or Subject.MODEL,
        unit=choice(Unit, visit.text("unit"), "unit") or Unit.UNKNOWN,
        sample_size=whole_number(visit.text("sample_size"), "sample size"),
    )
    return TypedClaim(visit.text("value"), meaning, visit.text("model_id") or None)


def new_model(visit: DeskRequest) -> NewModel:
    return NewModel(visit.text("new_id"), visit.text("new_name"), visit.text("new_lab"), day(visit.text("new_date")))


def day(text: str) -> date | None:
    return parse_date(text) if text else None


def whole_number(text: str, what: str) -> int | None:
    if text and not _WHOLE_NUMBER.fullmatch(text):
        raise InputError(f"{text!r} is not a {what}. Give a whole number.")
    return int(re.sub(r"\D", "", text)) if text else None


def choice(kind: type[Choice], text: str, what: str) -> Choice | None:
    try:
        return kind(text) if text else None
    except ValueError:
        raise InputError(f"{text!r} is not a {what}. Use one of: {', '.join(kind)}.") from None


def _version(text: str) -> int:
    if not (number := whole_number(text, "version")):
        raise InputError("The form does not say which version of the claim you saw. Open the claim again.")
    return number
