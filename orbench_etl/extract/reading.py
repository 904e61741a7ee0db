"""The way in: a document's bytes and some benchmarks, to one reading for each benchmark."""

from collections.abc import Sequence
from contextlib import closing
from decimal import Decimal

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.model import Document, Paragraph, Table
from orbench_etl.documents.ocr.scans import scan_cause
from orbench_etl.documents.opening import open_document
from orbench_etl.domain import warnings
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import UNKNOWN_METRIC, Finding, Interpretation, Unit
from orbench_etl.domain.documents import Outcome, Reading
from orbench_etl.extract import meaning, mentions
from orbench_etl.extract.candidates import Candidate
from orbench_etl.extract.conflicts import flag_conflicts
from orbench_etl.extract.context import DocumentContext
from orbench_etl.extract.headline import with_headline
from orbench_etl.extract.naming import Namer
from orbench_etl.extract.notices import notices
from orbench_etl.extract.prose.candidates import prose_candidates
from orbench_etl.extract.subjects import subject_of
from orbench_etl.extract.tables.candidates import table_candidates

MAX_SCORE = 100


def read(data: bytes, benchmarks: Sequence[Benchmark], *, ocr: bool = False) -> list[Reading]:
    try:
        with closing(open_document(data, ocr=ocr)) as document:
            return read_document(document, benchmarks, ocr=ocr)
    except UnreadableError as error:
        return [Reading(benchmark.id, Outcome.UNREADABLE, cause=str(error)) for benchmark in benchmarks]


def read_document(document: Document, benchmarks: Sequence[Benchmark], *, ocr: bool = False) -> list[Reading]:
    source = DocumentContext(document)
    readings = [_reading(source, Namer(benchmark)) for benchmark in benchmarks]
    cause = scan_cause(document, ocr=ocr) if any(each.outcome is Outcome.ABSENT for each in readings) else None
    return [
        Reading(benchmark.id, Outcome.UNREADABLE, cause=cause)
        if cause and reading.outcome is Outcome.ABSENT
        else with_headline(reading, document, benchmark)
        for reading, benchmark in zip(readings, benchmarks, strict=True)
    ]


def _reading(source: DocumentContext, namer: Namer) -> Reading:
    hits = mentions.find_hits(source, namer)
    if hits and namer.means_something_else([source.texts[index] for index in {hit.index for hit in hits}]):
        return Reading(namer.benchmark.id, Outcome.ABSENT)
    candidates = _candidates(source, namer, mentions.pages_to_lay_out(source, namer, hits))
    passages = mentions.passages(source, hits) if candidates else []
    findings = flag_conflicts([_finding(each, source, namer, passages) for each in candidates if _is_a_score(each)])
    outcome = Outcome.CLAIMS if findings else Outcome.MENTIONED if hits else Outcome.ABSENT
    return Reading(
        namer.benchmark.id,
        outcome,
        tuple(findings),
        mentions.mentions(source, hits),
        notices(source, namer, hits, findings),
    )


def _candidates(source: DocumentContext, namer: Namer, pages: Sequence[int]) -> list[Candidate]:
    """Tables come first, since they teach the names by which sentences call the models."""
    found: list[Candidate] = []
    for index in pages:
        for position, block in enumerate(source.blocks(index)):
            if isinstance(block, Table):
                found += table_candidates(source, index, position, block, namer)
    known = sorted({*(each.model for each in found), *filter(None, [source.subject])})
    for index in pages:
        for position, block in enumerate(source.blocks(index)):
            if isinstance(block, Paragraph):
                found += prose_candidates(source, index, position, block, namer, known)
    return found


def _is_a_score(candidate: Candidate) -> bool:
    """A signed number is a change, and one above 100 is a count."""
    return not candidate.printed.signed and Decimal(candidate.printed.value) <= MAX_SCORE


def _finding(candidate: Candidate, source: DocumentContext, namer: Namer, passages: Sequence[str]) -> Finding:
    subset = meaning.subset_of(candidate, namer, passages)
    interpretation = Interpretation(
        metric=meaning.metric_of(candidate, subset, namer, passages),
        subset=subset,
        setting="; ".join(candidate.settings) or None,
        subject=subject_of(candidate, source),
        unit=meaning.unit_of(candidate),
        sample_size=meaning.sample_size_of(candidate, subset, namer, passages),
    )
    flags = {
        warnings.METRIC_UNKNOWN: interpretation.metric == UNKNOWN_METRIC,
        warnings.UNIT_UNKNOWN: interpretation.unit is Unit.UNKNOWN,
        warnings.APPROXIMATE: candidate.printed.approximate,
        warnings.DAMAGED_TEXT: "\ufffd" in candidate.model,
    }
    raised = (*candidate.warnings, *(name for name, is_raised in flags.items() if is_raised))
    printed = candidate.printed
    return Finding(candidate.model, printed.value, interpretation, candidate.place, printed.interval, raised)
