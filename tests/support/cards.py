"""Small cards, taken through the real extractor, reconciler and matcher without starting a process."""

from dataclasses import replace
from datetime import date

from orbench_etl.domain.arrivals import Arrival
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.extract.claims import readings
from orbench_etl.extract.reader import read_content
from orbench_etl.pipeline.catalog.benchmarks import benchmarks
from orbench_etl.pipeline.extraction.contents import load_revision, store_content
from orbench_etl.pipeline.extraction.extract import reader_method
from orbench_etl.pipeline.extraction.reconcile import apply_readings
from orbench_etl.pipeline.extraction.resolve import resolve_claims
from orbench_etl.pipeline.ingest.documents import get_document, ingest
from orbench_etl.pipeline.review.queries import list_claims

URL = "https://lab.example/card"


def card(scores, header="OR-Bench over-refusal rate (%)", preface=""):
    rows = "".join(f"| {model} | {value} |\n" for model, value in scores.items())
    return f"# A system card\n\n{preface}\n\n## Safety\n\n| Model | {header} |\n|---|---|\n{rows}".encode()


def arrive(home, data, **known):
    defaults = {"url": URL, "lab_id": "meta", "kind": DocumentKind.SYSTEM_CARD, "published": date(2026, 7, 9)}
    with home.write() as session:
        return ingest(session, Arrival(home.snapshots.put(data), len(data), **defaults | known))


def take_in(home, data, extractor=lambda findings: findings, **known):
    """Returns the document's id. `extractor` changes the findings, as another version of the extractor would."""
    document_id, content, catalog = arrive(home, data, **known).document_id, read_content(data), benchmarks(home)
    wanted = [each for each in catalog.values() if each.tracked or each.id == "or-bench"]
    found = readings(content, wanted, tuple(catalog.values()))
    found = [replace(each, findings=tuple(extractor(each.findings))) for each in found]
    with home.write() as session:
        document = get_document(session, document_id)
        store_content(session, document.sha256, content, reader_method(home))
        apply_readings(session, document, found, "test", load_revision(session, document.sha256)[1])
    resolve_claims(home)
    return document_id


def meaning(**parts):
    """An extractor that reads every number with these parts."""
    return lambda findings: [replace(each, interpretation=replace(each.interpretation, **parts)) for each in findings]


def only_claim(home, **fields):
    [claim] = [each for each in list_claims(home) if fields.items() <= each.items()]
    return claim


def seen(claim):
    return {claim["id"]: claim["version"]}


def board(scores, header="over refusal(%)"):
    rows = "".join(f"<tr><td>{model}</td><td>{value}</td></tr>" for model, value in scores.items())
    return f"<table><thead><tr><th>model</th><th>{header}</th></tr></thead><tbody>{rows}</tbody></table>".encode()
