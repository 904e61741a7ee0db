"""Whether a score is comparable with a benchmark's others, and the caveat that follows it everywhere."""

import re
from dataclasses import replace

from orbench_etl.curate.conditions import Conditions, read_conditions
from orbench_etl.domain import warnings
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import UNSPECIFIED_SUBSET
from orbench_etl.domain.ledger import Score

# The rest of a label is the model's name, in which "Max" and "Search" are no conditions.
_SETTING_IN_LABEL = re.compile(r"[(\[].*|(?:\s(?:with(?:out)?|w/o?|no)\b|\s\+|_(?=[a-z]+$)).*", re.I)
_OTHER_TASK = {
    warnings.VARIANT: "may be a variant or a part of the benchmark",
    warnings.CONTRADICTS_SPEC: "may be another measure",
    warnings.OTHER_BENCHMARK: "another benchmark or version",
    warnings.SETTING_UNCLEAR: "conditions unclear",
}
_DOUBTS = {
    warnings.APPROXIMATE: "approximate",
    warnings.CONFLICT: "its document also prints another value",
    warnings.FOOTNOTE: "qualified by a footnote",
}


def conditions_of(score: Score) -> Conditions:
    """A quotation that leaves out what changed the task takes that from the score that it quotes."""
    in_label = _SETTING_IN_LABEL.search(score.model_label)
    own = read_conditions(f"{score.interpretation.setting or ''}; {in_label[0] if in_label else ''}")
    if not score.quoted_conditions:
        return own
    quoted = read_conditions(score.quoted_conditions)
    tools = quoted.tools if own.tools is None else own.tools
    return replace(own, tools=tools, attempts=own.attempts or quoted.attempts, subset=own.subset or quoted.subset)


def is_comparable(score: Score, benchmark: Benchmark) -> bool:
    if benchmark.ranking.compare_by == "subset":
        return _subset_caveat(score, benchmark) is None
    return not task_changes(score, benchmark)


def had_help(score: Score, benchmark: Benchmark) -> bool:
    """Whether it had tools or attempts that the standard task lacks. These move a score far more than a subset does."""
    conditions, standard = conditions_of(score), benchmark.ranking.standard
    return bool((conditions.tools and "tools" not in standard) or (conditions.attempts and "attempts" not in standard))


def caveat_of(score: Score, benchmark: Benchmark) -> str | None:
    """In a few words. Every score that is not comparable has one, and so has a comparable one that is in doubt."""
    parts = [*task_changes(score, benchmark), *(words for name, words in _DOUBTS.items() if name in score.warnings)]
    if score.lab_reports is not None:
        parts.append(f"the model's own lab reports {score.lab_reports}")
    text = "; ".join(parts)
    return text[:1].upper() + text[1:] or None


def task_changes(score: Score, benchmark: Benchmark) -> list[str]:
    """The ways in which the score's task differs, or may differ, from the benchmark's standard one."""
    conditions, standard = conditions_of(score), benchmark.ranking.standard
    changes = [_subset_caveat(score, benchmark)]
    if conditions.tools is not None and conditions.tools != ("tools" in standard):
        changes.append("with tools" if conditions.tools else "no tools")
    if "attempts" not in standard:
        changes.append(conditions.attempts)
    if score.interpretation.subset == UNSPECIFIED_SUBSET and not changes[0]:
        changes.append(conditions.subset)
    changes += [words for name, words in _OTHER_TASK.items() if name in score.warnings]
    return [change for change in changes if change]


def _subset_caveat(score: Score, benchmark: Benchmark) -> str | None:
    meaning, rule = score.interpretation, benchmark.ranking
    if meaning.subset == UNSPECIFIED_SUBSET:
        possible = [subset.id for subset in benchmark.subsets if not subset.metrics or meaning.metric in subset.metrics]
        follows_from_metric = len(possible) == 1 < len(benchmark.subsets) and rule.compare_by != "subset"
        is_settled = rule.subset is None or (follows_from_metric and possible == [rule.subset])
        return None if is_settled else "subset not stated"
    if rule.subset == meaning.subset or (rule.subset is None and meaning.subset not in rule.unranked_subsets):
        return None
    name = next((subset.name for subset in benchmark.subsets if subset.id == meaning.subset), meaning.subset)
    return f"{name} subset"
