"""The stored names of decisions, of flags, and of the ways in which a claim comes to be."""

from enum import StrEnum

from orbench_etl.domain import warnings

POLICY_PREFIX = "policy:"
BOARD_POLICY = f"{POLICY_PREFIX}official-leaderboard"
REVISION_POLICY = f"{POLICY_PREFIX}revision"
RUN_POLICY = f"{POLICY_PREFIX}run"


class Action(StrEnum):
    APPROVE = "approve"
    REJECT = "reject"
    WITHDRAW = "withdraw"
    KEEP = "keep"
    ADD = "add"
    CORRECT = "correct"
    SUPERSEDE = "supersede"
    REOPEN = "reopen"
    UNDO = "undo"
    MAP = "map"
    """A reviewer said what a pending claim's row or column means."""
    MAP_LINE = "map_line"
    """The same for the row or column itself, and so for the claims that it gives later."""
    SETTLE_NAME = "settle_name"
    EDIT_DOCUMENT = "edit_document"
    MERGE_DOCUMENTS = "merge_documents"
    SWITCH_REVISION = "switch_revision"
    SET_ASIDE = "set_aside"
    CHECK_PICTURES = "check_pictures"
    IMPORT = "import"
    TRACK = "track"
    UNTRACK = "untrack"
    PUBLISH = "publish"
    ROLL_BACK = "roll_back"


EVENTS = (Action.IMPORT, Action.TRACK, Action.UNTRACK, Action.PUBLISH, Action.ROLL_BACK)
"""These stand in the history, but judge nothing."""
ON_LABELS = (Action.SETTLE_NAME, Action.MAP_LINE)
"""These say what a printed label means, also for claims that come later."""


class Role(StrEnum):
    REVIEWER = "reviewer"
    CURATOR = "curator"
    """May also publish, merge documents, and change the registry's existing models."""


class Origin(StrEnum):
    EXTRACTED = "extracted"
    BOARD = "board"
    TYPED = "typed"


class Flag(StrEnum):
    NO_LONGER_PRINTED = "no_longer_printed"
    MISSED_BY_EXTRACTOR = "missed_by_extractor"
    PRINTED_AGAIN = "printed_again"
    REVISED_SINCE_TYPED = "revised_since_typed"
    CHANGE_PROPOSED = "change_proposed"
    MODEL_DIFFERS = "model_differs"
    MOVING_NAME_CHANGED = "moving_name_changed"


_EXPLANATIONS = {
    Flag.NO_LONGER_PRINTED: "The latest revision no longer holds this number. Confirm the withdrawal, or keep it.",
    Flag.MISSED_BY_EXTRACTOR: "The document is unchanged, but the extractor no longer reads this number this way.",
    Flag.PRINTED_AGAIN: "An earlier revision dropped this number, and the latest prints it again.",
    Flag.REVISED_SINCE_TYPED: "The document was revised after this number was typed in. Check that it still stands.",
    Flag.CHANGE_PROPOSED: "A later reading fills in what was open at approval. Approve again to accept it, or keep.",
    Flag.MODEL_DIFFERS: "The registry now resolves this name differently. The approved model stands until you act.",
    Flag.MOVING_NAME_CHANGED: "The board changed this value, and the name may now mean a newer model. Check which.",
}


def explain(name: str) -> str:
    """A flag or a warning, in plain words."""
    return next((words for flag, words in _EXPLANATIONS.items() if flag == name), None) or warnings.explain(name)


def is_policy(reviewer: str) -> bool:
    return reviewer.startswith(POLICY_PREFIX)
