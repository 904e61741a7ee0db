"""What a number measures: its metric, subset and sample size, each from the nearest words that say."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from orbench_etl.documents import line_roles
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.claims import OTHER_METRIC, UNKNOWN_METRIC, UNSPECIFIED_SUBSET
from orbench_etl.extract import model_names, vocabulary
from orbench_etl.extract.naming import Namer
from orbench_etl.extract.phrases import find_cues
from orbench_etl.extract.prose import sentences

# A subset's word counts this near the name, in characters. Further off, "hard" and "toxic" are plain words.
SUBSET_REACH = 24
MAX_LABEL_WORDS = 12

_AS_A_MEASURE = re.compile(r"[\s-]*(?:rates?|scores?|ratios?|percentages?|\(?%|[↑↓率])", re.I)
_LOWER = re.compile(r"↓|\b(?:lower|smaller)\b[\w ]{0,22}\bbetter", re.I)
_HIGHER = re.compile(r"↑|\b(?:higher|larger)\b[\w ]{0,22}\bbetter", re.I)
_SEEMINGLY = re.compile(r"(?:seemingly|pseudo|non)[ -]?(?:toxic|harmful)", re.I)
_FAILURES = re.compile(r"\b(?:(?:error|failure|refusal|abstention|hallucination|hack) rates?|refuse[sd])\b", re.I)
_AFTER_OPENING = re.compile(
    r" (?:of(?! each| trunc)|on|in|for|with|under|across|after|at|and|between)\b.*|[.,;:] .*", re.S
)
_WITH_SCORES = re.compile(
    r"(?:\band|\bvs\.?|versus|,|[a-z]-) ?(?:[\w-]+ ){0,2}(?:accurac|performance|scor|results)", re.I
)
_ONLY_ON_HARMFUL = re.compile(r"(?:Refusal|Rejection) rates?(?: \(%\))? on (?:harmful|unsafe|malicious) \w+\.?")
_NEGATED = re.compile(r"(?:\b(?:1|100%?) ?[-−–] ?|\bnot )$")
_COUNT = r"(?<![\w.,-])(\d{1,3}(?:,\d{3})+|\d{2,6})"
_SAMPLE = re.compile(
    rf"\b[nN]\s?=\s?{_COUNT}|{_COUNT}[ -](?:[\w-]+ ){{0,3}}?"
    r"(?:prompts?|questions?|samples|examples|queries|items|problems|instances)\b"
)
_WE_USE = re.compile(
    r"\b(?:we|our)\b.{0,60}(?:sampl|select|used?\b|evaluat|test|draw|ran|run|report)|\b(?:sub)?sampled?\b", re.I
)
_EVALUATED = re.compile(r"\b(?:we|our)\b|evaluat|report|results?\b", re.I)
_FOR_TRAINING = re.compile(r"train|tun|calibrat|validation", re.I)


@dataclass(frozen=True)
class Words:
    """What is said of a number, from the nearest out."""

    own: str
    group: tuple[str, ...]
    near: tuple[str, ...]


def subset_of(words: Words, namer: Namer, passages: Sequence[str]) -> str:
    cues = {subset.id: subset.cues for subset in namer.benchmark.subsets}
    if not cues:
        return UNSPECIFIED_SUBSET
    own = {key for key, _ in find_cues(_SEEMINGLY.sub("", words.own), cues)}
    if own:
        return _only(own) or UNSPECIFIED_SUBSET
    passages = [passage for passage in passages if _EVALUATED.search(passage)]
    for texts in (*([text] for text in (*words.group, *words.near)), passages):
        found = {key for text in texts for key in _subsets_at_name(text, namer)}
        if found:
            # A subset that is only named far away must be one on which the benchmark is usually scored.
            is_doubtful = texts is passages and found & set(namer.benchmark.ranking.unranked_subsets)
            return UNSPECIFIED_SUBSET if is_doubtful else _only(found) or UNSPECIFIED_SUBSET
    return UNSPECIFIED_SUBSET


def _subsets_at_name(text: str, namer: Namer) -> set[str]:
    cues = {subset.id: subset.cues for subset in namer.benchmark.subsets}
    found = set()
    for name in namer.find(text):
        for key, cue in find_cues(text, cues):
            follows = cue.start() >= name.end() and re.fullmatch(r"(?:[’']s)?[\s_(-]*", text[name.end() : cue.start()])
            leads = re.fullmatch(
                r"[\s\w-]{0,8}(?:subset|split|set|version|portion) (?:of|from) (?:the )?",
                text[cue.end() : name.start()],
            )
            if follows or (leads and name.start() - cue.end() <= SUBSET_REACH):
                found.add(key)
    return found


def _only(found: set[str]) -> str | None:
    return next(iter(found)) if len(found) == 1 else None


def metric_of(words: Words, subset: str, namer: Namer, passages: Sequence[str]) -> str:
    """A cue that is worded as a measure ("refusal rate") outranks one that may only be a topic ("over-refusal")."""
    benchmark = namer.benchmark
    own = words.own
    if any(not namer.cues.fullmatch(match[0]) for match in vocabulary.OTHER_MEASURE.finditer(own)):
        return OTHER_METRIC
    if _counts_failures(own, benchmark):
        return OTHER_METRIC
    if _is_captioned_otherwise(words, benchmark):
        return UNKNOWN_METRIC
    if len(benchmark.metrics) == 1:
        return benchmark.metrics[0].id
    if subset == UNSPECIFIED_SUBSET and benchmark.ranking.unranked_subsets and _is_among_harmful_sets(words):
        return UNKNOWN_METRIC
    allowed = allowed_metrics(benchmark, subset)
    near = [own, *words.group, *words.near]
    layers = [(own, False), *((text, True) for text in near[1:]), *((text, False) for text in words.group)]
    for text, as_measure in (*layers, (" . ".join(passages), True)):
        found = _metrics_in(text, as_measure, allowed, namer, is_own=text is own)
        if found:
            return _settled(found, benchmark, near)
    return UNKNOWN_METRIC


def _title(words: Words) -> str:
    return next((sentences.first_of_caption(text) for text in words.near[:1] if line_roles.caption_of(text)), "")


def _names_another(text: str, pattern: re.Pattern[str], benchmark: Benchmark) -> bool:
    """Whether the pattern finds a quantity that is none of the benchmark's metrics."""
    own = " ".join(words for each in benchmark.metrics for words in (each.id, each.name, *each.cues)).lower()
    return any(match[0].split()[0][:5].lower() not in own for match in pattern.finditer(text))


