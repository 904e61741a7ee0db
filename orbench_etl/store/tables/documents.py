"""Documents, their addresses, their revisions and pictures, and what reading each revision gave."""

from datetime import date, datetime
from typing import Any

from sqlmodel import JSON, Field, SQLModel

from orbench_etl.domain.sources import RunBy


class Document(SQLModel, table=True):
    __tablename__ = "documents"

    id: str = Field(primary_key=True)
    sha256: str = Field(index=True)
    """The current revision."""
    kind: str
    title: str
    lab_id: str | None = Field(default=None, index=True)
    published: date | None = None
    url: str | None = None
    about: list[str] = Field(default_factory=list, sa_type=JSON)
    """The names of the models that it is about."""
    stated: list[str] = Field(default_factory=list, sa_type=JSON)
    """The fields that a person set, which no crawl overwrites."""
    source_id: str | None = None
    benchmark: str | None = None
    """Set only for a benchmark's official leaderboard."""
    as_of: date | None = None
    licence: str | None = None
    attribution: str | None = None
    merged_into: str | None = None
    run_by: str = RunBy.MAKERS
    set_aside: bool = False
    """A reviewer said that it is junk. It is not read."""
    checked_sha256: str | None = None
    """The revision whose pictures and charts a reviewer has checked."""


class Address(SQLModel, table=True):
    __tablename__ = "addresses"

    address: str = Field(primary_key=True)
    """A canonical URL, or `source:<id>` for a leaderboard, which stays one document when it moves."""
    document_id: str = Field(foreign_key="documents.id", index=True)
    sha256: str
    """The revision that this address served last."""


class Revision(SQLModel, table=True):
    __tablename__ = "revisions"

    document_id: str = Field(foreign_key="documents.id", primary_key=True)
    sha256: str = Field(primary_key=True, index=True)
    content_hash: str | None = Field(default=None, index=True)
    """A hash of the words alone, which counters and scripts do not change."""
    size: int
    url: str | None = None
    published: date | None = None
    first_seen_at: datetime
    last_seen_at: datetime
    rendered: bool = False
    """The bytes are the page as a browser showed it."""


class Picture(SQLModel, table=True):
    """A picture of a post or card that may hold results."""

    __tablename__ = "pictures"

    revision_sha256: str = Field(primary_key=True)
    position: int = Field(primary_key=True)
    url: str
    description: str = ""
    sha256: str | None = Field(default=None, index=True)
    """Of its bytes, which are among the snapshots."""
    cause: str | None = None
    """Why they could not be had."""


class BenchmarkSet(SQLModel, table=True):
    """Benchmarks that documents were read for. Most documents share one set."""

    __tablename__ = "benchmark_sets"

    id: str = Field(primary_key=True)
    methods: dict[str, str] = Field(sa_type=JSON)
    """By benchmark: the extractor's version and a hash of the specs. Under another, the document is due again."""


class ReadingState(SQLModel, table=True):
    """What a document was last read for. A benchmark of the set that has no stored reading is `absent`."""

    __tablename__ = "reading_states"

    document_id: str = Field(foreign_key="documents.id", primary_key=True)
    sha256: str
    benchmark_set_id: str = Field(foreign_key="benchmark_sets.id")
    notices: list[dict[str, Any]] = Field(default_factory=list, sa_type=JSON)
    """Those of the readings that are not stored."""


class StoredReading(SQLModel, table=True):
    """A reading that says more than its document's `ReadingState` does."""

    __tablename__ = "readings"

    document_id: str = Field(foreign_key="documents.id", primary_key=True)
    sha256: str = Field(primary_key=True)
    benchmark: str = Field(primary_key=True)
    current: bool = True
    """The document's claims stand on this reading. True for at most one revision."""
    outcome: str
    cause: str | None = None
    in_headline: bool = False
    mentions: list[dict[str, Any]] = Field(default_factory=list, sa_type=JSON)
    notices: list[dict[str, Any]] = Field(default_factory=list, sa_type=JSON)
    read_at: datetime
