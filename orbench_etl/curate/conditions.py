"""Reads a setting, however a document spells it, into a few standard terms."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

_TOOL = (
    r"(?:tools?(?: use| calling)?|tir|(?:web )?search|brows(?:ing|er)|python|code (?:exec\w*|interpreter)|ci|"
    r"terminal|internet|web access)"
)
_NO_TOOLS = re.compile(
    rf"\b(?:no|non|without|w/o|wo/?) ?(?:any |external )?{_TOOL}(?: (?:n?or|and) {_TOOL})*\b"
    rf"|\b{_TOOL}[ :=]+(?:off|free|disabled|none|no)\b"
    r"|\bclosed book\b|[无不][\w]{0,2}工具"
)
# Alone, "CI" is a confidence interval, "Python" a language and "terminal" a topic.
_TOOLS = re.compile(
    rf"(?:\bwith|\bw[/.]?|\busing|\+) ?(?:\w+ )?{_TOOL}\b"
    r"|\b(?:tools?|tir|online|search|browsing|code (?:exec\w*|interpreter))\b|工具"
)
_ATTEMPTS = re.compile(
    r"\b(?:(?P<way>pass|best|maj|cons|vote|sc) ?(?:@|of) ?|bo(?=\d)|(?<!top )k ?= ?)(?P<count>\d+|[kn])\b"
    r"|(?<![\w.])(?P<tries>\d+\+?) (?:attempts|tries)\b|\battempts[ :]+(?P<listed>\d+\+?)"
)
_SEVERAL_ATTEMPTS = re.compile(
    r"\b(?:(?:multiple|several) attempts|(?:majority )?voting|majority vote|self consistency|consensus|"
    r"parallel (?:test time )?(?:compute|thinking|sampling|reasoning)|test time scaling|heavy(?: mode)?|pacore)\b"
)
_TEXT_ONLY = re.compile(r"\btext ?only\b|\btext (?:subset|set|questions)\b|(?:^|[(;,] ?)text(?:$|[);,])|纯文本")
_SUBSET = re.compile(r"\b(?:sub ?set|filtered|subsampled?)\b")
_SHOTS = re.compile(r"\b(\d+|zero|one|few|five) ?shots?\b")
_NO_THINKING = re.compile(r"\b(?:no|non|without|w/o) ?(?:think(?:ing)?|reasoning)\b|\b(?:thinking|reasoning) off\b")
_EFFORT = re.compile(r"\b(x ?high|extra high|high|medium|low|minimal|max)(?:imum)?\b(?! (?:steps|turns|tokens))")
_NUMBER_WORDS = {"zero": "0", "one": "1", "five": "5"}
_VOTES = ("maj", "cons", "vote", "sc")


@dataclass(frozen=True, slots=True)
class Conditions:
    """None stands for what the setting does not say. The first three change the task."""

    tools: bool | None = None
    attempts: str | None = None
    """Set only for more than one attempt, such as "pass@8". An average over runs is one attempt."""
    subset: str | None = None
    effort: str | None = None
    shots: str | None = None

    @property
    def terms(self) -> tuple[str, ...]:
        tools = {True: "with tools", False: "no tools", None: None}[self.tools]
        return tuple(filter(None, (tools, self.attempts, self.subset, self.effort, self.shots)))

    def agrees_with(self, other: "Conditions") -> bool:
        """No term that both state differs."""
        pairs = ((getattr(self, name), getattr(other, name)) for name in self.__dataclass_fields__)
        return all(mine is None or theirs is None or mine == theirs for mine, theirs in pairs)


@lru_cache(maxsize=8192)
def read_conditions(setting: str) -> Conditions:
    text = re.sub(r"[\s_\-‐-―]+", " ", unicodedata.normalize("NFKC", setting).casefold()).strip()
    shots = _SHOTS.search(text)
    return Conditions(
        tools=_tools(text),
        attempts=_attempts(text),
        subset="text-only subset" if _TEXT_ONLY.search(text) else "subset" if _SUBSET.search(text) else None,
        effort=_effort(text),
        shots=f"{_NUMBER_WORDS.get(shots[1], shots[1])}-shot" if shots else None,
    )


def _tools(text: str) -> bool | None:
    """One tool is enough: "with Python, no search" had tools."""
    if _TOOLS.search(_NO_TOOLS.sub(";", text)):
        return True
    return False if _NO_TOOLS.search(text) else None


def _attempts(text: str) -> str | None:
    for found in _ATTEMPTS.finditer(text):
        count = found["count"] or found["tries"] or found["listed"]
        if count == "1":
            continue
        if found["way"] == "pass":
            return f"pass@{count}"
        return f"vote of {count}" if found["way"] in _VOTES else f"best of {count}"
    return "several attempts" if _SEVERAL_ATTEMPTS.search(text) else None


def _effort(text: str) -> str | None:
    if _NO_THINKING.search(text):
        return "no thinking"
    found = _EFFORT.search(text)
    return f"{found[1].replace('extra', 'x').replace(' ', '')} effort" if found else None
