"""Parses a printed name into provider, words, versions, sizes, stamps and settings. Knows no particular model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from orbench_etl.catalog.models_vocabulary import Vocabulary
from orbench_etl.registry.date_stamps import Stamp, take_stamps
from orbench_etl.registry.lexicon import Lexicon
from orbench_etl.registry.text import plain

_MOST_DOUBTFUL_GAPS = 4
_PATH = re.compile(r"^((?:[\w.:@*-]+/)*?[\w.@-]*[a-z][\w.@-]*)/(?=[a-z@][^/]*$)")
_CLOUD_REVISION = re.compile(r"-v?\d:0(?::\d+k)?$|-v\d(?=@\d{8})")
_CLOUD_REVISION_AFTER_VENDOR = re.compile(r"^([a-z.-]+\.[a-z].*\d.*)-v1$")
_POINT = re.compile(r"(?<=\d)p(?=\d)|(?<=v\d):(?=[1-9](?::\d+k)?$)|(?<=\d),(?=\d[ )]|\d$)")
_POINTS_AS_GAPS = re.compile(r"[a-z]\.\d")
_EXPERTS = re.compile(r"(?<![\d.])(\d+) ?[x×] ?(?=\d+b)")
_ATOM = re.compile(r"([\W_]*?)(\d+x\d+(?=b)|\d+(?:\.\d+)*|[^\W\d_]+|\+)")
_SIZE_UNITS = frozenset("bmte")
_SIZE_PREFIXES = frozenset("ae")


class Atom(NamedTuple):
    gap: str
    text: str
    marked: bool

    @property
    def is_number(self) -> bool:
        return self.text[0].isdecimal()


@dataclass(frozen=True, slots=True)
class Name:
    path: tuple[str, ...]
    """The words of the last folder in an id such as host/lab/model."""
    words: tuple[str, ...]
    marked: frozenset[str]
    """Words that stand in brackets, after a comma, or after a lone underscore in a name without brackets."""
    versions: tuple[str, ...]
    sizes: frozenset[str]
    stamps: tuple[Stamp, ...]
    settings: tuple[str, ...]
    has_brackets: bool
    denies_thinking: bool


class Parser:
    def __init__(self, vocabulary: Vocabulary, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._respelt = lru_cache(maxsize=16)(self._respell)
        self._spellings = [(re.compile(pattern), text) for pattern, text in vocabulary.spellings.items()]
        self._settings = _any_of(vocabulary.setting_patterns)
        self._no_thinking = _any_of(vocabulary.no_thinking_patterns)
        routed_to_host = rf"(?<=[:@])(?:{'|'.join(sorted(vocabulary.hosts))})(?:-ai)?$"
        self._passed_over = _any_of((*vocabulary.plain_patterns, routed_to_host))

    def readings(self, name: str) -> Iterator[Name]:
        """The likeliest first. There are several where a gap between digits may be a point, as in 3-1-8b."""
        folder, text = split_path(self._respelt(name))
        text = _POINT.sub(".", _CLOUD_REVISION_AFTER_VENDOR.sub(r"\1", _CLOUD_REVISION.sub("", text)))
        denials, text = self._no_thinking.findall(text), self._no_thinking.sub(" ; ", text)
        settings = (*(each if "(" in each else each.rstrip(")") for each in denials), *self._settings.findall(text))
        text, stamps = take_stamps(self._passed_over.sub(" ; ", self._settings.sub(" ; ", text)))
        if _POINTS_AS_GAPS.search(text) and not re.search("[-_ ]", text.strip(" ;")):
            text = text.replace(".", "-")
        path = tuple(atom.text for atom in self._atoms(folder))
        for atoms in _with_points(self._atoms(_EXPERTS.sub(r"\1x", text)), spaces="-" not in text):
            words, versions, sizes = _sorted_out(atoms)
            texts, marked = tuple(word.text for word in words), frozenset(word.text for word in words if word.marked)
            yield Name(
                path, texts, marked, versions, sizes, stamps, settings, "(" in text or "[" in text, bool(denials)
            )

    def typos(self, name: str) -> list[str]:
        """The words that are read as another word."""
        return [
            run
            for _, run in _ATOM.findall(split_path(self._respelt(name))[1])
            if run.isalpha() and self._lexicon.is_typo(run)
        ]

    def _respell(self, name: str) -> str:
        text = plain(name)
        for pattern, replacement in self._spellings:
            text = pattern.sub(replacement, text)
        return text

    def _atoms(self, text: str) -> list[Atom]:
        runs: list[Atom] = []
        marked = False
        marks = "([,_" if text.count("_") == 1 and "(" not in text else "([,"
        for gap, run in _ATOM.findall(text):
            for sign in gap:
                marked = sign in marks or (marked and sign not in ")]")
            if runs and self._lexicon.joins(runs[-1].text, run, leading=len(runs) == 1):
                runs[-1] = runs[-1]._replace(text=runs[-1].text + run)
            else:
                runs.append(Atom(gap, "plus" if run == "+" else run, marked))
        return [
            Atom("" if index else run.gap, word, run.marked)
            for run in runs
            for index, word in enumerate((run.text,) if run.is_number else self._lexicon.split(run.text))
        ]


def split_path(text: str) -> tuple[str, str]:
    """The last folder, if there is one, and the name itself."""
    found = _PATH.match(text) if "/" in text else None
    return (found[1].rpartition("/")[2], text[found.end() :]) if found else ("", text)


def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z\d])(?<!\d\.)(?:{'|'.join(patterns)})(?![a-z\d])")


def _with_points(atoms: list[Atom], *, spaces: bool) -> Iterator[list[Atom]]:
    gaps = [index for index in range(1, len(atoms)) if _may_be_point(atoms[index - 1], atoms[index], spaces)]
    likeliest = {index: _is_likely_point(atoms, index) for index in gaps[:_MOST_DOUBTFUL_GAPS]}
    for choice in product(*((likely, not likely) for likely in likeliest.values())):
        points = {index for index, chosen in zip(likeliest, choice, strict=True) if chosen}
        joined: list[Atom] = []
        for index, atom in enumerate(atoms):
            if index in points:
                joined[-1] = joined[-1]._replace(text=f"{joined[-1].text}.{atom.text}")
            else:
                joined.append(atom)
        yield joined


def _may_be_point(left: Atom, right: Atom, spaces: bool) -> bool:
    is_gap = right.gap in ("-", "_") or (spaces and right.gap == " ")
    return is_gap and left.text.isdecimal() and right.text.isdecimal() and len(right.text) <= 2


def _is_likely_point(atoms: list[Atom], index: int) -> bool:
    is_size = index + 1 < len(atoms) and atoms[index + 1].text in (*_SIZE_UNITS, "k")
    return not is_size or (atoms[index].gap == "_" and atoms[index - 1].gap == "-")


def _sorted_out(atoms: list[Atom]) -> tuple[list[Atom], tuple[str, ...], frozenset[str]]:
    """The words, the versions and the sizes."""
    words: list[Atom] = []
    versions, sizes = [], set()
    for atom, is_number in _bound(atoms):
        if not is_number or (atom.text.endswith("k") and atom.text[:-1].isdecimal()):
            words.append(atom)
        elif atom.text[-1] in _SIZE_UNITS:
            sizes.add(atom.text)
        else:
            versions.append(atom.text)
    return words, tuple(versions), frozenset(sizes)


def _bound(atoms: list[Atom]) -> Iterator[tuple[Atom, bool]]:
    """A lone letter belongs to the number beside it, so that o4 is not 4o, and A3B is not 3B."""
    pending = atoms[::-1]
    while pending:
        atom, prefix = pending.pop(), ""
        if _leads_number(atom, pending):
            prefix, atom = atom.text.replace("v", ""), pending.pop()
        if not atom.is_number:
            yield atom, False
            continue
        suffix = pending.pop().text if _ends_number(pending) else ""
        yield atom._replace(text=prefix + atom.text.removesuffix(".0") + suffix), True


def _leads_number(atom: Atom, pending: list[Atom]) -> bool:
    if len(atom.text) > 1 or atom.is_number or not pending or not pending[-1].is_number:
        return False
    is_size = len(pending) > 1 and pending[-2].text in _SIZE_UNITS and not pending[-2].gap
    return not is_size or (atom.text in _SIZE_PREFIXES and not pending[-1].gap)


def _ends_number(pending: list[Atom]) -> bool:
    if not pending or len(pending[-1].text) > 1 or pending[-1].is_number:
        return False
    letter = pending[-1]
    opens_next = len(pending) > 1 and pending[-2].is_number and not pending[-2].gap
    return not opens_next or (not letter.gap and letter.text in "bt")
