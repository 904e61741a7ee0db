"""What the reader found in each snapshot. A cache: reading the snapshot again replaces its rows."""

from typing import Any

from sqlmodel import JSON, Field, SQLModel


class StoredContent(SQLModel, table=True):
    __tablename__ = "contents"

    sha256: str = Field(primary_key=True)
    """Of a revision, or of a picture."""
    method: str
    """The extractor's version and the options. Under another, the snapshot is read again."""
    cause: str | None = None
    """Why it is unreadable."""
    data: dict[str, Any] = Field(sa_type=JSON)
    """The `Content`, without its exhibits."""


class StoredExhibit(SQLModel, table=True):
    __tablename__ = "exhibits"

    id: str = Field(primary_key=True)
    sha256: str = Field(foreign_key="contents.sha256", index=True)
    position: int
    kind: str
    page: int | None = None
    locator: str
    caption: str | None = None
    data: dict[str, Any] = Field(sa_type=JSON)
    """The `Exhibit`, without its results."""


class StoredResult(SQLModel, table=True):
    __tablename__ = "results"

    id: str = Field(primary_key=True)
    exhibit_id: str = Field(foreign_key="exhibits.id", index=True)
    position: int
    data: dict[str, Any] = Field(sa_type=JSON)
    """The `Result`."""
