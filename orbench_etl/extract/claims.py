"""Claims are a query on a document's content: the results whose labels mean a benchmark, and what each measures."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from orbench_etl.domain import warnings
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import UNKNOWN_METRIC, Finding, Interpretation, Unit, as_percent
from orbench_etl.domain.documents import RESULTS_ARE_A_PICTURE, Notice, Outcome, Reading
from orbench_etl.domain.exhibits import Content, Exhibit, ExhibitKind, Result
from orbench_etl.extract import matching, meaning, vocabulary
from orbench_etl.extract.conflicts import flag_conflicts
from orbench_etl.extract.matching import LabelMatch
from orbench_etl.extract.mentions import headline, search
from orbench_etl.extract.mentions.notices import notices, unread_cells
from orbench_etl.extract.mentions.search import Hit
from orbench_etl.extract.naming import namer_for
from orbench_etl.extract.text import DocumentText
from orbench_etl.extract.units import MAX_PERCENT

# As much of the text at a name as a longer name needs.
_NAME_CHARACTERS = 48
_BY_CATEGORY = re.compile(r"category\b.*", re.I)


def readings(content: Content, benchmarks: Sequence[Benchmark], catalog: Sequence[Benchmark] = ()) -> list[Reading]:
    """One for each of `benchmarks`. The rest of the catalog matters because a longer name wins."""
    query = _Query(content, benchmarks, catalog)
    return [query.reading(benchmark) for benchmark in benchmarks]


def all_readings(content: Content, catalog: Sequence[Benchmark]) -> list[Reading]:
    """One for each benchmark that has results. Its `benchmark` is empty where they are no scores of the catalog's."""
    query = _Query(content, (), catalog)
    found = [reading for each in catalog if each.id in query.matches and (reading := query.reading(each)).findings]
    claimed = {finding.result for reading in found for finding in reading.findings}
    by_name = defaultdict(list)
    for at, exhibit in enumerate(content.exhibits):
        for number, result in enumerate(exhibit.results):
            if (at, number) not in claimed:
                by_name[matching.name_key(result.benchmark_label)].append(_as_printed(exhibit, result, (at, number)))
    found += [Reading("", Outcome.CLAIMS, tuple(findings)) for findings in by_name.values()]
    gaps = [Notice(warnings.TABLE_NOT_READ, x.page, x.locator) for x in content.exhibits if unread_cells(x)]
    gaps += [Notice(warnings.CHART_NOT_READ, each.page, each.refusal) for each in content.pictures if each.refusal]
    if gaps or content.notices or content.cause or not found:
        outcome = Outcome.UNREADABLE if content.cause else Outcome.ABSENT
        found.append(Reading("", outcome, notices=(*gaps, *content.notices), cause=content.cause))
    return found


def _as_printed(exhibit: Exhibit, result: Result, index: tuple[int, int]) -> Finding:
    meant = Interpretation(
        setting=result.setting, subject=result.subject, unit=result.unit, sample_size=result.sample_size
    )
    place = exhibit.place(result)
    return Finding(
        result.model_label, result.value, meant, place, result.interval, result.warnings, result.benchmark_label, index
    )


@dataclass(frozen=True)
class _Match:
    index: tuple[int, int]
    exhibit: Exhibit
    result: Result
    labels: LabelMatch


