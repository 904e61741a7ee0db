"""Looks up the stored results of current revisions, whether or not their benchmark is tracked."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlmodel import Session, select

from orbench_etl.catalog.labs import lab_id_for, load_labs
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.exhibits import Result
from orbench_etl.domain.identity import label_key
from orbench_etl.extract.matching import matcher_for, name_key
from orbench_etl.pipeline.catalog.benchmarks import benchmarks, find_benchmark
from orbench_etl.pipeline.catalog.models import Registry, load_registry
from orbench_etl.pipeline.extraction.contents import LoadedExhibit, claims_by_result, load_exhibits
from orbench_etl.pipeline.extraction.extract import is_read_for_claims
from orbench_etl.pipeline.ingest.documents import get_document
from orbench_etl.store.home import Home
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.documents import Document

_AS_READ = ("model_label", "benchmark_label", "value", "unit", "interval", "setting", "subject", "sample_size")
_PLACE = ("form", "row", "column", "quote", "warnings")


@dataclass(frozen=True, slots=True)
class DocumentResult:
    id: str
    result: Result
    benchmark: Benchmark | None
    """The catalog's benchmark that its label means."""
    exhibit: LoadedExhibit
    document: Document
    claim: Claim | None

    @property
    def name(self) -> str:
        """The benchmark's label, spelt out where the document explains it."""
        return self.result.full_name or self.result.benchmark_label


def stored_results(session: Session, catalog: dict[str, Benchmark], *conditions: Any) -> Iterator[DocumentResult]:
    """By document, in reading order. The conditions are on documents."""
    matcher = matcher_for(tuple(catalog.values()))
    query = select(Document).where(is_read_for_claims(), *conditions).order_by(Document.title, Document.id)
    for document in session.exec(query).all():
        claims = claims_by_result(session, document)
        for each in load_exhibits(session, document.sha256):
            for result_id, result in zip(each.result_ids, each.exhibit.results, strict=True):
                claim = claims.get(result_id)
                # A claim may rest on more than the label, as with an abbreviation that the document does not explain.
                meant = catalog.get(claim.benchmark) if claim and not claim.missing else None
                yield DocumentResult(result_id, result, meant or matcher.benchmark_of(result), each, document, claim)


def list_results(
    home: Home,
    *,
    model: str | None = None,
    benchmark: str | None = None,
    lab: str | None = None,
    document_id: str | None = None,
) -> Iterator[dict[str, Any]]:
    """`model` and `benchmark` are ids, or names in any spelling. `lab` is the document's."""
    catalog, registry = benchmarks(home), load_registry(home)
    match, is_its_benchmark = cache(registry.match), _benchmark_test(benchmark, catalog)
    wanted_id = _model_id(model, registry) if model else None
    with home.read() as session:
        conditions = [Document.lab_id == lab_id_for(lab, load_labs(home.path))] if lab else []
        if document_id:
            conditions.append(Document.id == _document_with_results(session, document_id).id)
        for each in filter(is_its_benchmark, stored_results(session, catalog, *conditions)):
            claim, document, label = each.claim, each.document, each.result.model_label
            if claim and claim.model_id:
                model_id: str | None = known.id if (known := registry.get(claim.model_id)) else claim.model_id
            else:
                model_id = match(label, document.as_of or document.published, document.source_id).model_id
            if not model or (model_id and model_id == wanted_id) or label_key(label) == label_key(model):
                yield _record(each, model_id)


def _document_with_results(session: Session, document_id: str) -> Document:
    document = get_document(session, document_id)
    if document.benchmark:
        raise InputError(
            f"{document.id} is a leaderboard, whose rows are claims. Use `orbench claims list --document`."
        )
    return document


def _benchmark_test(text: str | None, catalog: dict[str, Benchmark]) -> Callable[[DocumentResult], bool]:
    if not text:
        return lambda _: True
    if known := find_benchmark(catalog, text):
        return lambda each: each.benchmark is not None and each.benchmark.id == known.id
    return lambda each: name_key(text) in (name_key(each.name), name_key(each.result.benchmark_label))


def _model_id(text: str, registry: Registry) -> str | None:
    model = registry.get(text)
    return model.id if model else registry.match(text).model_id


def _record(found: DocumentResult, model_id: str | None) -> dict[str, Any]:
    exhibit, document, claim = found.exhibit.exhibit, found.document, found.claim
    return {
        "id": found.id,
        "benchmark": found.benchmark.id if found.benchmark else None,
        "model_id": model_id,
        **{name: getattr(found.result, name) for name in _AS_READ},
        "claim_id": claim.id if claim else None,
        "status": claim.status if claim else None,
        "document_id": document.id,
        "lab": document.lab_id,
        **{name: getattr(document, name) for name in ("title", "published", "url", "sha256")},
        "exhibit_id": found.exhibit.id,
        **{name: getattr(exhibit, name) for name in ("page", "locator", "section")},
        **{name: getattr(found.result, name) for name in _PLACE},
    }
