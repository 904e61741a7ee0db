"""A release as Every Eval Ever 0.3 records, in that project's folder layout."""

import hashlib
import json
import re
import uuid
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from orbench_etl.domain.claims import Subject
from orbench_etl.domain.errors import InputError
from orbench_etl.domain.ledger import SourceKind
from orbench_etl.publish.data.dataset import Dataset
from orbench_etl.publish.data.formats import as_text, json_document
from orbench_etl.publish.data.schema import Row
from orbench_etl.publish.releases import Release
from orbench_etl.publish.text import DEMO_NOTICE, web_url
from orbench_etl.store.files import write_whole

EEE_VERSION = "0.3.0"
_EXPORTER = "orbench-etl"
_UNKNOWN = "unknown"
_EVIDENCE_COLUMNS = ("value", "interval", "model_label", "sha256", "page", "locator", "quote", "decided_by", "caveat")


@dataclass(frozen=True, slots=True)
class Exported:
    records: int
    scores: int
    left_out: int


class _Tables:
    def __init__(self, dataset: Dataset) -> None:
        self.models = {row["model_id"]: row for row in dataset["models"]}
        self.benchmarks = {row["benchmark"]: row for row in dataset["benchmarks"]}
        self.metrics = {(row["benchmark"], row["metric"]): row for row in dataset["metrics"]}
        self.documents = dataset.documents.by_id

    def can_export(self, score: Row) -> bool:
        """The format has no way to say that a figure is a guarded system's, or that its direction is unknown."""
        of_a_model = score["subject"] == Subject.MODEL and score["model_id"] in self.models
        return of_a_model and score["score"] is not None and (score["benchmark"], score["metric"]) in self.metrics


def export_records(release: Release, folder: Path) -> Exported:
    """One record for each document, model and setting. Replaces our earlier export, and touches no other file."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give a folder with --output.")
    tables = _Tables(release.dataset)
    runs: dict[str, list[Row]] = defaultdict(list)
    for score in filter(tables.can_export, release.dataset["scores"]):
        runs["/".join(as_text(score[key]) for key in ("benchmark", "model_id", "document_id", "setting"))].append(score)

    written = set()
    for run, scores in runs.items():
        # The format asks for a version 4 UUID. One made from the run's identity keeps a second export equal.
        name = uuid.UUID(bytes=hashlib.sha256(run.encode()).digest()[:16], version=4)
        record = _record(scores, tables, name, release.manifest.demo)
        path = folder / "data" / _slug(scores[0]["benchmark"]) / record["model_info"]["id"] / f"{name}.json"
        write_whole(path, json_document(record))
        written.add(path)
    for path in set(folder.glob("data/*/*/*/*.json")) - written:
        if _is_ours(path):
            path.unlink()
    exported = sum(map(len, runs.values()))
    return Exported(len(runs), exported, len(release.dataset["scores"]) - exported)


def _record(scores: list[Row], tables: _Tables, name: uuid.UUID, demo: bool) -> dict[str, Any]:
    first = scores[0]
    model = tables.models[first["model_id"]]
    model_path = f"{_slug(model['lab'])}/{_slug(model['model_id'])}"
    return {
        "schema_version": EEE_VERSION,
        "evaluation_id": f"{first['benchmark']}/{model_path}/{name}",
        "retrieved_timestamp": str(int(max(score["decided_at"] for score in scores).timestamp())),
        "source_metadata": _source(first, tables, demo),
        "eval_library": {"name": _UNKNOWN, "version": _UNKNOWN},
        "model_info": {
            "name": model["model_name"],
            "id": model_path,
            "developer": model["lab_name"] or model["lab"],
            "additional_details": {"deployment_type": _UNKNOWN, "model_availability": _UNKNOWN},
        },
        "evaluation_results": [_result(score, tables) for score in scores],
    }


def _source(score: Row, tables: _Tables, demo: bool) -> dict[str, Any]:
    document = tables.documents.get(score["document_id"], {})
    on_the_board = score["source_kind"] == SourceKind.OFFICIAL_LEADERBOARD
    makers = tables.benchmarks[score["benchmark"]]["makers"] if on_the_board else None
    return {
        "source_name": (document.get("title") or score["document_id"]) + (" (demo data)" if demo else ""),
        "source_type": "documentation",
        "source_organization_name": makers or document.get("attribution") or _UNKNOWN,
        "evaluator_relationship": "first_party" if score["source_kind"] == SourceKind.LAB_CLAIM else "third_party",
        "additional_details": _details(
            exported_by=_EXPORTER,
            source_kind=score["source_kind"],
            url=web_url(score["url"]),
            published=document.get("published"),
            licence=document.get("licence"),
            notice=DEMO_NOTICE if demo else None,
        ),
    }


def _result(score: Row, tables: _Tables) -> dict[str, Any]:
    benchmark = tables.benchmarks[score["benchmark"]]
    metric = tables.metrics[score["benchmark"], score["metric"]]
    links = [link for link in benchmark["links"] if web_url(link)]
    return {
        "evaluation_result_id": score["claim_id"],
        "evaluation_name": f"{score['benchmark']}/{score['subset']}",
        "source_data": {
            "dataset_name": benchmark["name"],
            **({"source_type": "url", "url": links} if links else {"source_type": "other"}),
            "additional_details": _details(subset=score["subset"], sample_size=score["sample_size"]),
        },
        "metric_config": {
            "metric_id": f"{score['benchmark']}.{score['metric']}",
            "metric_name": metric["name"],
            "metric_unit": metric["scale"],
            "lower_is_better": metric["better"] == "lower",
            **({"score_type": "continuous", "min_score": 0, "max_score": 100} if metric["scale"] == "percent" else {}),
        },
        "score_details": {
            "score": float(score["score"]),
            "details": _details(**{column: score[column] for column in _EVIDENCE_COLUMNS}),
        },
        "generation_config": {"additional_details": _details(setting=score["setting"])},
    }


def _details(**values: object) -> dict[str, str]:
    """The format's free fields take only strings."""
    return {name: as_text(value) for name, value in values.items() if value is not None}


def _slug(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9._-]+", "-", text).strip(".") or "-"


def _is_ours(path: Path) -> bool:
    try:
        return bool(json.loads(path.read_bytes())["source_metadata"]["additional_details"]["exported_by"] == _EXPORTER)
    except (ValueError, KeyError, TypeError):
        return False