class _Query:
    def __init__(self, content: Content, wanted: Sequence[Benchmark], catalog: Sequence[Benchmark]) -> None:
        self._content = content
        self._text = DocumentText(content.texts, paged=content.paged, headings=content.headings)
        ids = {each.id for each in wanted}
        self._matcher = matching.matcher_for((*(each for each in catalog if each.id not in ids), *wanted))
        self._hits: dict[str, list[Hit]] = {}

    def reading(self, benchmark: Benchmark) -> Reading:
        content, namer, hits = self._content, namer_for(benchmark), self._hits_of(benchmark)
        is_namesake = benchmark.namesake_topics and namer.means_something_else(
            [content.texts[i] for i in {x.index for x in hits}]
        )
        hits, matches = ([], []) if is_namesake else (hits, self.matches.get(benchmark.id, []))
        scores = list(_whole_scores(matches))
        findings = flag_conflicts(_findings(scores, search.passages(self._text, hits))) if scores else []
        if content.cause and not (findings or hits):
            return Reading(benchmark.id, Outcome.UNREADABLE, notices=content.notices, cause=content.cause)
        in_headline = bool(findings) or (bool(hits) and headline.lists_benchmark(content, namer))
        general = (each for each in content.notices if not (in_headline and each.name == RESULTS_ARE_A_PICTURE))
        return Reading(
            benchmark.id,
            Outcome.CLAIMS if findings else Outcome.MENTIONED if hits else Outcome.ABSENT,
            tuple(findings),
            search.mentions(self._text, hits),
            (*notices(content, self._text, namer, hits, findings), *general),
            in_headline=in_headline,
        )

    @cached_property
    def matches(self) -> dict[str, list[_Match]]:
        found = defaultdict(list)
        for at, exhibit in enumerate(self._content.exhibits):
            for number, result in enumerate(exhibit.results):
                labels = self._matcher.match(result)
                guesses = [] if labels else [x for x in self._matcher.guesses(result) if self._hits_of(x.benchmark)]
                if len(guesses) == 1 and exhibit.kind is not ExhibitKind.PASSAGE:
                    labels, result = guesses[0], replace(result, warnings=(*result.warnings, warnings.ABBREVIATION))
                if labels:
                    found[labels.benchmark.id].append(_Match((at, number), exhibit, result, labels))
        return found

    def _hits_of(self, benchmark: Benchmark) -> list[Hit]:
        if benchmark.id not in self._hits:
            texts = self._content.texts
            hits = search.find_hits(self._text, namer_for(benchmark))
            starts = {hit: texts[hit.index][hit.start : hit.end + _NAME_CHARACTERS].partition("  ")[0] for hit in hits}
            self._hits[benchmark.id] = [x for x in hits if not self._matcher.is_longer_name(benchmark, starts[x])]
        return self._hits[benchmark.id]


def _whole_scores(matches: Sequence[_Match]) -> Iterator[_Match]:
    """Without the benchmark's parts. Two kinds stay, and are flagged: one unknown word, which may be a setting; and
    the categories of a table that gives nothing else, unless the spec knows its categories.
    """
    by_exhibit = defaultdict(list)
    for match in matches:
        by_exhibit[match.index[0]].append(match)
    for own in by_exhibit.values():
        unknown = {match.labels.parts: tuple(matching.unknown_parts(match.labels)) for match in own}
        is_alone = len(set(unknown.values())) == 1 and warnings.BENCHMARK_FROM_CONTEXT not in own[0].result.warnings
        is_headed = any(_BY_CATEGORY.fullmatch(words) for words in own[0].result.group_words)
        is_all_it_gives = is_headed and all(unknown.values()) and not own[0].labels.benchmark.categories
        for match in own:
            if not matching.is_category(match.labels) and (
                not unknown[match.labels.parts] or is_alone or is_all_it_gives
            ):
                yield match


def _findings(matches: Sequence[_Match], passages: Sequence[str]) -> list[Finding]:
    """The numbers of one row or column have the same words around them, and so mean the same."""
    namer = namer_for(matches[0].labels.benchmark)
    alike = defaultdict(list)
    for match in matches:
        result = match.result
        group = tuple(
            words
            for words in result.group_words
            if words not in result.model_label and not words.startswith(f"{result.model_label} +")
        )
        own = " ; ".join((result.own_words, *match.labels.parts))
        alike[meaning.Words(own, group, match.exhibit.near_words)].append(match)
    sizes: dict[str, int | None] = {}
    found: list[Finding] = []
    for words, own_matches in alike.items():
        subset = meaning.subset_of(words, namer, passages)
        metric = meaning.metric_of(words, subset, namer, passages)
        if subset not in sizes:
            sizes[subset] = meaning.sample_size_of(subset, namer, passages)
        for match in own_matches:
            meant = Interpretation(_settled(metric, subset, match, matches), subset, sample_size=sizes[subset])
            found += filter(None, [_finding(match, meant)])
    return sorted(found, key=lambda finding: finding.result or ())


