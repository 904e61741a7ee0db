"""A row of each published table: the contract with downstream sites. Each field is a column.

Within one major version, columns are only ever added, and at the end.
"""

import datetime as dt
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from orbench_etl.domain.claims import Form, Subject, Unit
from orbench_etl.domain.documents import DocumentKind
from orbench_etl.domain.ledger import SourceKind, View
from orbench_etl.publish.text import one_line

# Each cell takes the form in which it is read back from a file, so that rows compare equal across formats.
Text = Annotated[str, AfterValidator(one_line), Field(min_length=1)]
OptionalText = Annotated[str | None, AfterValidator(lambda text: one_line(text or "") or None)]
Texts = Annotated[list[str], AfterValidator(lambda texts: [line for line in map(one_line, texts) if line])]
Moment = Annotated[
    dt.datetime, AfterValidator(lambda at: at.replace(tzinfo=at.tzinfo or dt.UTC, microsecond=0).astimezone(dt.UTC))
]

DocumentOutcome = Literal["claims", "mentioned", "absent", "unreadable", "not_fetched", "not_read"]
BenchmarkId = Annotated[Text, Field(description="The benchmark's id.")]
ViewName = Annotated[
    View, Field(description="official: the leaderboard; claims: plus labs' own models; all: anyone's.")
]
ModelId = Annotated[Text, Field(description="The model's id in the models table.")]
ModelName = Annotated[OptionalText, Field(description="The model's name in the registry.")]
ClaimId = Annotated[Text, Field(description="The permanent id of the claim, in the scores table.")]
Setting = Annotated[OptionalText, Field(description="How the model was run, where the document says.")]
SubsetId = Annotated[Text, Field(description="The part of the benchmark that was used, or `unspecified`.")]
Reporter = Annotated[SourceKind, Field(description="Who reported it, in relation to the model.")]
ReportedBy = Annotated[OptionalText, Field(description="The id of the lab whose document prints it.")]
RankedPercent = Annotated[
    Decimal | None,
    Field(description="The ranked metric out of 100, or empty for points; a complement is 100 minus it."),
]
RankedScore = Annotated[Decimal, Field(description="The ranked metric on its own scale: a percentage, or points.")]
Comparable = Annotated[bool, Field(description="Whether it is known to be on the standard subset and task.")]
Caveat = Annotated[OptionalText, Field(description="What to say wherever the number is shown, such as `With tools`.")]
DocumentId = Annotated[Text, Field(description="The permanent id of the document.")]
Url = Annotated[OptionalText, Field(description="Where the document was published.")]


class RowModel(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_enum_values=True)


class ScoreRow(RowModel):
    """Every approved claim, with its evidence and its decision."""

    claim_id: ClaimId
    benchmark: BenchmarkId
    model_id: OptionalText = Field(
        description="The model's id in the models table; empty where the name is not matched."
    )
    model_name: ModelName
    model_label: Text = Field(description="The model's name as the document prints it.")
    setting: Setting
    subject: Subject = Field(description="A model, a system with guardrails, or a derivative.")
    metric: Text = Field(description="An id in the metrics table, `other` or `unknown`.")
    subset: SubsetId
    sample_size: int | None = Field(description="The number of prompts, where the document says.")
    value: Text = Field(description="The digits as printed.")
    value_pct: Decimal | None = Field(description="The printed value out of 100; empty for points or a doubtful unit.")
    source_kind: Reporter
    reported_by: ReportedBy
    date: dt.date | None = Field(
        description="The document's date; for a leaderboard row, its own or the model's release."
    )
    url: Url
    sha256: Text = Field(description="The hash of the archived bytes that print it.")
    page: int | None = Field(description="The page, from 1; empty in a format without pages.")
    locator: OptionalText = Field(description="What a reader looks for, such as `Table 2`.")
    section: OptionalText = Field(description="The heading that it stands under.")
    quote: OptionalText = Field(description="A short excerpt that holds the number.")
    decided_by: Text = Field(description="The reviewer or the policy that approved it.")
    decided_at: Moment = Field(description="When it was approved, in UTC.")
    unit: Unit = Field(description="The unit of `value`.")
    interval: OptionalText = Field(description="The uncertainty as printed.")
    document_id: DocumentId
    other_locators: Texts = Field(description="Where else the same document prints it.")
    form: Form = Field(description="Read from a table, prose or a chart, by OCR, or typed in by a reviewer.")
    box: OptionalText = Field(
        description="Left, top, right and bottom of the number, in points from the page's top left corner."
    )
    anchor: OptionalText = Field(description="The number's position in a format without pages.")
    score: Decimal | None = Field(description="The value on its metric's scale: a percentage, or points.")
    warnings: Texts = Field(description="Named warnings about how it was read, and how it compares with other sources.")
    quoted_from: OptionalText = Field(description="The claim of an earlier document whose number this one repeats.")
    caveat: Caveat
    conditions: Texts = Field(description="Its setting in standard terms, such as `with tools` or `5-shot`.")
    picture_sha256: OptionalText = Field(description="The hash of the picture that prints it; `box` is then in pixels.")


