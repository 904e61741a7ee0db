"""One entry of a sources file: its keys, and what each may hold."""

import re
from datetime import date
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.hosts import host_of
from orbench_etl.domain.sources import Access, RunBy, SourceType
from orbench_etl.domain.urls import is_web_url
from orbench_etl.inputs.dates import date_field

_ID = re.compile(r"\w[\w.:/-]*")
_HOST = re.compile(r"(?:(?:\*\.)?[\w.-]+|\[[0-9a-f:.]+\])(?::\d+)?")
_USER_IN_URL = re.compile(r"^\w+://[^/?#]*@")
_APIS = (SourceType.HUB_ORG, SourceType.GITHUB_ORG, SourceType.ARXIV)
_MAY_BE_ANYONES = (SourceType.LEADERBOARD, SourceType.ARXIV, SourceType.DOCUMENT)


def _id(text: str) -> str:
    if not _ID.fullmatch(text):
        raise ValueError("Use letters, digits, '-' and '_', without spaces")
    return text


def _url(text: str) -> str:
    if not is_web_url(text):
        raise ValueError("Write a whole address that starts with http:// or https://")
    if _USER_IN_URL.match(text):
        raise ValueError("Remove the user name and password: a page behind a login is imported by hand")
    return text


def _host(text: str) -> str:
    host = host_of(text if "://" in text else f"//{text}")
    if not _HOST.fullmatch(host):
        raise ValueError("Write a host, such as cdn.example.com, *.example.com or 127.0.0.1:8002")
    return host


def _pattern(text: str) -> str:
    try:
        re.compile(text)
    except (re.error, OverflowError) as error:
        raise ValueError(f"This is not a regular expression: {error}") from error
    return text


def _keyword(value: Any) -> Any:
    return re.sub(r"[\s-]+", "_", value.strip().lower()) if isinstance(value, str) else value


def _hosts_listed(value: Any) -> Any:
    return re.findall(r"[^\s,;]+", value) if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


_Day = Annotated[date | None, BeforeValidator(date_field)]


class SourceEntry(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, defer_build=True)

    id: Annotated[str, AfterValidator(_id)]
    kind: Annotated[SourceType, BeforeValidator(_keyword)]
    url: Annotated[str, AfterValidator(_url)]
    lab: str | None = None
    enabled: bool = True
    access: Annotated[Access, BeforeValidator(_keyword)] = Access.CRAWL
    terms: str | None = None
    licence: str | None = None
    attribution: str | None = None

    document_hosts: Annotated[tuple[Annotated[str, AfterValidator(_host)], ...], BeforeValidator(_hosts_listed)] = ()
    post_pattern: Annotated[str, AfterValidator(_pattern)] | None = None
    since: _Day = None
    cap: Annotated[int | None, Field(gt=0)] = None
    render: bool = False

    benchmark: str | None = None
    as_of: _Day = None
    run_by: Annotated[RunBy, BeforeValidator(_keyword)] = RunBy.MAKERS

    document_kind: Annotated[DocumentKind | None, BeforeValidator(_keyword)] = None
    title: str | None = None
    published: _Day = None
    about: Annotated[tuple[str, ...], BeforeValidator(_listed)] = ()

    @model_validator(mode="after")
    def _keys_fit_the_kind(self) -> Self:
        is_board = self.kind is SourceType.LEADERBOARD
        if is_board and not self.benchmark:
            raise ValueError("A leaderboard needs `benchmark`, the id of the benchmark that it ranks")
        if not self.lab and self.kind not in _MAY_BE_ANYONES:
            raise ValueError("`lab` is missing. Add it, so that the lab's scores for its own models count as its own")
        if not is_board and (self.benchmark or self.as_of or self.run_by is not RunBy.MAKERS):
            raise ValueError("Only a leaderboard has `benchmark`, `as_of` and `run_by`. Remove them, or change `kind`")
        if self.render and self.kind in _APIS:
            raise ValueError(f"A source of the kind `{self.kind}` reads no web pages. Remove `render`")
        if self.kind is not SourceType.DOCUMENT and (self.published or self.about):
            raise ValueError("Only a source of the kind `document` has `published` and `about`. Remove them")
        if self.document_kind is DocumentKind.LEADERBOARD:
            raise ValueError("For a leaderboard, write `kind: leaderboard` and remove `document_kind`")
        return self