def _settled(metric: str, subset: str, match: _Match, matches: Sequence[_Match]) -> str:
    """The numbers' range may name a metric that no word does, or put in doubt one that only far words do."""
    benchmark, result = match.labels.benchmark, match.result
    has_ranges = any(each.usual_range for each in benchmark.metrics)
    if metric != UNKNOWN_METRIC and (not has_ranges or namer_for(benchmark).cues.search(result.own_words)):
        return metric
    allowed = meaning.allowed_metrics(benchmark, subset)
    on_scale = [each for each in allowed if benchmark.is_in_points(each) == (result.unit is Unit.POINTS)]
    if metric == UNKNOWN_METRIC and len(on_scale) == 1 and len(allowed) > 1:
        return on_scale[0]
    peers = (x.result for x in matches if x.index[0] == match.index[0] and x.result.own_words == result.own_words)
    percentages = [value for each in peers if (value := as_percent(each.value, each.unit)) is not None]
    usual = benchmark.usual_metric(percentages, allowed)
    if metric != UNKNOWN_METRIC:
        return UNKNOWN_METRIC if usual in benchmark.complements(metric) else metric
    direction, known = meaning.stated_direction(result.own_words), benchmark.metric(usual or "")
    return known.id if known and direction in (None, known.better) else UNKNOWN_METRIC


def _finding(match: _Match, meant: Interpretation) -> Finding | None:
    result, benchmark = match.result, match.labels.benchmark
    unit, value = _unit(result, benchmark, meant.metric), Decimal(result.value)
    if unit is not Unit.POINTS and not 0 <= value <= MAX_PERCENT:
        return None
    qualifiers = (*match.labels.parts, *match.labels.settings, *result.metrics)
    settings = [each for each in qualifiers if not matching.is_measure(benchmark, each) or _is_budget(each, result)]
    spec = benchmark.metric(meant.metric)
    is_other_scale = (result.unit is Unit.POINTS) != (unit is Unit.POINTS) and (
        unit is not Unit.POINTS or "%" in result.quote
    )
    flags = {
        warnings.METRIC_UNKNOWN: meant.metric == UNKNOWN_METRIC,
        warnings.UNIT_UNKNOWN: unit is Unit.UNKNOWN,
        warnings.VARIANT: bool(matching.unknown_parts(match.labels)),
        warnings.CONTRADICTS_SPEC: bool(
            spec and (is_other_scale or meaning.stated_direction(result.own_words) not in (None, spec.better))
        ),
    }
    measures = [x for x in (*result.parts, *result.settings, *result.metrics) if x not in settings and not _is_plain(x)]
    return Finding(
        model_label=result.model_label,
        value=result.value,
        interpretation=replace(
            meant,
            setting="; ".join(dict.fromkeys(settings)) or None,
            subject=result.subject,
            unit=unit,
            sample_size=result.sample_size or meant.sample_size,
        ),
        place=match.exhibit.place(result),
        interval=result.interval,
        warnings=(*result.warnings, *(name for name, is_raised in flags.items() if is_raised)),
        benchmark_label=" ".join((result.benchmark_label, *measures)),
        result=match.index,
    )


def _is_budget(words: str, result: Result) -> bool:
    """ "80K" in a row of thinking budgets is no subset."""
    return words in result.settings and words not in result.own_words


def _is_plain(words: str) -> bool:
    return vocabulary.consists_of(words, vocabulary.MEASURE, vocabulary.OVERALL)


def _unit(result: Result, benchmark: Benchmark, metric: str) -> Unit:
    """The spec says whether a metric is in points. On a scale of percent, a value above 1 can only be a percentage."""
    is_known = benchmark.metric(metric) is not None
    if benchmark.is_in_points(metric) or (not is_known and all(each.scale == "points" for each in benchmark.metrics)):
        return Unit.POINTS
    if result.unit is Unit.POINTS:
        return Unit.UNKNOWN
    return Unit.PERCENT if result.unit is Unit.UNKNOWN and Decimal(result.value) > 1 else result.unit