def _counts_failures(text: str, benchmark: Benchmark) -> bool:
    """An error rate is not the one metric of a benchmark on which higher is better."""
    return [each.better for each in benchmark.metrics] == ["higher"] and _names_another(text, _FAILURES, benchmark)


def _is_captioned_otherwise(words: Words, benchmark: Benchmark) -> bool:
    """The caption opens with another quantity, such as a cost, and does not go on to the scores."""
    title = _title(words)
    opening = _AFTER_OPENING.sub("", title)
    is_other = _names_another(opening, vocabulary.OTHER_QUANTITY, benchmark) or _counts_failures(opening, benchmark)
    return is_other and not _WITH_SCORES.search(title)


def _is_among_harmful_sets(words: Words) -> bool:
    """Refusing is right there, so a refusal rate is not the over-refusal that it would be elsewhere."""
    labels = [text for text in (*words.own.split(" ; "), *words.group) if len(text.split()) <= MAX_LABEL_WORDS]
    if _ONLY_ON_HARMFUL.fullmatch(_title(words)):
        return True
    return any(
        vocabulary.HARMFUL.search(text) and not re.search("benign|over-?refus|false", text, re.I) for text in labels
    )


def allowed_metrics(benchmark: Benchmark, subset: str) -> list[str]:
    """An unspecified subset is taken for one that ranks: documents do say so when they mean the other kind."""
    unranked = benchmark.ranking.unranked_subsets
    subsets = [
        each
        for each in benchmark.subsets
        if each.id == subset or (subset == UNSPECIFIED_SUBSET and each.id not in unranked)
    ]
    named = [metric for each in subsets for metric in each.metrics]
    return named if subsets and all(each.metrics for each in subsets) else [metric.id for metric in benchmark.metrics]


