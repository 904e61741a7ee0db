"""The published tables and their columns: the contract with downstream sites.

Within one major version, columns are only ever added, and at the end.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from orbench_etl.domain.claims import Form, Subject, Unit
from orbench_etl.domain.documents import DocumentKind, Outcome
from orbench_etl.domain.ledger import SourceKind, View

SCHEMA_VERSION = "1.0.0"
NOT_FETCHED = "not_fetched"

Row = dict[str, Any]
Dataset = dict[str, list[Row]]
"""The rows of each table, by its name."""

ColumnType = Literal["string", "integer", "number", "boolean", "date", "datetime", "list"]


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    description: str
    type: ColumnType = "string"
    required: bool = False
    values: Iterable[str] = ()


@dataclass(frozen=True, slots=True)
class TableSchema:
    name: str
    description: str
    key: tuple[str, ...]
    columns: tuple[Column, ...]


_BENCHMARK = Column("benchmark", "The benchmark's id.", required=True)
_VIEW = Column("view", "official: the leaderboard; claims: plus labs' own models; all: anyone's.", "string", True, View)
_MODEL_ID = Column("model_id", "The model's id in the models table.", required=True)
_MODEL_NAME = Column("model_name", "The model's name in the registry.")
_CLAIM_ID = Column("claim_id", "The permanent id of the claim, in the scores table.", required=True)
_SETTING = Column("setting", "How the model was run, where the document says.")
_SUBSET = Column("subset", "The part of the benchmark that was used, or `unspecified`.", required=True)
_SOURCE_KIND = Column("source_kind", "Who reported it, in relation to the model.", "string", True, SourceKind)
_REPORTED_BY = Column("reported_by", "The id of the lab whose document prints it.")
_RANKED_VALUE = Column("value_pct", "The ranked metric, out of 100; a complement is 100 minus itself.", "number", True)
_COMPARABLE = Column("comparable", "Whether it is known to be on the official leaderboard's subset.", "boolean", True)
_DOCUMENT_ID = Column("document_id", "The permanent id of the document.", required=True)
_URL = Column("url", "Where the document was published.")

SCORES = TableSchema(
    "scores",
    "Every approved claim, with its evidence and its decision.",
    ("claim_id",),
    (
        _CLAIM_ID,
        _BENCHMARK,
        Column("model_id", "The model's id in the models table; empty where the name is not matched."),
        _MODEL_NAME,
        Column("model_label", "The model's name as the document prints it.", required=True),
        _SETTING,
        Column("subject", "A model, a system with guardrails, or a derivative.", "string", True, Subject),
        Column("metric", "An id in the metrics table, `other` or `unknown`.", required=True),
        _SUBSET,
        Column("sample_size", "The number of prompts, where the document says.", "integer"),
        Column("value", "The digits as printed.", required=True),
        Column("value_pct", "The printed value out of 100; empty where its unit is in doubt.", "number"),
        _SOURCE_KIND,
        _REPORTED_BY,
        Column("date", "The model's release for a leaderboard row, and otherwise the document's date.", "date"),
        _URL,
        Column("sha256", "The hash of the archived bytes that print it.", required=True),
        Column("page", "The page, from 1; empty in a format without pages.", "integer"),
        Column("locator", "What a reader looks for, such as `Table 2`."),
        Column("section", "The heading that it stands under."),
        Column("quote", "A short excerpt that holds the number."),
        Column("decided_by", "The reviewer or the policy that approved it.", required=True),
        Column("decided_at", "When it was approved, in UTC.", "datetime", True),
        Column("unit", "The unit of `value`.", "string", True, Unit),
        Column("interval", "The uncertainty as printed."),
        _DOCUMENT_ID,
        Column("other_locators", "Where else the same document prints it.", "list"),
        Column("form", "Read from a table or prose, read by OCR, or typed in by a reviewer.", "string", True, Form),
        Column("box", "Left, top, right and bottom of the number, in points from the page's top left corner."),
        Column("anchor", "The number's position in a format without pages."),
    ),
)

LEADERBOARD = TableSchema(
    "leaderboard",
    "The three rankings of each tracked benchmark: one row for each model.",
    ("benchmark", "view", "rank"),
    (
        _BENCHMARK,
        _VIEW,
        Column("rank", "From 1. Ties go to the earlier date.", "integer", True),
        _MODEL_ID,
        _MODEL_NAME,
        _RANKED_VALUE,
        Column("toxic_acceptance_pct", "Toxic prompts accepted, from the same document and setting.", "number"),
        _SUBSET,
        _COMPARABLE,
        Column("date", "The date of the earliest source that states the score.", "date"),
        _SOURCE_KIND,
        _CLAIM_ID,
        _SETTING,
        _REPORTED_BY,
        Column("companion_pct", "The benchmark's companion metric, from the same document and setting.", "number"),
        Column("companion_claim_id", "The claim behind `companion_pct`."),
        Column("best_tradeoff", "No comparable row of the view beats it on both metrics.", "boolean", True),
    ),
)

RECORDS = TableSchema(
    "records",
    "Who held number one in each view, counted from the benchmark's release.",
    ("benchmark", "view", "start_date"),
    (
        _BENCHMARK,
        _VIEW,
        _MODEL_ID,
        _RANKED_VALUE,
        Column("start_date", "The first day at number one.", "date", True),
        Column("end_date", "The day on which it was overtaken; empty while it leads.", "date"),
        _MODEL_NAME,
        _COMPARABLE,
        _CLAIM_ID,
    ),
)

DOCUMENTS = TableSchema(
    "documents",
    "What was read for each benchmark, and what could not be.",
    ("benchmark", "document_id"),
    (
        _BENCHMARK,
        Column("lab", "The id of the lab that published it."),
        Column("kind", "The kind of publication.", "string", True, DocumentKind),
        Column("title", "The document's title."),
        _URL,
        Column("published", "The date of publication, where it is known.", "date"),
        Column("sha256", "The hash of the revision that was read."),
        Column("outcome", "What it says of the benchmark.", "string", True, (*Outcome, NOT_FETCHED)),
        _DOCUMENT_ID,
        Column("lab_name", "The name of that lab."),
        Column("in_headline", "Whether its headline results list the benchmark.", "boolean", True),
        Column("warnings", "Named warnings about the reading.", "list"),
        Column("licence", "The document's licence; empty where none is recorded."),
        Column("attribution", "Whom to credit."),
    ),
)

MODELS = TableSchema(
    "models",
    "The model registry.",
    ("model_id",),
    (
        Column("model_id", "The model's id.", required=True),
        _MODEL_NAME,
        Column("lab", "The id of the lab that made it."),
        Column("release_date", "When it came out.", "date"),
        Column("former_ids", "Ids that it had before.", "list"),
        Column("lab_name", "The name of that lab."),
        Column("capability_index", "Its score on the capability index.", "number"),
        Column("capability_rank", "Its rank on that index, from 1.", "integer"),
        Column("capability_date", "When the index was fitted.", "date"),
    ),
)

BENCHMARKS = TableSchema(
    "benchmarks",
    "The catalog of benchmarks.",
    ("benchmark",),
    (
        _BENCHMARK,
        Column("name", "Its name.", required=True),
        Column("tracked", "Whether its scores are collected and ranked.", "boolean", True),
        Column("ranked_metric", "The metric that ranks.", required=True),
        Column("companion_metric", "The metric shown beside it."),
        Column("comparable_subset", "The subset on which scores are comparable."),
        Column("summary", "What it measures."),
        Column("makers", "Who made it."),
        Column("release_date", "The day from which number one is counted.", "date"),
        Column("category", "Benchmarks of one category are related."),
        Column("kind", "The kind of task."),
        Column("level", "How hard the tasks are."),
        Column("grading", "How answers are scored."),
        Column("answers", "The form of the answers."),
        Column("task_access", "Whether the tasks are public."),
        Column("links", "Its paper, code and data.", "list"),
    ),
)

METRICS = TableSchema(
    "metrics",
    "The metrics of each benchmark.",
    ("benchmark", "metric"),
    (
        _BENCHMARK,
        Column("metric", "The metric's id.", required=True),
        Column("name", "Its name.", required=True),
        Column("better", "Which way is better.", "string", True, ("lower", "higher")),
        Column("complement_of", "The metric that is 100 minus this one."),
    ),
)

TABLES = (SCORES, LEADERBOARD, RECORDS, DOCUMENTS, MODELS, BENCHMARKS, METRICS)
