"""A cell's footnotes, and what they change about its number."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from orbench_etl.documents.model import Text
from orbench_etl.documents.numbers import PrintedNumber
from orbench_etl.domain import warnings
from orbench_etl.domain.claims import Subject
from orbench_etl.domain.exhibits import Result
from orbench_etl.extract import benchmark_names, model_names, subjects, vocabulary
from orbench_etl.extract.context import DocumentContext

_SIGNS = re.compile(r"[*∗]+|[†‡§¶]|[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_NARROWS_THE_TASK = re.compile(
    r"text[- ](?:only|problems only|based)(?: subset)?|full (?:set|dataset)|(?:[\w-]+ )?subset|"
    r"\b\d+[- ](?:problems|tasks|questions)\b",
    re.I,
)
_OWNER_BEFORE = re.compile(
    r"\b(?:scores?|results?|numbers?|figures?|values?)\b[^.;]{0,30}\b(?:for|from|of|is|are|with|using) $", re.I
)


def marks_of(texts: Iterable[Text]) -> list[str]:
    found: list[str] = []
    for text in texts:
        found += [each for mark in text.marks for each in re.split(r"[,\s]+", mark.text) if 0 < len(each) < 4]
        if not text.string.isascii() or "*" in text.string:
            found += [unicodedata.normalize("NFKC", sign) for sign in _SIGNS.findall(text.string)]
    return found


def with_notes(result: Result, own: Sequence[str], notes: dict[str, str | None]) -> Result:
    """`own` are the marks in the cell itself. The others are on its labels, and their notes only travel with it."""
    result = replace(result, footnotes=tuple(f"{mark} {note}" if note else mark for mark, note in notes.items()))
    if any(subjects.is_run_on_a_system(note) for note in notes.values() if note):
        result = replace(result, subject=Subject.SYSTEM)
    for note in filter(None, (notes[mark] for mark in own)):
        result = _as_noted(result, note)
    return result


def _as_noted(result: Result, note: str) -> Result:
    flagged = (*result.warnings, warnings.FOOTNOTE)
    if owner := _other_owner(note, result.model_label):
        return replace(result, model_label=owner, warnings=flagged)
    conditions = [
        match[0] for pattern in (vocabulary.RUN_SETTING, _NARROWS_THE_TASK) for match in pattern.finditer(note)
    ]
    conditions = [each for each in dict.fromkeys(conditions) if each.lower() != "api"]
    if len(conditions) > 1:
        return replace(result, warnings=flagged)
    return replace(result, settings=tuple(dict.fromkeys((*result.settings, *conditions))))


def _other_owner(note: str, model: str) -> str | None:
    """As in "This score is for Nova 1", under Nova 2."""
    for start, end in model_names.names_in(note):
        name, own = model_names.squashed(note[start:end]), model_names.squashed(model)
        is_source = re.match(
            r"(?:[’']s)? (?:\w+ )?(?:card|report|paper|blog|release|post|as|judge|grader)", note[end:], re.I
        )
        is_owner = _OWNER_BEFORE.search(note[:start]) or note.strip(". ") == note[start:end]
        if name not in own and own not in name and is_owner and not is_source:
            return note[start:end]
    return None


def without_glued_digits(
    printed: PrintedNumber, peers: Sequence[PrintedNumber], source: DocumentContext, index: int
) -> PrintedNumber:
    """Layout text has no raised type, so 66.0 with footnote 11 arrives as 66.011 among numbers of one decimal."""
    if _decimals(printed) < 2 or printed.percent:
        return printed
    usual, count = Counter(_decimals(peer) for peer in peers if _decimals(peer)).most_common(1)[0]
    extra = _decimals(printed) - usual
    if not 0 < extra <= 2 or count < 2 or not source.numbered_footnote(index, mark := printed.value[-extra:]):
        return printed
    return replace(printed, value=printed.value[:-extra], end=printed.end - extra, signs=mark)


def _decimals(printed: PrintedNumber) -> int:
    return len(printed.value.partition(".")[2])


def without_glued_mark(label: str, source: DocumentContext, index: int) -> str:
    """Likewise for "Nova 4.614", where the page has a footnote 14 and the document elsewhere says just "Nova 4.6"."""
    if (glued := re.search(r"(\w+?)\d\d?$", label)) and glued[1].isalpha() and benchmark_names.is_edition(glued[1]):
        return label[: glued.end(1)]
    for length in (2, 1) if label[-1:].isdigit() else ():
        name, mark = label[:-length].rstrip(), label[-length:]
        if mark.isdigit() and name[-1:].isalnum() and source.numbered_footnote(index, mark):
            last = re.compile(rf"{re.escape(' '.join(name.split()[-2:]))}(?: ?(\d+))?")
            endings = [ending for text in source.texts for ending in last.findall(text)]
            if endings.count("") > endings.count(mark):
                return name
    return label