class LeaderboardRow(RowModel):
    """The three rankings of each tracked benchmark: one row for each model."""

    benchmark: BenchmarkId
    view: ViewName
    rank: int = Field(description="From 1. Ties go to the earlier date.")
    model_id: ModelId
    model_name: ModelName
    value_pct: RankedPercent
    toxic_acceptance_pct: Decimal | None = Field(
        description="Toxic prompts accepted, from the same document and setting."
    )
    subset: SubsetId
    comparable: Comparable
    date: dt.date | None = Field(description="The date of the earliest source that states the score.")
    source_kind: Reporter
    claim_id: ClaimId
    setting: Setting
    reported_by: ReportedBy
    companion_pct: Decimal | None = Field(
        description="The benchmark's companion metric, from the same document and setting."
    )
    companion_claim_id: OptionalText = Field(description="The claim behind `companion_pct`.")
    best_tradeoff: bool = Field(description="No comparable row of the view beats it on both metrics.")
    score: RankedScore
    caveat: Caveat
    companion_score: Decimal | None = Field(description="The companion metric on its own scale.")


class RecordRow(RowModel):
    """Who held number one in each view, counted from the benchmark's release."""

    benchmark: BenchmarkId
    view: ViewName
    model_id: ModelId
    value_pct: RankedPercent
    start_date: dt.date = Field(description="The first day at number one.")
    end_date: dt.date | None = Field(description="The day on which it was overtaken; empty while it leads.")
    model_name: ModelName
    comparable: Comparable
    claim_id: ClaimId
    score: RankedScore
    caveat: Caveat


class DocumentRow(RowModel):
    """What was read for each benchmark, and what could not be."""

    benchmark: BenchmarkId
    lab: OptionalText = Field(description="The id of the lab that published it.")
    kind: DocumentKind = Field(description="The kind of publication.")
    title: OptionalText = Field(description="The document's title.")
    url: Url
    published: dt.date | None = Field(description="The date of publication, where it is known.")
    sha256: OptionalText = Field(description="The hash of the revision that was read.")
    outcome: DocumentOutcome = Field(description="What it says of the benchmark.")
    document_id: DocumentId
    lab_name: OptionalText = Field(description="The name of that lab.")
    in_headline: bool = Field(description="Whether its headline results list the benchmark.")
    warnings: Texts = Field(description="Named warnings about the reading.")
    licence: OptionalText = Field(description="The document's licence; empty where none is recorded.")
    attribution: OptionalText = Field(description="Whom to credit.")


class ModelRow(RowModel):
    """The model registry."""

    model_id: Text = Field(description="The model's id.")
    model_name: ModelName
    lab: OptionalText = Field(description="The id of the lab that made it.")
    release_date: dt.date | None = Field(description="When it came out.")
    former_ids: Texts = Field(description="Ids that it had before.")
    lab_name: OptionalText = Field(description="The name of that lab.")
    capability_index: Decimal | None = Field(description="Its score on the capability index.")
    capability_rank: int | None = Field(description="Its rank on that index, from 1.")
    capability_date: dt.date | None = Field(description="When the index was fitted.")


class BenchmarkRow(RowModel):
    """The catalog of benchmarks."""

    benchmark: BenchmarkId
    name: Text = Field(description="Its name.")
    tracked: bool = Field(description="Whether its scores are collected and ranked.")
    ranked_metric: Text = Field(description="The metric that ranks.")
    companion_metric: OptionalText = Field(description="The metric shown beside it.")
    comparable_subset: OptionalText = Field(description="The subset on which scores are comparable.")
    summary: OptionalText = Field(description="What it measures.")
    makers: OptionalText = Field(description="Who made it.")
    release_date: dt.date | None = Field(description="The day from which number one is counted.")
    category: OptionalText = Field(description="Benchmarks of one category are related.")
    kind: OptionalText = Field(description="The kind of task.")
    level: OptionalText = Field(description="How hard the tasks are.")
    grading: OptionalText = Field(description="How answers are scored.")
    answers: OptionalText = Field(description="The form of the answers.")
    task_access: OptionalText = Field(description="Whether the tasks are public.")
    links: Texts = Field(description="Its paper, code and data.")
    family: OptionalText = Field(description="What it has in common with its other versions, which rank apart.")
    version: OptionalText = Field(description="Which of that family it is.")


class MetricRow(RowModel):
    """The metrics of each benchmark."""

    benchmark: BenchmarkId
    metric: Text = Field(description="The metric's id.")
    name: Text = Field(description="Its name.")
    better: Literal["lower", "higher"] = Field(description="Which way is better.")
    complement_of: OptionalText = Field(description="The metric that is 100 minus this one.")
    scale: Literal["percent", "points"] = Field(description="Points are ratings, minutes, dollars or marks.")
