"""The records of a decision: who takes it, and the state of a claim or a document before and after it."""

import secrets
import time
from dataclasses import asdict, field, replace
from datetime import date
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, field_validator
from pydantic.dataclasses import dataclass

from orbench_etl.domain.claims import Interpretation, Status, Subject, Unit
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.review.validation import reviewer_name
from orbench_etl.review.vocabulary import Flag

_CONFIG = ConfigDict(extra="forbid", defer_build=True)


@dataclass(frozen=True, config=_CONFIG)
class Step:
    """One action of a person or a policy. It may decide many claims and edit the registry, and is undone as one."""

    reviewer: str
    reason: str | None = None
    exhibit_id: str | None = None
    id: str = field(default_factory=lambda: f"{time.time_ns():016x}{secrets.token_hex(3)}")
    """Sorts by time."""

    @classmethod
    def by(cls, who: "str | Step", reason: str | None = None) -> "Step":
        """A person's step, or the one that the caller has begun. Refuses a name that is empty or a policy's."""
        return who if isinstance(who, Step) else cls(reviewer_name(who), reason)

    @field_validator("reason")
    @classmethod
    def _blank_is_none(cls, reason: str | None) -> str | None:
        return (reason or "").strip() or None


def setting_terms(setting: str | None) -> list[str]:
    return [term for part in (setting or "").split(";") if (term := part.strip())]


class Record(BaseModel):
    """Only the fields that were given count. They are stored for good: fields may be added, never renamed."""

    model_config = _CONFIG

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True)


class Overrides(Record):
    """What a person says about a claim, over what the machine read."""

    model_id: str | None = None
    metric: str | None = None
    subset: str | None = None
    setting: str | None = None
    subject: Subject | None = None
    unit: Unit | None = None
    sample_size: int | None = None

    def applied_to(self, meaning: Interpretation) -> Interpretation:
        return replace(meaning, **self.model_dump(exclude_unset=True, exclude={"model_id"}))


@dataclass(frozen=True, config=_CONFIG)
class ClaimState:
    """All that a decision can change about a claim, and so all that undoing it must put back."""

    status: Status
    model_label: str
    model_id: str | None
    interpretation: Interpretation
    flags: tuple[Flag, ...]
    overrides: Overrides
    decision_id: int | None
    """The decision that stands."""

    def to(self, status: Status, *flags: Flag) -> Self:
        """A decision clears the flags, but for those that it names."""
        return replace(self, status=status, flags=flags)

    def mapped(self, overrides: Overrides) -> Self:
        return replace(
            self,
            model_id=overrides.model_id or self.model_id,
            interpretation=overrides.applied_to(self.interpretation),
            overrides=Overrides(**self.overrides.stored() | overrides.stored()),
        )

    def stored(self) -> dict[str, Any]:
        """Stored for good, and printed by `orbench decisions --json`: keys may be added, never renamed."""
        decided = {name: getattr(self, name) for name in ("status", "model_label", "model_id", "decision_id")}
        marks = {"flags": sorted(self.flags), "overrides": self.overrides.stored()}
        return decided | asdict(self.interpretation) | marks

    @classmethod
    def from_stored(cls, fields: dict[str, Any], model_label: str) -> Self:
        """Format 1 stored no overrides, and no label with the state before a decision."""
        meaning: Any = {name: fields[name] for name in Interpretation.__dataclass_fields__}
        label, overrides = fields.get("model_label", model_label), fields.get("overrides", {})
        return cls(
            fields["status"], label, fields["model_id"], meaning, fields["flags"], overrides, fields["decision_id"]
        )


class DocumentState(Record):
    """The facts of a document that a decision changes."""

    lab_id: str | None = None
    kind: DocumentKind | None = None
    title: str | None = None
    published: date | None = None
    url: str | None = None
    source_id: str | None = None
    stated: list[str] = []
    sha256: str | None = None
    merged_into: str | None = None
    set_aside: bool = False
    checked_sha256: str | None = None

    @classmethod
    def from_stored(cls, fields: dict[str, Any]) -> Self:
        """A decision stores other things beside the facts."""
        return cls(**{name: value for name, value in fields.items() if name in cls.model_fields})


class MovedClaim(Record):
    """What reading another revision, as after a merge, may change about a claim without a decision."""

    sha256: str
    missing_from: str | None
    origin: str
    corrects: str | None
    reading: dict[str, Any]
    flags: list[str]


class Moved(Record):
    """A document's claims as they were before they met another revision, so that they can be put back."""

    claims: dict[str, MovedClaim]


class Merge(Moved):
    """With all else that passed from one document to the other."""

    folded: list[str]
    addresses: list[str]
    revisions: list[str]


class SettledName(Record):
    """What a printed name means throughout one document. None says that it is no model of the registry."""

    model_label: str
    model_id: str | None


class MappedLine(Record):
    """What a reviewer said of a row or column, as far as that holds on every benchmark."""

    label: str
    results: list[str]
    """The ids of its numbers."""
    is_score: bool = True
    model_id: str | None = None
    subject: Subject | None = None
    dropped_terms: list[str] = []
    added_terms: list[str] = []
    """Of the setting. A cell keeps its other terms, such as a row's "with tools" in a column that is mapped."""

    def overrides(self, setting: str | None) -> Overrides:
        """For a cell with this setting."""
        parts = self.model_dump(include={"model_id", "subject"}, exclude_none=True)
        if self.dropped_terms or self.added_terms:
            kept = [term for term in setting_terms(setting) if term not in self.dropped_terms]
            parts["setting"] = "; ".join(dict.fromkeys([*kept, *self.added_terms])) or None
        return Overrides(**parts)


class Event(Record):
    """An import, a release, a rollback, or a change in what is tracked."""

    subject: str
    """The file's name, or the id of the release or benchmark."""
    note: str | None = None
    is_new_document: bool = False
