"""Why a document cannot be read."""

from orbench_etl.domain.errors import OrbenchError


class UnreadableError(OrbenchError):
    """One document cannot be read. Its reading is `unreadable` with this message, and the batch goes on."""


class OcrMissingError(OrbenchError):
    """OCR was asked for and is not installed. No document is at fault, so the whole batch stops."""
