"""The records of a decision: who takes it, and the state of a claim or a document before and after it."""

from dataclasses import asdict, replace
from datetime import date
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, field_validator
from pydantic.dataclasses import dataclass

from orbench_etl.domain.claims import Interpretation, Status
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.review.validation import reviewer_name
from orbench_etl.review.vocabulary import Flag

_CONFIG = ConfigDict(extra="forbid", defer_build=True)


@dataclass(frozen=True, config=_CONFIG)
class Step:
    """One action of a person or a policy, which may decide many claims."""

    reviewer: str
    reason: str | None = None

    @classmethod
    def by(cls, name: str, reason: str | None = None) -> Self:
        """A person's step. Refuses a name that is empty or a policy's."""
        return cls(reviewer_name(name), reason)

    @field_validator("reason")
    @classmethod
    def _blank_is_none(cls, reason: str | None) -> str | None:
        return (reason or "").strip() or None


@dataclass(frozen=True, config=_CONFIG)
class ClaimState:
    """All that a decision can change about a claim, and so all that undoing it must put back."""

    status: Status
    model_id: str | None
    interpretation: Interpretation
    flags: tuple[Flag, ...] = ()
    decision_id: int | None = None
    """The decision that stands."""

    def to(self, status: Status, *flags: Flag) -> Self:
        """A decision clears the flags, but for those that it names."""
        return replace(self, status=status, flags=flags)

    def stored(self) -> dict[str, Any]:
        """Stored for good, and printed by `orbench decisions --json`: keys may be added, never renamed."""
        decided = {"status": self.status, "model_id": self.model_id, "decision_id": self.decision_id}
        return decided | asdict(self.interpretation) | {"flags": sorted(self.flags)}

    @classmethod
    def from_stored(cls, fields: dict[str, Any]) -> Self:
        meaning: Any = {name: fields[name] for name in Interpretation.__dataclass_fields__}
        return cls(fields["status"], fields["model_id"], meaning, fields["flags"], fields.get("decision_id"))


class DocumentState(BaseModel):
    """The facts of a document that a decision changes. Only the fields that were given are stored."""

    model_config = _CONFIG

    lab_id: str | None = None
    kind: DocumentKind | None = None
    title: str | None = None
    published: date | None = None
    merged_into: str | None = None

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True)
