"""What passes between a crawl's process and its parent: a plan going in, and a manifest coming out line by line."""

import json
import re
import time
from dataclasses import asdict, dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import IO, Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field, TypeAdapter
from pydantic_core import PydanticSerializationError

from orbench_etl.documents.metadata.describe import FrontMatter, Hints
from orbench_etl.domain.arrivals import PagePicture
from orbench_etl.domain.sources import FetchOutcome, Source

T = TypeVar("T")

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_PROGRESS_SECONDS = 0.2


class Role(StrEnum):
    """Why a URL is requested. One URL may be remembered in several roles."""

    DOCUMENT = "document"
    BOARD = "board"
    INDEX = "index"
    ROBOTS = "robots"


@dataclass(frozen=True, slots=True)
class Lead:
    """An address at which a document is expected, and what the page that gave it says of it."""

    url: str
    hints: Hints = field(default_factory=Hints)
    fetch: tuple[str, ...] = ()
    """Where its bytes are, if that is not at `url`. The next is tried when one is not found."""
    stamp: str | None = None
    """The publisher's mark of its last edit. When that changes, the document is due for a visit."""
    label: str | None = None
    """The words of the link, if a document links it."""
    only_if_pdf: bool = False
    replaces: str | None = None
    """The address that the same link led to before."""


@dataclass(frozen=True, slots=True)
class Validators:
    address: str
    """Where the redirects ended. Another file's validators could earn a false 304."""
    etag: str | None = None
    last_modified: str | None = None


@dataclass(frozen=True, slots=True)
class KnownUrl:
    """What an earlier crawl learnt about a URL."""

    source_id: str
    memo: str = ""
    """What its body gave, so that a 304 needs no body: a robots file's text, or an `IndexPage` or a `Memo`."""
    validators: Validators | None = None
    is_due: bool = True
    fetched_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class PageProfile:
    """Enough of a page to notice when something else is served in its place."""

    title: str
    characters: int
    has_table: bool


@dataclass(frozen=True, slots=True)
class Memo:
    lead: Lead
    digest: str | None = None
    """Of the content. None until it has been fetched."""
    is_pdf: bool = False
    links: tuple[Lead, ...] = ()
    setup: str | None = None
    """A hash of the curator's entry, if one names this URL itself."""
    profile: PageProfile | None = None
    pictures: tuple[PagePicture, ...] | None = None
    """None if the page was fetched by a release that did not look for them."""
    pictures_wait: bool = False
    """Whether some are to be tried again."""


@dataclass(frozen=True, slots=True)
class Politeness:
    user_agent: str
    delay: float | None
    """Between two requests to one host. None is polite on the internet and quick on loopback."""
    timeout: float


@dataclass(frozen=True)
class Plan:
    sources: tuple[Source, ...]
    """Each with its `since` and its `cap`. Those that have waited longest come first."""
    politeness: Politeness
    snapshots_url: str | None = None
    """None stores nothing."""
    pauses: dict[str, datetime] = field(default_factory=dict)
    """Hosts, or a host and one of its rate buckets, that are not to be asked before some time."""
    complete: frozenset[str] = frozenset()
    """The sources whose lists an earlier crawl read back to their start date, with nothing left waiting."""
    proxy_url: str | None = None
    chromium: str | None = None
    """The program, if pages can be rendered."""


@dataclass(frozen=True, slots=True)
class Body:
    sha256: str
    size: int
    other_urls: tuple[str, ...]
    front_matter: FrontMatter | None
    """None for a PDF. The parent opens those under limits, so that no file can bring a crawl down."""
    is_rendered: bool = False
    pictures: tuple[PagePicture, ...] = ()


@dataclass(frozen=True, slots=True)
class Visit:
    role: Role
    url: str
    source_id: str
    outcome: FetchOutcome
    cause: str | None = None
    memo: str | None = None
    """None keeps the stored memo."""
    validators: Validators | None = None
    """Stored only with a memo."""
    is_document: bool = False
    """As opposed to a page that merely leads to documents."""
    hints: Hints | None = None
    """Left out after a 304."""
    lab: str | None = None
    body: Body | None = None
    """Only when the content is new, or has gained a picture."""
    type: Literal["visit"] = "visit"


@dataclass(frozen=True, slots=True)
class SourceReport:
    source_id: str
    outcome: FetchOutcome
    cause: str | None = None
    notes: tuple[str, ...] = ()
    was_reached: bool = False
    newest: date | None = None
    """The latest date among its entries."""
    is_complete: bool | None = None
    """Whether nothing in its list is left for a later crawl. None if the list was not read."""
    type: Literal["source"] = "source"


@dataclass(frozen=True, slots=True)
class Pause:
    host: str
    until: datetime
    type: Literal["pause"] = "pause"


@dataclass(frozen=True, slots=True)
class Progress:
    done: int
    total: int
    type: Literal["progress"] = "progress"


Record = Annotated[Visit | SourceReport | Pause | Progress, Field(discriminator="type")]
Memory = dict[tuple[Role, str], KnownUrl]
"""By role and canonical URL."""


class Codec(Generic[T]):
    """Writes and reads one type of message as JSON."""

    def __init__(self, kind: Any) -> None:
        self._adapter: TypeAdapter[T] = TypeAdapter(kind)

    def dump(self, value: T) -> str:
        """One line."""
        try:
            return self._adapter.dump_json(value).decode()
        except PydanticSerializationError:
            # A site that cuts a title inside an emoji leaves half of a character in its JSON.
            fields: Any = value
            return _HALF_A_CHARACTER.sub("\ufffd", json.dumps(asdict(fields), ensure_ascii=False, default=str))

    def load(self, text: str | bytes) -> T:
        return self._adapter.validate_json(text)


PLAN: Codec[Plan] = Codec(Plan)
KNOWN: Codec[tuple[Role, str, KnownUrl]] = Codec(tuple[Role, str, KnownUrl])
RECORD: Codec[Record] = Codec(Record)
MEMO: Codec[Memo] = Codec(Memo)


class ManifestWriter:
    """Writes the crawl's results, a line for each, as they come."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._done = self._total = 0
        self._reported_at = 0.0

    def write(self, record: Record) -> None:
        self._file.write(f"{RECORD.dump(record)}\n".encode())
        self._file.flush()

    def count(self, *, found: int = 0, done: int = 0) -> None:
        self._total += found
        self._done += done
        if self._done == self._total or time.monotonic() - self._reported_at > _PROGRESS_SECONDS:
            self._reported_at = time.monotonic()
            self.write(Progress(self._done, self._total))


@dataclass(frozen=True)
class CrawlContext:
    """What every part of a running crawl shares."""

    plan: Plan
    memory: Memory
    manifest: ManifestWriter
