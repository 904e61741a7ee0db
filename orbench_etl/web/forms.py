"""The desk's forms and query strings, as validated models."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from datetime import date
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError

from orbench_etl.domain.claims import Interpretation
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.dates import date_field
from orbench_etl.pipeline.review.corrections import TypedClaim
from orbench_etl.pipeline.review.document_list import Section
from orbench_etl.pipeline.review.model_choice import AliasScope, ModelChoice, NewModel
from orbench_etl.pipeline.review.queue import QueueFilter, StatusFilter
from orbench_etl.web.auth.session import DeskRequest

Parsed = TypeVar("Parsed")
Number = Annotated[int, Field(ge=0, lt=2**31)]
Day = Annotated[date, BeforeValidator(date_field)]

_THOUSANDS_SEPARATOR = re.compile(r"(?<=\d)[, ](?=\d{3}\b)")


class View(BaseModel):
    """What a query string may say about the part of a page to show."""

    page: Number = 0
    sighting: Number = 0
    show: Section = Section.TO_LOOK_AT


class Seen(BaseModel):
    version: Number


class Placed(BaseModel):
    page: Number | None = None


class DocumentFacts(BaseModel):
    lab: str | None = None
    kind: DocumentKind | None = None
    title: str | None = None
    published: Day | None = None


class ModelForm(BaseModel):
    """A model of the registry, or a new one, and how far the choice holds."""

    model_id: str | None = None
    new_id: str = ""
    new_name: str = ""
    new_lab: str = ""
    new_date: Day | None = None
    alias: bool = False
    alias_scope: AliasScope = AliasScope.EVERYWHERE


def parse(kind: type[Parsed], fields: Mapping[str, object]) -> Parsed:
    """A field that is left empty takes its default."""
    texts = {name: value.replace("\x00", "").strip() for name, value in fields.items() if isinstance(value, str)}
    try:
        return TypeAdapter(kind).validate_python({name: text for name, text in texts.items() if text})
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0]).replace("_", " ")
        if fault["type"] == "missing":
            raise InputError(f"The form gives no {name}. Fill it in, or open the page again.") from None
        raise InputError(f"{fault['input']!r} is not a {name}. {fault['msg'].removeprefix('Value error, ')}") from None


def view(request: DeskRequest) -> View:
    return parse(View, request.http.query_params)


def queue_filter(request: DeskRequest) -> QueueFilter:
    return parse(QueueFilter, request.http.query_params)


def filter_query(wanted: QueueFilter) -> dict[str, str]:
    """The filter travels in every address, so that two tabs can work through two queues."""
    return {name: value for name, value in asdict(wanted).items() if value and value is not StatusFilter.WAITING}


def version(request: DeskRequest) -> int:
    return parse(Seen, request.form).version


def seen_claims(request: DeskRequest) -> dict[str, int]:
    """From fields written ID@VERSION, as on the command line."""
    parts = [value.partition("@") for name, value in request.typed if name == "claim"]
    if not parts:
        raise InputError("No claim is ticked. Tick at least one.")
    return {claim_id: parse(Seen, {"version": number}).version for claim_id, _, number in parts}


def typed_claim(request: DeskRequest) -> TypedClaim:
    fields = {**request.form, "sample_size": _THOUSANDS_SEPARATOR.sub("", request.text("sample_size"))}
    return TypedClaim(request.text("value"), parse(Interpretation, fields), request.text("model_id") or None)


def model_choice(request: DeskRequest, *, is_new: bool = False) -> ModelChoice:
    form = parse(ModelForm, request.form)
    if form.alias and not is_new:
        request.require_curator("give an existing model an alias")
    model = NewModel(form.new_id, form.new_name, form.new_lab, form.new_date) if is_new else form.model_id
    return ModelChoice(model, form.alias_scope if form.alias else None)


def changed_fields(request: DeskRequest, names: Iterable[str]) -> list[str]:
    """Those that differ from what the form showed. Only they are sent on, so that another's correction stays."""
    return [name for name in names if name in request.form and request.text(name) != request.text(f"shown_{name}")]


def shown_fields(request: DeskRequest) -> dict[str, str]:
    return {name.removeprefix("shown_"): value for name, value in request.typed if name.startswith("shown_")}
