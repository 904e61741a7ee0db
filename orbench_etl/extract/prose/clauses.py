"""Within one sentence: which benchmark and which model each number belongs to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from orbench_etl.documents import numbers
from orbench_etl.extract import model_names, vocabulary
from orbench_etl.extract.benchmark_names import Span
from orbench_etl.extract.prose import sentences
from orbench_etl.extract.prose.scores import is_score
from orbench_etl.extract.prose.sentence_parts import Sentence, end_of

_POOLED = re.compile(
    r"\b(?:average[ds]?|mean|aggregate[ds]?|overall)\b[^.;]{0,40}\b(?:across|over)\b"
    r"(?! \w+ (?:trials|runs|seeds|samples))|\bon average\b",
    re.I,
)
_SCORE_WORDS = r"(?:(?!(?:but|and|while|yet) )[\w@()-]+ ){0,4}?"
_ON = re.compile(
    rf"\s*\)?\s*{_SCORE_WORDS}(?:on|in|for|at|of) (?:the )?"
    r"(?:(?:challenging|full|standard|public|(?:[a-z-]+ ){0,3}benchmark) |"
    r"[\w-]+ (?:subset|split|portion) of (?:the )?)?"
)
_ON_SOMETHING = re.compile(rf"\s*{_SCORE_WORDS}(?:on|for|in) (?!average|this|the same|it\b|the benchmark)")
_FOR_MODEL = re.compile(rf"\s*(?:{_SCORE_WORDS}(?:for|by|from|of) (?:the )?|\()")
_MODEL_HOLDS = re.compile(
    r"(?:\s*\([^()\d]*\)|\s*\[[\d, ]+\])?"
    r"(?:[’']s?\s+(?:[\w-]+ ){0,3}|,? which (?:\w+ ){1,5}|"
    r"\s*[(:]\s*|,? (?:\w+ing |is |was )?(?:at|with) | ?[仅则]?为 ?)"
)

_SOMEONE_ELSES = re.compile(
    r"\b(?:(?:previous|prior|former) (?:best|record|state|SOTA|high)|humans?|predecessors?|successors?|"
    r"teacher|student)\b(?![- ](?:eval|prefer|rat|grad))[^,;%]{0,30}$"
)
_NO_OWNER_AFTER = re.compile(r"than|that|ahead|compared|\b(?:judg|grad|rat|assess|annotat|simulat|generat)e?d by")
_REPORTS = re.compile(
    r"\b(?:achiev|scor|reach|attain|obtain|get|got|record|post|deliver|show|has\b|have\b|had\b|is\b|was\b|hit|yield|"
    r"earn|refus|reject|answer|compl|accept|reduc|improv|lead|rate|accuracy|result|perform|exhibit|demonstrat|set|"
    r"solv|land|stand|rank|excel|maintain)|率|得分|达到",
    re.I,
)
_PLAINLY_REPORTED = re.compile(
    r"(?:(?:achiev|scor|reach|attain|obtain|refus|solv)(?:e?s|ed|ing)|gets|got|ha[sd]|"
    r"(?:score|accuracy|rate) .{0,30}(?:is|was)) "
    r"(?:only |just )?"
    r"(?:an? (?:[\w@-]+ ){0,3}?(?:score|average|accuracy|rate|rating|Elo) of )?$"
)
_PAIR_ON = re.compile(r" (?:vs\.?|versus|compared to) [^,;()]*\d%? on (?:the )?|, [^,;\d]{0,30}, on (?:the )?")
_SEVERAL_IN_BRACKETS = re.compile(r"\(\s*[\d.]+%?(?:(?:,| and|, and| ?/) ?[\d.]+%?)+\s*\)")
_NAME_BEFORE_BRACKET = re.compile(r"\b[A-Z][\w.-]*(?: \[[\d, ]+\])? ?\($")
_JOINT = re.compile(r"[,;]|\b(?:and|while|but|versus|vs|compared)\b")
_APPOSITION = re.compile(r",? \(?(?:(?:an?|the|our) [^,.()]*|fine-?tuned|quantized)|[’']s (?:base|pre-?trained) \w+")
_ADJECTIVE = re.compile(r"\b(?:[Tt]he|[Aa]n?|[Oo]ur) [a-z-]+ $")
_PART_AFTER = re.compile(r" \([A-Za-z][\w @/-]*\)| (?:[\w-]+ )?(?:subset|split)\b")
_PART_BEFORE = re.compile(
    r"([\w-]+ (?:subset|split|portion)|(?!(?:the|full|latest) )\b[\w-]+ (?:version|variant|translation)|"
    r"(?:hardest|easiest) \w+) (?:of|from) (?:the )?$"
)
_CODE = re.compile(r"= [{\[\"]|\s--\w|\w\(\)")


@dataclass(frozen=True)
class Statement:
    printed: numbers.PrintedNumber
    model: str
    clause: str
    benchmark: str | None
    """With its bracket. None where the sentence names none, and speaks of the topic of its paragraph or section."""
    description: str = ""
    inherited: bool = False


def statements(sentence: Sentence, inherited: str | None, has_topic: bool) -> Iterator[Statement]:
    """`inherited` is the model that a pronoun stands for. With `has_topic`, the words before name a benchmark."""
    if not _is_a_report(sentence.text):
        return
    if not sentence.sure and not (has_topic and not sentence.benchmarks):
        return
    scores = [
        number for number in sentence.numbers if is_score(sentence.text, number) or _is_a_forerunners(sentence, number)
    ]
    pairs = _respectively(sentence, scores) if "respectively" in sentence.text else _by_wording(sentence, scores)
    used: set[tuple[str, str]] = set()
    for number, benchmark, model in pairs:
        name = sentence.words(model) if model else inherited
        clause = _clause(sentence, number)
        naming = _naming(sentence, benchmark) if benchmark else None
        key = (name or "", (naming or "") + "".join(match[0] for match in vocabulary.RUN_SETTING.finditer(clause)))
        if name and key not in used:
            used.add(key)
            yield Statement(number, name, clause, naming, _description(sentence, model) if model else "", not model)


def _description(sentence: Sentence, model: Span) -> str:
    """The words next to a name that say what it is: "the quantized Nova 2", "Nova 2, our base model"."""
    found = (_ADJECTIVE.search(sentence.text, 0, model[0]), _APPOSITION.match(sentence.text, model[1]))
    return " ".join(match[0] for match in found if match)


def _is_a_report(text: str) -> bool:
    is_other = _POOLED.search(text) or vocabulary.NOT_SCORES.search(text) or _CODE.search(text)
    return not is_other and bool(_REPORTS.search(text))


def _naming(sentence: Sentence, benchmark: Span) -> str:
    """The name, with the words that narrow it: "(hard subset)" after it, or "the hard subset of" before."""
    after = _PART_AFTER.match(sentence.text, benchmark[1])
    before = _PART_BEFORE.search(sentence.text[: benchmark[0]])
    narrowing = [found.strip(" ()") for found in (after and after[0], before and before[1]) if found]
    return model_names.tidy(sentence.words(benchmark)) + "".join(
        f" ({x})" for x in narrowing if not model_names.has_family(x)
    )


def _is_a_forerunners(sentence: Sentence, number: numbers.PrintedNumber) -> bool:
    """ "Up from 81.0% for Nova 1" gives that model's score."""
    return _is_for_model(sentence, number) and sentence.text[: number.start].endswith("from ")


