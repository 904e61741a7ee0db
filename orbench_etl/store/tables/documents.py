"""Documents, their addresses, their revisions, and what reading each revision gave."""

from datetime import date, datetime
from typing import Any

from sqlmodel import JSON, Field, SQLModel


class Document(SQLModel, table=True):
    __tablename__ = "documents"

    id: str = Field(primary_key=True)
    sha256: str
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


class StoredReading(SQLModel, table=True):
    __tablename__ = "readings"

    document_id: str = Field(foreign_key="documents.id", primary_key=True)
    sha256: str = Field(primary_key=True)
    benchmark: str = Field(primary_key=True)
    current: bool = True
    """The document's claims stand on this reading. True for at most one revision."""
    method: str
    """The extractor's version, the spec's hash and the options. A change makes the document due again."""
    outcome: str
    cause: str | None = None
    in_headline: bool = False
    mentions: list[dict[str, Any]] = Field(default_factory=list, sa_type=JSON)
    notices: list[dict[str, Any]] = Field(default_factory=list, sa_type=JSON)
    read_at: datetime
