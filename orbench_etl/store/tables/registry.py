"""What a home adds to the shipped registry: the curator's edits, and what each sync brought."""

from datetime import datetime
from typing import Any

from sqlmodel import JSON, Field, SQLModel


class RegistryEdit(SQLModel, table=True):
    """Append-only: an edit is taken back by a later one."""

    __tablename__ = "registry_edits"

    id: int | None = Field(default=None, primary_key=True)
    action: str
    made_by: str
    made_at: datetime
    step: str | None = Field(default=None, index=True)
    """Shared with the decisions of the same action."""
    details: dict[str, Any] = Field(sa_type=JSON)
