"""Claims, and where they were seen."""

from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

from sqlmodel import JSON, Field, Index, SQLModel, text

from orbench_etl.domain.claims import Form, Interpretation, Place, Status, Subject, Unit

AWAITS_REVIEW = text("(status = 'pending' OR flagged)")
"""SQLite uses a partial index only for a query that repeats its condition to the letter."""
QUEUE_ORDER = ("document_priority", "document_id", "priority", "reading_order", "id")


def interpretation_from(fields: dict[str, Any]) -> Interpretation:
    return replace(Interpretation(**fields), subject=Subject(fields["subject"]), unit=Unit(fields["unit"]))


def with_parts(interpretation: Interpretation, parts: dict[str, Any]) -> Interpretation:
    """Keys that name no part of an interpretation are ignored."""
    if not parts:
        return interpretation
    return interpretation_from({name: parts.get(name, value) for name, value in asdict(interpretation).items()})


class Claim(SQLModel, table=True):
    __tablename__ = "claims"
    __table_args__ = (
        Index("ix_claims_by_status", "status", *QUEUE_ORDER),
        Index(
            "ix_claims_queue",
            *QUEUE_ORDER,
            "status",
            "flagged",
            sqlite_where=AWAITS_REVIEW,
            postgresql_where=AWAITS_REVIEW,
        ),
    )

    id: str = Field(primary_key=True)
    document_id: str = Field(foreign_key="documents.id", index=True)
    benchmark: str
    model_label: str
    value: str
    interval: str | None = None
    origin: str

    # What the machine says today.
    reading: dict[str, Any] = Field(sa_type=JSON)
    """The interpretation as last read."""
    read_label: str | None = None
    """The model's label as last read, where that is no longer `model_label`."""
    benchmark_label: str | None = None
    """The benchmark's name as printed."""
    proposed: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    """What the flag `change_proposed` offers: parts of the interpretation, and perhaps `model_label`."""
    warnings: list[str] = Field(default_factory=list, sa_type=JSON)
    sha256: str
    """The latest revision that holds the claim."""
    missing_from: str | None = None
    """The revision whose reading, the latest, did not find it."""
    matched_id: str | None = None
    match_reason: str | None = None
    suggestions: list[str] = Field(default_factory=list, sa_type=JSON)

    # What counts. It follows the machine while the claim is pending, and a decision freezes it.
    status: str = Status.PENDING
    model_id: str | None = Field(default=None, index=True)
    metric: str
    subset: str
    setting: str | None = None
    subject: str
    unit: str
    sample_size: int | None = None
    decision_id: int | None = None
    """The decision that stands."""
    overrides: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    """What a person set while it was pending, or on the claim that it replaces: `model_id`, and interpreted parts."""

    flags: list[str] = Field(default_factory=list, sa_type=JSON)
    """Events that a reviewer should look at. A decision clears them."""
    flagged: bool = Field(default=False, index=True)
    version: int = 1
    """Rises with every change that a reviewer would see, so that a decision on a stale view can be refused."""
    priority: int = 0
    """What deciding it would do to a ranking; lower comes sooner. `pipeline.review.priority` fills these three."""
    document_priority: int = 0
    reading_order: int = 0
    replaces: str | None = None
    """The claim of an earlier revision whose place this one took."""
    corrects: str | None = None
    """The extracted claim that this typed one corrects."""
    duplicate_of: str | None = None
    """The claim that stands for this one since their documents were merged."""
    left_because: str | None = None
    """Who or what ended its approval."""
    first_seen_at: datetime

    @property
    def missing(self) -> bool:
        return self.missing_from is not None

    @property
    def interpretation(self) -> Interpretation:
        subject, unit = Subject(self.subject), Unit(self.unit)
        return Interpretation(self.metric, self.subset, self.setting, subject, unit, self.sample_size)

    @property
    def label_as_read(self) -> str:
        return self.read_label or self.model_label

    @property
    def proposal(self) -> tuple[str, Interpretation]:
        """The label and the interpretation that it has once the proposed change is accepted."""
        return self.proposed.get("model_label", self.model_label), with_parts(self.interpretation, self.proposed)

    def interpret(self, interpretation: Interpretation) -> None:
        self.sqlmodel_update(asdict(interpretation))

    def set_flags(self, flags: set[str]) -> None:
        if flags != set(self.flags):
            self.flags, self.flagged = sorted(flags), bool(flags)
            self.version += 1


class Sighting(SQLModel, table=True):
    __tablename__ = "sightings"

    claim_id: str = Field(foreign_key="claims.id", primary_key=True)
    sha256: str = Field(primary_key=True)
    position: int = Field(primary_key=True)
    """Within a revision, the best evidence is 0."""
    form: str
    quote: str
    page: int | None = None
    box: list[float] | None = Field(default=None, sa_type=JSON)
    label_box: list[float] | None = Field(default=None, sa_type=JSON)
    header_box: list[float] | None = Field(default=None, sa_type=JSON)
    anchor: str | None = None
    locator: str | None = None
    section: str | None = None
    caption: str | None = None
    footnotes: list[str] = Field(default_factory=list, sa_type=JSON)
    picture: str | None = None
    """The hash of the picture that the boxes are in, if they are not in the revision itself."""
    dated: str | None = None
    """The ISO day that a board gives the row."""
    exhibit_id: str | None = Field(default=None, index=True)
    result_id: str | None = Field(default=None, index=True)
    """None for a board's row, and for a number that was typed in. No foreign key, since results are a cache."""

    @property
    def place(self) -> Place:
        fields = {name: getattr(self, name) for name in Place.__dataclass_fields__}
        frozen: dict[str, Any] = {name: tuple(part) for name, part in fields.items() if isinstance(part, list)}
        return replace(Place(**fields | frozen), form=Form(self.form))
