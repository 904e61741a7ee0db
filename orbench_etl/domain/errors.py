"""Errors that are shown to a person as one message, without a traceback."""

import errno


class OrbenchError(Exception):
    """A failure whose message names the cause and the remedy."""


class InputError(OrbenchError):
    """A file or value that a person supplied cannot be used."""


class NotFoundError(OrbenchError):
    """Nothing has the id that was asked for."""


class StaleError(OrbenchError):
    """A decision was made on a view that has changed since."""


class BoardError(OrbenchError):
    """A leaderboard's page is not a table that we understand."""


def is_full_disk(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def explain_system_error(error: OSError) -> str:
    remedy = " Free some disk space and run the command again; nothing stored was damaged."
    return f"{error}.{remedy if is_full_disk(error) else ''}"
