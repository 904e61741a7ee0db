"""Specs for the real leaderboards in ../shared/boards."""

_FRACTION = "{id: score, better: higher}", "unit: fraction, model: Model version"
_POINTS = "{id: score, better: higher, scale: points}"
_EPOCH_RUN = (_FRACTION[0], f"{_FRACTION[1]}, metrics: {{score: mean_score}}, date: Started at")


def _epoch(header, more=""):
    return _FRACTION[0], f"{_FRACTION[1]}, metrics: {{score: {header}}}{more}"


_BOARDS = {
    "epoch/arc_agi_2_external.csv": _epoch("Score", ", setting: Name"),
    "epoch/frontiermath.csv": _EPOCH_RUN,
    "epoch/gpqa_diamond.csv": _EPOCH_RUN,
    "epoch/hle_external.csv": _epoch("Accuracy"),
    "epoch/metr_time_horizons_external.csv": (
        _POINTS,
        "model: Model version, metrics: {score: Time horizon}, setting: METR version",
    ),
    "epoch/os_world_external.csv": (
        _FRACTION[0],
        "model: Model version, metrics: {score: Score}, setting: Agent, date: Date added",
    ),
    "epoch/simpleqa_verified.csv": _EPOCH_RUN,
    "epoch/swe_bench_verified.csv": _EPOCH_RUN,
    "epoch/terminalbench_external.csv": _epoch("Accuracy mean", ", setting: Agent, date: Run date"),
    "epoch/webdev_arena_external.csv": (_POINTS, "model: Model version, metrics: {score: Arena Score}"),
    "lmarena_text.csv": (_POINTS, "metrics: {score: arena_score}"),
    "aider_polyglot.yml": (_FRACTION[0], "metrics: {score: pass_rate_2}, setting: edit_format, date: date"),
    "swe_bench.json": (
        _FRACTION[0],
        """rows: "leaderboards[?name=='Verified'].results[]", metrics: {score: resolved}, date: date""",
    ),
}
REAL_BOARDS = {
    file: f"name: Board {number}\ntracked: true\nmetrics: [{metric}]\nboard: {{{board}, other_columns: ignore}}\n"
    for number, (file, (metric, board)) in enumerate(_BOARDS.items())
}
