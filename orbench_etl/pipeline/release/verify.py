"""Check a release against the archive: each snapshot's hash, and each published number at its recorded place."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, partial
from typing import Literal

from orbench_etl.documents.evidence.locate import text_at
from orbench_etl.domain.claims import Form, Place
from orbench_etl.domain.errors import NotFoundError, OrbenchError
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.publish.audit import Audit, AuditFault
from orbench_etl.publish.data.schema import DOCUMENTS, SCORES, Row
from orbench_etl.publish.releases import find_release
from orbench_etl.store.home import Home
from orbench_etl.store.site import Site

Result = Literal["found", "typed", "ocr", "failed"]

_PRINTED_NUMBER = re.compile(r"(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][-+]?\d{1,2}\b)?")
_IN_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?!\d)")
_SHA256 = re.compile(r"[0-9a-f]{64}")
_LONGEST_EXCERPT = 60
_NOT_SEARCHED: dict[str, tuple[Result, str]] = {
    Form.TYPED: ("typed", "was typed in by a reviewer, so only its snapshot is checked"),
    Form.OCR: ("ocr", "was read by OCR, so only its snapshot is checked"),
}


@dataclass(frozen=True, slots=True)
class Verdict:
    result: Result
    detail: str
    claim_id: str | None
    model_label: str | None
    value: str | None
    files: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Verification:
    release_id: str
    snapshots: int
    verdicts: list[Verdict]
    """One for each sound claim, and one for each fault."""

    @property
    def passed(self) -> bool:
        return all(verdict.result != "failed" for verdict in self.verdicts)


def verify_release(
    home: Home, name: str | None = None, progress: Callable[[int, int], None] | None = None
) -> Verification:
    release = find_release(Site(home.site_url), name)
    audit = Audit(release)
    citing: dict[str, list[tuple[str, Row]]] = defaultdict(list)
    for file, rows in audit.copies[SCORES.name].items():
        for row in rows:
            for sha256 in (str(row["sha256"]), *filter(None, [row["picture_sha256"]])):
                citing[sha256].append((file, row))
    titles = {row["sha256"]: row["title"] for row in audit.rows(DOCUMENTS) if row["sha256"]}
    hashes = sorted({*citing, *titles, *home.snapshots})

    faults: list[AuditFault] = []
    for done, sha256 in enumerate(hashes, start=1):
        faults += _snapshot_faults(home, sha256, titles.get(sha256), citing.get(sha256, []))
        if progress:
            progress(done, len(hashes))
    faults += [*_unlike_the_store(home, audit), *audit.faults()]
    return Verification(release.id, len(hashes), list(_verdicts(audit.rows(SCORES), faults)))


def _snapshot_faults(home: Home, sha256: str, title: str | None, citing: list[tuple[str, Row]]) -> Iterator[AuditFault]:
    try:
        data = home.snapshots.get(sha256) if _SHA256.fullmatch(sha256) else None
    except NotFoundError:
        data = None
    if data is None or hashlib.sha256(data).hexdigest() != sha256:
        of_title = f" of “{title}”" if title else ""
        problem = f"rests on the snapshot {sha256}{of_title}, which {'is missing' if data is None else 'was altered'}"
        yield from [AuditFault(problem, row["claim_id"]) for _, row in citing] or [AuditFault(problem)]
        return
    read_at = cache(partial(text_at, data))
    for file, row in citing:
        is_here = row["form"] not in _NOT_SEARCHED and row["picture_sha256"] in (None, sha256)
        if is_here and (problem := _not_at_its_place(row, read_at)):
            yield AuditFault(problem, row["claim_id"], file)


def _not_at_its_place(row: Row, read_at: Callable[[Place], str]) -> str:
    try:
        text = read_at(_place(row))
    except (OrbenchError, TypeError, ValueError) as error:
        return f"cannot be looked up at its recorded place: {error}"
    if any(_same_number(printed, row["value"]) for printed in _numbers_in(text)):
        return ""
    return f"is published as {row['value']}, but its recorded place holds “{text[:_LONGEST_EXCERPT]}”"


def _numbers_in(text: str) -> list[str]:
    """A comma may be a decimal point, or set off thousands."""
    return [*_PRINTED_NUMBER.findall(text), *(number.replace(",", "") for number in _IN_THOUSANDS.findall(text))]


def _place(row: Row) -> Place:
    if not row["box"]:
        return Place(Form(row["form"]), "", row["page"], anchor=row["anchor"])
    left, top, right, bottom = map(float, row["box"].split())
    return Place(Form(row["form"]), "", row["page"], (left, top, right, bottom), anchor=row["anchor"])


def _unlike_the_store(home: Home, audit: Audit) -> Iterator[AuditFault]:
    """A claim's value never changes, and the store is the only witness for one that was typed in or read by OCR."""
    approved = {score.claim_id: score.value for score in read_ledger(home).scores}
    for file, rows in audit.copies[SCORES.name].items():
        for row in rows:
            value = approved.get(row["claim_id"])
            if value is not None and not _same_number(value, row["value"]):
                yield AuditFault(f"is published as {row['value']}, but {value} was approved", row["claim_id"], file)


def _same_number(printed: str, value: str | None) -> bool:
    try:
        return abs(Decimal(printed.replace(",", "."))) == abs(Decimal(value or ""))
    except ArithmeticError:
        return False


def _verdicts(scores: list[Row], faults: Iterable[AuditFault]) -> Iterator[Verdict]:
    """A fault that several files share is told once."""
    files: dict[tuple[str | None, str], list[str]] = defaultdict(list)
    for fault in dict.fromkeys(faults):
        files[fault.claim_id, fault.problem] += [fault.file] if fault.file else []
    faulty = {claim_id for claim_id, _ in files}
    for row in scores:
        if row["claim_id"] not in faulty:
            result, detail = _NOT_SEARCHED.get(row["form"], ("found", "stands at its recorded place"))
            yield Verdict(result, detail, row["claim_id"], row["model_label"], row["value"])
    by_id = {row["claim_id"]: row for row in scores}
    for (claim_id, problem), names in files.items():
        row = by_id.get(claim_id, {})
        yield Verdict("failed", problem, claim_id, row.get("model_label"), row.get("value"), tuple(names))
