"""Checks what a reviewer typed before it becomes a decision."""

import re
from collections.abc import Collection
from dataclasses import replace

from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import OTHER_METRIC, UNKNOWN_METRIC, UNSPECIFIED_SUBSET, Interpretation, Unit, as_percent
from orbench_etl.domain.errors import InputError
from orbench_etl.review.vocabulary import POLICY_PREFIX, is_policy

_NUMBER = re.compile(r"([0-9]{0,9}[.,]?[0-9]{1,12})\s*%?")
_MAYBE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_MAX_SAMPLE_SIZE = 2**31 - 1


def reviewer_name(name: str) -> str:
    name = " ".join(name.split())
    if not name or is_policy(name):
        raise InputError(f"Give the reviewer's name. It cannot be empty or start with '{POLICY_PREFIX}'.")
    return name


def printed_value(text: str) -> str:
    """The digits as typed, with a decimal point and without a percent sign."""
    number = _NUMBER.fullmatch(text.strip())
    if not number or _MAYBE_THOUSANDS.fullmatch(number[1]):
        raise InputError(f"{text!r} is not a plain number. Type the digits as printed, with a point, such as 8.0.")
    return number[1].replace(",", ".")


def is_in_range(value: str, unit: Unit) -> bool:
    percent = as_percent(value, unit)
    return percent is None or 0 <= percent <= 100


def check_range(value: str, unit: Unit) -> None:
    if not is_in_range(value, unit):
        raise InputError(f"{value} is out of range for the unit '{unit}'. Correct the value or the unit.")


def metric_choices(benchmark: Benchmark) -> list[str]:
    return list(dict.fromkeys([*(metric.id for metric in benchmark.metrics), OTHER_METRIC, UNKNOWN_METRIC]))


def subset_choices(benchmark: Benchmark) -> list[str]:
    return list(dict.fromkeys([*(subset.id for subset in benchmark.subsets), UNSPECIFIED_SUBSET]))


def with_sole_metric(meaning: Interpretation, benchmark: Benchmark) -> Interpretation:
    """A benchmark that has one metric leaves no doubt of it, or of whether it is in points."""
    if meaning.metric != UNKNOWN_METRIC or len(benchmark.metrics) != 1:
        return meaning
    metric = benchmark.metrics[0].id
    return replace(meaning, metric=metric, unit=Unit.POINTS if benchmark.is_in_points(metric) else meaning.unit)


def check_meaning(meaning: Interpretation, benchmark: Benchmark) -> None:
    _check_choice("metric", meaning.metric, metric_choices(benchmark), benchmark)
    _check_choice("subset", meaning.subset, subset_choices(benchmark), benchmark)
    if meaning.sample_size is not None and not 0 < meaning.sample_size <= _MAX_SAMPLE_SIZE:
        raise InputError(f"{meaning.sample_size} is not a sample size. Give the number of prompts, or leave it out.")


def _check_choice(part: str, given: str, choices: Collection[str], benchmark: Benchmark) -> None:
    if given not in choices:
        raise InputError(f"{benchmark.name} has no {part} {given!r}. Use one of: {', '.join(choices)}.")
