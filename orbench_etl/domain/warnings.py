"""The names of warnings on claims and of notices on readings, and what each means in plain words."""

from orbench_etl.domain.documents import RESULTS_ARE_A_PICTURE

CONFLICT = "conflict"
OCR = "ocr"
METRIC_UNKNOWN = "metric_unknown"
UNIT_UNKNOWN = "unit_unknown"
DAMAGED_TEXT = "damaged_text"
MODEL_FROM_CONTEXT = "model_from_context"
BENCHMARK_FROM_CONTEXT = "benchmark_from_context"
HEADER_ON_EARLIER_PAGE = "header_on_earlier_page"
UNCERTAIN_LAYOUT = "uncertain_layout"
APPROXIMATE = "approximate"
VARIANT = "variant"
LABELS_REPEAT = "labels_repeat"
SETTING_UNCLEAR = "setting_unclear"
FOOTNOTE = "footnote"
CONTRADICTS_SPEC = "contradicts_spec"
ABBREVIATION = "abbreviation"
CHART = "chart"
OTHER_BENCHMARK = "other_benchmark"
DOCUMENTS_DISAGREE = "documents_disagree"

CHART_ONLY = "chart_only"
TABLE_NOT_READ = "table_not_read"
PAGE_NOT_READ = "page_not_read"
CHART_NOT_READ = "chart_not_read"
LIMIT_REACHED = "limit_reached"
READER_FAILED = "reader_failed"
BOARD_ROW_SKIPPED = "board_row_skipped"
BOARD_CELL_SKIPPED = "board_cell_skipped"

CLAIM_WARNINGS = {
    CONFLICT: "The document gives another value for the same model and measure. Compare the two places.",
    OCR: "The number was read from a picture. Check each digit, and the model, against the page.",
    METRIC_UNKNOWN: "The document does not say clearly what this number measures.",
    UNIT_UNKNOWN: "The document does not say whether this is a percentage or a fraction.",
    DAMAGED_TEXT: "A character of the model's name could not be read. Check the name against the page.",
    MODEL_FROM_CONTEXT: "The model is not named beside the number. Its name comes from a caption, heading or title.",
    BENCHMARK_FROM_CONTEXT: "Neither the table nor its caption names the benchmark. The text above it does.",
    HEADER_ON_EARLIER_PAGE: "The table's header stands on an earlier page. Check that the columns line up.",
    UNCERTAIN_LAYOUT: "The table's headers could be matched to its columns in more than one way. Check the column.",
    APPROXIMATE: "The document gives this number as an approximation or a bound.",
    VARIANT: "This may be a changed version or a part of the benchmark. Read the setting and the quote.",
    LABELS_REPEAT: "Another cell of this table has the same labels and another value. Check what sets them apart.",
    SETTING_UNCLEAR: "The cell holds several numbers, and no label says what sets them apart.",
    FOOTNOTE: "A footnote may change what this number means. Read it.",
    CONTRADICTS_SPEC: "The printed arrow or unit contradicts the benchmark's spec. It may be another measure.",
    ABBREVIATION: "The benchmark is named by an abbreviation that the document does not explain.",
    CHART: "The number was read from a chart. Check its bar and its legend entry.",
    DOCUMENTS_DISAGREE: "Another document gives a different value for the same model, measure and conditions.",
    OTHER_BENCHMARK: "The label of this number now reads as another benchmark, or another version of this one.",
}
_EXPLANATIONS = CLAIM_WARNINGS | {
    CHART_ONLY: "A chart or picture on this page may hold a score that the text does not. Look at the page.",
    TABLE_NOT_READ: "The benchmark is named among numbers that could not be tied to a model. Look at the page.",
    PAGE_NOT_READ: "This page could not be read, so a score on it would be missed. Look at the page.",
    CHART_NOT_READ: "A chart's printed values could not be matched to its bars, so it gave none. Look at it.",
    LIMIT_REACHED: "Reading stopped at the limit on time or memory. It is tried again when the limits change.",
    READER_FAILED: "A fault in orbench-etl stopped the reading. The log of the run has its traceback.",
    BOARD_ROW_SKIPPED: "A row of the leaderboard gave no claim: it is malformed, names no model or is a repeat.",
    BOARD_CELL_SKIPPED: "A cell of the leaderboard holds no number, and was left out.",
    RESULTS_ARE_A_PICTURE: "The results are only a picture, so the benchmarks that they list are not known.",
}


def explain(name: str) -> str:
    """Stored readings outlive releases, so a name that this release does not know is spelt out as it is."""
    return _EXPLANATIONS.get(name, f"{name.replace('_', ' ').capitalize()}.")