def _clause(sentence: Sentence, number: numbers.PrintedNumber) -> str:
    """The words between the number's neighbours, cut at the commas and conjunctions next to them."""
    text = sentence.text
    start = max((end_of(text, each) for each in sentence.numbers if each.start < number.start), default=0)
    end = min((each.start for each in sentence.numbers if each.start > number.start), default=len(text))
    before = _JOINT.split(text[start : number.start])[-1] if start else text[: number.start]
    return before + number.value + _JOINT.split(text[number.end : end])[0]


_Pair = tuple[numbers.PrintedNumber, Span | None, Span | None]


def _respectively(sentence: Sentence, scores: Sequence[numbers.PrintedNumber]) -> Iterator[_Pair]:
    benchmarks = sentence.benchmarks
    if len(benchmarks) == len(scores) > 1 and sentence.subject:
        pairs = zip(scores, benchmarks, strict=True)
        yield from ((number, span, sentence.subjects[0]) for number, span in pairs if span in sentence.sure)
    elif benchmarks == sentence.sure and len(benchmarks) < 2 and len(sentence.models) == len(scores) > 1:
        named = next(iter(benchmarks), None)
        yield from ((number, named, span) for number, span in zip(scores, sentence.models, strict=True))


def _by_wording(sentence: Sentence, scores: Sequence[numbers.PrintedNumber]) -> Iterator[_Pair]:
    for number in (number for number in scores if not _is_an_aside(sentence, number)):
        benchmark = _benchmark_of(sentence, number)
        if benchmark in sentence.sure or (
            benchmark is None and not sentence.benchmarks and _is_plain_report(sentence, number)
        ):
            is_found, model = _model_of(sentence, number)
            if is_found:
                yield number, benchmark, model


def _is_an_aside(sentence: Sentence, number: numbers.PrintedNumber) -> bool:
    """In brackets after a name that is no known model's or benchmark's, or among several that nothing tells apart."""
    if any(match.start() < number.start < match.end() for match in _SEVERAL_IN_BRACKETS.finditer(sentence.text)):
        return True
    name = _NAME_BEFORE_BRACKET.search(sentence.text[: number.start])
    return name is not None and not sentences.overlaps(name.span(), [*sentence.models, *sentence.benchmarks])


