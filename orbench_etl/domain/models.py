"""Models, and the answer to which model a printed name means."""

from dataclasses import dataclass
from datetime import date

from orbench_etl.domain.claims import Subject


@dataclass(frozen=True, slots=True)
class Model:
    id: str
    name: str
    lab_id: str
    lab: str
    release_date: date | None = None
    aliases: tuple[str, ...] = ()
    capability_index: float | None = None
    former_ids: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Match:
    model_id: str | None
    reason: str
    """Why it matched, or why not."""
    suggestions: tuple[str, ...] = ()
    setting: str | None = None
    """The words of the name that are a setting, such as an effort level."""
    subject: Subject = Subject.MODEL
    """What the name itself says: a base model or a guarded system may share the chat model's row."""
    moving: bool = False
    """The name could mean another model on another date."""
    doubt: str | None = None
    """What the match had to assume. A person may accept it, but no policy does."""
