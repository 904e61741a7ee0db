"""Ledgers made by hand, for the views and releases that are built from them."""

import hashlib
from datetime import UTC, date, datetime

from orbench_etl.catalog.benchmarks import load_benchmarks
from orbench_etl.domain.claims import Form, Interpretation, Place, Unit, as_percent
from orbench_etl.domain.documents import DocumentKind, Outcome
from orbench_etl.domain.ledger import DocumentRead, Ledger, Score, SourceKind
from orbench_etl.domain.models import Model

OR_BENCH = load_benchmarks()["or-bench"]
BOARD, OWN, RIVAL = SourceKind.OFFICIAL_LEADERBOARD, SourceKind.LAB_CLAIM, SourceKind.THIRD_PARTY


def _digest(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def score(model, value, day="2024-06-01", kind=BOARD, document=None, label=None, quote=None, **meaning):
    interpretation = Interpretation(**{"metric": "over_refusal", "subset": "hard-1k", "unit": Unit.PERCENT} | meaning)
    document = document or ("board" if kind is BOARD else "card")
    name = model and model.title()
    return Score(
        claim_id="c" + _digest(model, label, value, document, interpretation)[:11],
        benchmark=OR_BENCH.id,
        model_id=model,
        model_name=name,
        model_label=label or name or "Unnamed",
        value=value,
        value_pct=as_percent(value, interpretation.unit),
        interval=None,
        interpretation=interpretation,
        source_kind=kind,
        reported_by=None if kind is BOARD else "acme",
        date=day and date.fromisoformat(day),
        document_id=document,
        url=f"https://example.org/{document}",
        sha256=_digest(document),
        place=Place(Form.TABLE, quote or f"{name} {value}", anchor="text:0-1", locator="Table 1"),
        other_locators=(),
        decided_by="policy:official-leaderboard" if kind is BOARD else "tester",
        decided_at=datetime(2026, 1, 1, tzinfo=UTC),
    )


def document(name, kind=DocumentKind.SYSTEM_CARD, outcome=Outcome.CLAIMS, lab="acme", **more):
    sha256, url = outcome and _digest(name), f"https://example.org/{name}"
    return DocumentRead(name, OR_BENCH.id, lab, kind, name.title(), url, date(2025, 3, 1), sha256, outcome, **more)


def ledger(*scores, documents=(), models=(), **changes):
    """Models and documents that the scores need are made up, unless they are given."""
    known = {each.model_id: Model(each.model_id, each.model_name, "acme", "Acme") for each in scores if each.model_id}
    cited = {
        each.document_id: document(each.document_id, DocumentKind.LEADERBOARD, lab=None)
        if each.source_kind is BOARD
        else document(each.document_id)
        for each in scores
    }
    parts = {
        "benchmarks": (OR_BENCH,),
        "models": tuple((known | {model.id: model for model in models}).values()),
        "capability_as_of": None,
        "lab_names": {"acme": "Acme"},
        "scores": scores,
        "documents": tuple((cited | {each.document_id: each for each in documents}).values()),
        "departures": {},
    }
    return Ledger(**parts | changes)
