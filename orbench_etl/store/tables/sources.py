"""What crawls remember: each source's health, each URL's last answer, and the hosts that asked for a pause."""

from datetime import date, datetime

from sqlmodel import Field, SQLModel


class SourceState(SQLModel, table=True):
    __tablename__ = "source_states"

    id: str = Field(primary_key=True)
    kind: str | None = None
    lab_id: str | None = None
    url: str | None = None
    outcome: str
    cause: str | None = None
    notes: str | None = None
    last_checked_at: datetime
    last_fetched_at: datetime | None = None
    last_changed_at: datetime | None = None
    last_worked_at: datetime | None = None
    """When a crawl of it last ended without a failure."""
    complete_since: date | None = None
    """The start date back to which its list has been worked through, with nothing left waiting."""
    failure_announced: bool = False


class UrlState(SQLModel, table=True):
    __tablename__ = "url_states"

    role: str = Field(primary_key=True)
    address: str = Field(primary_key=True)
    """The canonical URL."""
    url: str
    source_id: str = Field(index=True)
    outcome: str
    cause: str | None = None
    last_checked_at: datetime
    last_fetched_at: datetime | None = None
    last_changed_at: datetime | None = None

    memo: str = ""
    """The crawler's own note of what the body gave."""
    validated_url: str | None = None
    etag: str | None = None
    last_modified: str | None = None

    lab_id: str | None = None
    kind: str | None = None
    """Set only for a document, like `title` and `published`: as much as was known at the last visit."""
    title: str | None = None
    published: date | None = None


class HostPause(SQLModel, table=True):
    __tablename__ = "host_pauses"

    host: str = Field(primary_key=True)
    """A host, or a host and the name of one of its rate buckets."""
    until: datetime


class AnnouncedClaim(SQLModel, table=True):
    """A pending claim that the webhook has been told of."""

    __tablename__ = "announced_claims"

    claim_id: str = Field(primary_key=True)
