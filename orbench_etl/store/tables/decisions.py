"""What reviewers and policies decided, and which document each reviewer has open."""

from datetime import datetime
from typing import Any

from sqlmodel import JSON, Field, SQLModel


class Decision(SQLModel, table=True):
    """Append-only: the database refuses to update or delete a row."""

    __tablename__ = "decisions"

    id: int | None = Field(default=None, primary_key=True)
    action: str = Field(index=True)
    reviewer: str
    decided_at: datetime
    reason: str | None = None
    document_id: str | None = Field(default=None, foreign_key="documents.id", index=True)
    claim_id: str | None = Field(default=None, foreign_key="claims.id", index=True)
    model_id: str | None = None
    before: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    after: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    """With the printed facts, so that the history can be understood without the other tables."""
    step: str | None = Field(default=None, index=True)
    """Shared by all the rows of one action. None in rows of format 1."""
    undoes: int | None = None
    """The decision that this one takes back."""
    exhibit_id: str | None = None
    reason_is_public: bool = False
    """False in rows of format 1, whose reviewers were not told that a reason is published."""

    @property
    def public_reason(self) -> str | None:
        return self.reason if self.reason_is_public else None


class Assignment(SQLModel, table=True):
    __tablename__ = "assignments"

    reviewer: str = Field(primary_key=True)
    document_id: str
    seen_at: datetime