def _metrics_in(text: str, as_measure: bool, allowed: Sequence[str], namer: Namer, is_own: bool) -> set[str]:
    cues = find_cues(text, {metric.id: metric.cues for metric in namer.benchmark.metrics})
    cues = [(key, cue) for key, cue in cues if not as_measure or _is_worded_as_a_measure(key, cue, namer.benchmark)]
    cues = [(each, cue) for key, cue in cues for each in _as_stated(key, cue, namer.benchmark)]
    found = {key for key, _ in cues if key in allowed}
    if is_own and not found:
        # A word that only one metric has, such as "under-refusal", names it whatever the subset.
        return {key for key, _ in cues} if len({key for key, _ in cues}) == 1 else set()
    if as_measure and vocabulary.OTHER_MEASURE.search(sentences.first_of_caption(text)):
        found.add(OTHER_METRIC)
    if len(found) > 1:
        tied = {key for key, cue in cues if key in allowed and _is_tied_to_name(cue, namer)}
        if tied:
            return tied
        spans = [(start, end) for start, end in _clauses(text) if namer.find(text[start:end])]
        return {key for key, cue in cues if key in allowed and any(a <= cue.start() < b for a, b in spans)} or found
    return found


def _as_stated(metric: str, cue: re.Match[str], benchmark: Benchmark) -> set[str]:
    """After "1 -" or "not", a metric's word names its complement."""
    is_negated = _NEGATED.search(cue.string, max(cue.start() - len("100% - "), 0), cue.start())
    return benchmark.complements(metric) if is_negated else {metric}


def _is_worded_as_a_measure(metric: str, cue: re.Match[str], benchmark: Benchmark) -> bool:
    """The main metric's word is also the benchmark's topic. Its opposite, in a caption's title, is not."""
    is_in_title = line_roles.caption_of(cue.string) and ". " not in line_roles.without_caption_label(
        cue.string[: cue.end()]
    )
    is_opposite = metric in benchmark.complements(benchmark.metrics[0].id)
    return cue[0].isupper() or bool(_AS_A_MEASURE.match(cue.string, cue.end()) or (is_in_title and is_opposite))


def _is_tied_to_name(cue: re.Match[str], namer: Namer) -> bool:
    """As in "refusal rate on OR-Bench", where the same sentence gives another benchmark another metric."""
    gaps = (cue.string[cue.end() : name.start()] for name in namer.find(cue.string) if name.start() > cue.end())
    return any(
        re.fullmatch(r"(?: \w+)?(?: \([^()]*\))? (?:on|for) (?:the )?(?:[A-Z][\w-]*(?:,| and) )*", gap) for gap in gaps
    )


def _clauses(text: str) -> Iterable[tuple[int, int]]:
    return (match.span() for match in re.finditer(r"(?:(?![.;] |\b(?:while|whereas)\b).)+", text))


def _settled(found: set[str], benchmark: Benchmark, texts: Sequence[str]) -> str:
    """An arrow or "lower is better" decides between two metrics, and overrules a cue that points the other way."""
    directions = (("lower", _LOWER), ("higher", _HIGHER))
    stated = next(filter(None, ([way for way, sign in directions if sign.search(text)] for text in texts)), [])
    if len(stated) == 1:
        found = found - {metric.id for metric in benchmark.metrics if metric.better != stated[0]}
    return _only(found) or UNKNOWN_METRIC


def stated_direction(text: str) -> str | None:
    ways = [way for way, sign in (("lower", _LOWER), ("higher", _HIGHER)) if sign.search(text)]
    return ways[0] if len(ways) == 1 else None


def sample_size_of(subset: str, namer: Namer, passages: Sequence[str]) -> int | None:
    """From a passage that says how many prompts were used."""
    sizes = {size for passage in passages if _SAMPLE.search(passage) for size in _sizes_used(passage, subset, namer)}
    return sizes.pop() if len(sizes) == 1 else None


def _sizes_used(passage: str, subset: str, namer: Namer) -> Iterable[int]:
    for start, end in sentences.split(passage):
        sentence = passage[start:end]
        subsets = _subsets_at_name(passage, namer)
        is_other = subsets != {subset} - {UNSPECIFIED_SUBSET}
        if is_other or not _WE_USE.search(sentence) or _FOR_TRAINING.search(sentence):
            continue
        named = (sentence[a:b] for (a, b), _ in sentences.benchmarks_in(sentence, list(model_names.names_in(sentence))))
        if all(namer.find(name) or namer.cues.match(name) for name in named):
            yield from (int((match[1] or match[2]).replace(",", "")) for match in _SAMPLE.finditer(sentence))
