"""The date that a document prints about itself, told apart from the other dates near its start."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.dates import parse_date

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"(?<![\w/.-])(?:20\d\d(?P<dash>[-/.])\d{{1,2}}(?P=dash)\d{{1,2}}|20\d\d ?年 ?\d{{1,2}} ?月 ?\d{{1,2}} ?日"
    rf"|{_MONTH} {_DAY},? 20\d\d|{_DAY} {_MONTH},? 20\d\d|\d\d?[/.]\d\d?[/.]20\d\d)(?![\d/-])",
    re.IGNORECASE,
)
_PUBLISHED = re.compile(
    r"(?:^\W*(?:model )?dates?|\b(?:published|posted|released|(?:publication|release) date))(?: on)?\W*$", re.IGNORECASE
)
_UPDATED = re.compile(r"\b(?:updated?|modified|revised|edited)\b|^arxiv:", re.IGNORECASE)
_OF_SOMETHING_ELSE = re.compile(
    r"cut-?off|train|data\b|knowledge|access|retriev|until|through|since|before|after|deadline|effective|as of"
    r"|expir|retire|deprecat|today|generated|evaluated|snapshot",
    re.IGNORECASE,
)
# Beside the date, a byline holds an author and a reading time. Anything longer, or a sentence, is about something else.
_MAX_BYLINE_CHARACTERS = 70
_SENTENCE = re.compile(r"^\W*:|\b(?:we|is|was|are|were|will|has|have)\b|\b(?:on|from|in)\s*$", re.IGNORECASE)


def day_of(text: str) -> date | None:
    """The first date in a timestamp or a phrase, on the calendar of whoever wrote it."""
    found = _DATE.search(text)
    if found:
        with suppress(InputError):
            return parse_date(found[0])
    return None


def printed_dates(lines: Iterable[str], *, labelled_only: bool = False) -> tuple[date | None, date | None]:
    """The day of publication and the day of the last update, as far as these opening lines give them."""
    labelled = byline = updated = None
    above = ""
    for line in lines:
        found = _DATE.search(line)
        if found and (day := day_of(found[0])):
            before, after = line[: found.start()], line[found.end() :]
            label = before if before.strip() or len(above) > _MAX_BYLINE_CHARACTERS // 3 else above
            if _OF_SOMETHING_ELSE.search(label):
                pass
            elif _PUBLISHED.search(label):
                labelled = labelled or day
            elif _UPDATED.search(label):
                updated = updated or day
            elif not labelled_only and _is_byline(before, after):
                byline = byline or day
        above = "" if found else line
    return labelled or byline, updated


def _is_byline(before: str, after: str) -> bool:
    return len(before + after) <= _MAX_BYLINE_CHARACTERS and not (_SENTENCE.search(before) or _SENTENCE.search(after))