def _is_plain_report(sentence: Sentence, number: numbers.PrintedNumber) -> bool:
    """ "Nova 2 achieved 80%", and the rivals' numbers that such a sentence goes on to give."""
    first = sentence.numbers[0]
    is_reported = _PLAINLY_REPORTED.search(sentence.text[: first.start])
    is_elsewhere = any(
        _ON_SOMETHING.match(sentence.text, end_of(sentence.text, each)) and not _is_for_model(sentence, each)
        for each in (first, number)
    )
    return (
        bool(is_reported)
        and not is_elsewhere
        and (
            number is first
            or _is_for_model(sentence, number)
            or _is_held(sentence, number)
            or bool(_PLAINLY_REPORTED.search(sentence.text[: number.start]))
            or _is_at_another_setting(sentence, number)
        )
    )


def _is_at_another_setting(sentence: Sentence, number: numbers.PrintedNumber) -> bool:
    """The second of "30% without tools and 80% with tools"."""
    before, after = sentence.text[: number.start], sentence.text[end_of(sentence.text, number) :].lstrip()
    return before.endswith(" and ") and bool(vocabulary.RUN_SETTING.match(after))


def _is_for_model(sentence: Sentence, number: numbers.PrintedNumber) -> bool:
    end = end_of(sentence.text, number)
    return any(sentence.text[end:start] == " for " for start, _ in sentence.models)


def _is_held(sentence: Sentence, number: numbers.PrintedNumber) -> bool:
    return any(
        _MODEL_HOLDS.fullmatch(sentence.text, end, number.start) for _, end in sentence.models if end <= number.start
    )


def _benchmark_of(sentence: Sentence, number: numbers.PrintedNumber) -> Span | None:
    """The one that follows after "on", or else the last one named, unless the number is of something else."""
    text, end = sentence.text, end_of(sentence.text, number)
    benchmarks = sentence.benchmarks
    following = next((span for span in benchmarks if span[0] >= end), None)
    if following and not any(end <= each.start < following[0] for each in sentence.numbers):
        between = text[end : following[0]]
        if _ON.fullmatch(between) or between in (" ", " ("):
            is_one_of_many = re.match(
                r",? and (?:the )?$|, $", text[following[1] : next((s for s, _ in benchmarks if s > following[0]), 0)]
            )
            return None if is_one_of_many else following
    if following and _PAIR_ON.fullmatch(text, end, following[0]):
        return following
    on_something = _ON_SOMETHING.match(text, end)
    if on_something and not any(span[0] == on_something.end() for span in sentence.models):
        return None if not vocabulary.RUN_SETTING.search(text[end : end + 40]) else _last_before(sentence, number)
    return _last_before(sentence, number)


def _last_before(sentence: Sentence, number: numbers.PrintedNumber) -> Span | None:
    earlier = [span for span in sentence.benchmarks if span[1] <= number.start]
    if not earlier:
        return None
    between = sentence.text[earlier[-1][1] : number.start]
    is_listed = len(earlier) > 1 and re.fullmatch(
        r",? (?:and|or|&) (?:the )?|, ", sentence.text[earlier[-2][1] : earlier[-1][0]]
    )
    moves_on = re.search(r"\b(?:on|in) (?:the )?[A-Z]|;", between) or len(between) > 160
    return None if moves_on or (is_listed and not re.fullmatch(r"\s*[(:]\s*", between)) else earlier[-1]


def _model_of(sentence: Sentence, number: numbers.PrintedNumber) -> tuple[bool, Span | None]:
    """Whether the number has an owner, and where it is named. Without a place, the owner is the pronoun's."""
    text, end = sentence.text, end_of(sentence.text, number)
    before = [span for span in sentence.models if span[1] <= number.start]
    joint = text[before[-1][1] : number.start] if before else ""
    # In "A beats B with 80%" the score is A's.
    if re.match(r" (?:vs\b|versus)", text[end:]) and joint == " (" and before[-1] not in sentence.subjects:
        return False, None  # In "A beats B (90% vs. 87%)" the first number is not B's.
    is_anothers = _SOMEONE_ELSES.search(joint)
    is_held = _MODEL_HOLDS.fullmatch(joint) and not (joint == " with " and before[-1] not in sentence.subjects)
    if is_held and not is_anothers:
        return True, before[-1]
    after = next((span for span in sentence.models if span[0] >= end), None)
    between = text[end : after[0]] if after else ""
    if between == " that " or (_FOR_MODEL.fullmatch(between) and not _NO_OWNER_AFTER.search(between)):
        return True, after
    subjects = [span for span in sentence.subjects if span in before]
    start = subjects[-1][1] if subjects else 0
    is_joint = (
        bool(subjects) and re.match(r",? (?:and|&) ", text[start:]) and any(span[0] > start for span in before[-1:])
    )
    is_contrasted = re.search(
        r"(?:compared (?:to|with)|versus|vs\.?|than|against)\s[^,;]{0,40}$", text[start : number.start]
    )
    if (
        is_joint
        or is_anothers
        or (is_contrasted and not _REPORTS.search(is_contrasted[0]))
        or (re.search(r"\b(?:while|whereas)\b", text[start : number.start]) and subjects)
    ):
        return False, None
    return (True, subjects[-1]) if subjects else (not before, None)
