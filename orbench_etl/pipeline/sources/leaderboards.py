"""Reads leaderboards, checks them, and takes in the rows of those that pass."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from sqlmodel import col, select

from orbench_etl.domain.claims import LIVE
from orbench_etl.domain.documents import Outcome, Reading
from orbench_etl.domain.errors import BoardError, NotFoundError
from orbench_etl.domain.identity import label_key
from orbench_etl.domain.sources import RunBy
from orbench_etl.extract.boards.table import read_board
from orbench_etl.extract.version import EXTRACTOR_VERSION
from orbench_etl.pipeline.catalog.benchmarks import get_benchmark
from orbench_etl.pipeline.extraction.readings import is_current_reading, methods_of
from orbench_etl.pipeline.extraction.reconcile import apply_reading, claims_of
from orbench_etl.pipeline.sources.health import mark_failed
from orbench_etl.review.validation import is_in_range
from orbench_etl.store.home import Home
from orbench_etl.store.tables.documents import Document, StoredReading


class BoardCheck(StrEnum):
    HEADERS_UNDERSTOOD = "headers_understood"
    VALUES_IN_RANGE = "values_in_range"
    ROWS_KEPT = "rows_kept"


@dataclass(frozen=True)
class BoardRevision:
    """The current revision of a leaderboard, read and checked but not yet stored."""

    source_id: str
    document_id: str
    sha256: str
    method: str
    reading: Reading
    faults: dict[BoardCheck, str]

    @property
    def cause(self) -> str:
        return " ".join(self.faults.values())


def inspect_boards(home: Home, source_ids: Collection[str]) -> list[BoardRevision]:
    """Stores nothing."""
    query = select(Document).where(
        col(Document.benchmark).is_not(None),
        col(Document.merged_into).is_(None),
        col(Document.source_id).in_(source_ids),
    )
    with home.read() as session:
        documents = session.exec(query.order_by(Document.id)).all()
    return [_inspect(home, document) for document in documents]


def read_boards(home: Home, source_ids: Collection[str]) -> list[BoardRevision]:
    """Take in each board that passes its checks. One that fails marks its source, and its last good rows stay."""
    boards = inspect_boards(home, source_ids)
    for board in boards:
        _store(home, board)
        if board.faults:
            mark_failed(home, board.source_id, board.cause)
    return boards


def rival_boards(home: Home) -> list[str]:
    """Warnings for benchmarks with several official boards, as when a source's id and URL were changed together."""
    query = select(Document).where(col(Document.benchmark).is_not(None), col(Document.merged_into).is_(None))
    with home.read() as session:
        boards = session.exec(query.order_by(col(Document.benchmark), Document.id)).all()
    boards = [board for board in boards if board.run_by != RunBy.INDEPENDENT]
    groups = {key: list(group) for key, group in groupby(boards, key=lambda board: board.benchmark)}
    return [
        f"{benchmark} has {len(group)} official boards, and all of them rank: "
        f"{', '.join(f'{each.id} from {each.source_id}' for each in group)}. "
        "If one moved, join them with `orbench documents merge OLD NEW`."
        for benchmark, group in groups.items()
        if len(group) > 1
    ]


def skipped_rows(home: Home) -> dict[str, str]:
    """By source, a warning for each board that has rows or scores which gave no claim."""
    query = select(Document.source_id, StoredReading.notices).where(
        is_current_reading(), col(Document.benchmark).is_not(None), col(Document.merged_into).is_(None)
    )
    with home.read() as session:
        return {
            source_id: f"{len(notices)} of its rows or cells gave no claim. The first: {notices[0]['detail']}"
            for source_id, notices in session.exec(query)
            if source_id and notices
        }


def _inspect(home: Home, document: Document) -> BoardRevision:
    benchmark = get_benchmark(home, document.benchmark or "")
    try:
        reading = read_board(home.snapshots.get(document.sha256), benchmark)
        faults = _range_fault(reading) | _row_fault(home, document, reading)
    except (BoardError, NotFoundError) as error:
        reading, faults = Reading(benchmark.id, Outcome.UNREADABLE), {BoardCheck.HEADERS_UNDERSTOOD: str(error)}
    method = f"{benchmark.id} {EXTRACTOR_VERSION} {benchmark.digest}"
    return BoardRevision(document.source_id or "", document.id, document.sha256, method, reading, faults)


def _range_fault(reading: Reading) -> dict[BoardCheck, str]:
    wrong = [each for each in reading.findings if not is_in_range(each.value, each.interpretation.unit)]
    if not wrong:
        return {}
    example = f"{wrong[0].model_label} has {wrong[0].value}"
    message = f"The board has {len(wrong)} value(s) outside 0 to 100%: {example}. Look at the page; it may be broken."
    return {BoardCheck.VALUES_IN_RANGE: message}


def _row_fault(home: Home, document: Document, reading: Reading) -> dict[BoardCheck, str]:
    with home.read() as session:
        claims = claims_of(session, document.id, reading.benchmark)
    before = len({label_key(claim.model_label) for claim in claims if claim.status in LIVE and not claim.missing})
    now = len({label_key(finding.model_label) for finding in reading.findings})
    if now * 2 > before:
        return {}
    message = (
        f"The board has lost half its rows or more: it had {before} and has {now}. "
        "If they are gone for good, withdraw their claims with `orbench claims withdraw`, and run again."
    )
    return {BoardCheck.ROWS_KEPT: message}


def _store(home: Home, board: BoardRevision) -> None:
    reading = Reading(board.reading.benchmark, Outcome.UNREADABLE, cause=board.cause) if board.faults else board.reading
    with home.write() as session:
        document = session.get_one(Document, board.document_id)
        stored = session.get(StoredReading, (document.id, board.sha256, reading.benchmark))
        is_same_method = methods_of(session, document).get(reading.benchmark) == board.method
        is_known = is_same_method and stored and stored.current and stored.outcome == reading.outcome
        if document.sha256 == board.sha256 and not is_known:
            apply_reading(session, document, reading, board.method)
