"""Why a URL gave no document, in words for a curator."""

from collections.abc import Iterator
from contextlib import contextmanager

from orbench_etl.domain.sources import FetchOutcome


class Refusal(Exception):
    def __init__(
        self,
        cause: str,
        outcome: FetchOutcome = FetchOutcome.FAILED,
        *,
        is_missing: bool = False,
        is_outage: bool = False,
        unlisted_host: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.outcome = outcome
        self.is_missing = is_missing
        """The server says that there is no such file."""
        self.is_outage = is_outage
        """The server is down or busy, whatever the URL."""
        self.unlisted_host = unlisted_host
        """A host that the source's `document_hosts` lacks."""

    def again(self) -> "Refusal":
        """A copy to raise, since an exception that is raised many times gathers every traceback."""
        return Refusal(**vars(self))


@contextmanager
def contained() -> Iterator[None]:
    """Around the parsing of one answer. Whatever a stranger's bytes make a parser raise costs that one URL."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise Refusal(f"The answer could not be understood ({type(error).__name__}).") from error
