"""What a document says about itself, gathered once for all its exhibits: its models, sections and footnotes."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from orbench_etl.documents import line_roles
from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.model import Block, Document, Heading, Paragraph, plain_text
from orbench_etl.extract import model_names, vocabulary
from orbench_etl.extract.abbreviations import Abbreviations
from orbench_etl.extract.text import DocumentText

TITLE_LINES = 12
MAX_FOOTNOTE_CHARACTERS = 400
MAX_FOOTNOTE_BLOCKS = 60
# A paper's one model is named this often in its first pages, and this many times as often as any other.
MAIN_MODEL_CHARACTERS = 40_000
MAIN_MODEL_MENTIONS = 2
MAIN_MODEL_LEAD = 2

_CONTENTS_PAGE = re.compile(r"(?<=[ .]{3})\d+ *$", re.M)
_ROW = re.compile(r"\d\.\d+%?[ |]+\d+\.\d| \d\d\.\d+%?[ |]*$")
_WORD = re.compile(r"[a-z]+")
_SMALL_CAPITALS = re.compile(r"(?<=\b[A-Z]) (?=[A-Z]{2})|(?<=[A-Z]) (?=-$)")
_LOOSE_HYPHEN = re.compile(
    r"(?<=\d)- (?=[a-z\d])|(?<=[A-Z])- (?=\d+B)|(?<=\dB)- (?=\w)|(?<=\w) -(?=[A-Za-z]{2}|[\d.]+B\b)"
)
_SYSTEM_AFTER = (
    r"(?:,| is| \() ?(?:an?|the|our) (?:(?:deployed|production|full|complete|consumer|guarded) )+"
    r"(?:\w+ )?(?:system|product)\b| system(?! (?:card|prompt))\b"
)
_AS_THE_BASE = re.compile(r"(?: [(\[].{0,40}?[)\]])? as (?:the|our) (?:base|target|backbone)\b")
_BASE_IS = re.compile(r"(?:base|target) model(?: is|:|,) $", re.I)
_AS_A_JUDGE = re.compile(r"\b(?:judg|grad(?:er|ed|ing)|annotat|evaluator|classif|generator|synthesi)", re.I)


class DocumentContext(DocumentText):
    def __init__(self, document: Document) -> None:
        self.document = document
        self.damaged_pages: set[int] = set()
        self._sections: dict[int, list[str | None]] = {}
        self._systems: dict[str, bool] = {}
        texts = [line_roles.searchable(text) for text in document.texts]
        self.headings = () if document.paged else _flow_headings(self.blocks(0), texts[0])
        super().__init__(texts, paged=document.paged, headings=self.headings)

    def blocks(self, index: int) -> Sequence[Block]:
        """A damaged page is remembered and read as empty, so that the other pages still count."""
        try:
            return self.document.blocks(index)
        except UnreadableError:
            self.damaged_pages.add(index)
            return ()

    @cached_property
    def subject(self) -> str | None:
        """The model that the document is about, if its title says."""
        lines = [line_roles.cleaned(line) for line in self.texts[0][:3000].split("\n") if line.strip()][:TITLE_LINES]
        hub_name = re.match(r"Instructions to use [\w.-]+/(\S+)", lines[0]) if lines else None
        titles = [line for line in lines if len(line) < 160 and not line.endswith(".") and not _ROW.search(line)][:4]
        names = (name for title in titles if (name := model_names.name_in_title(title)) and not self._is_plain(name))
        return hub_name[1] if hub_name else next(names, None)

    def _is_plain(self, name: str) -> bool:
        """A "Risk Report" is about no model called Risk: its text has the word in small letters."""
        is_a_word = name.isalpha() and name.istitle() and not model_names.has_family(name)
        return is_a_word and any(f" {name.lower()} " in text for text in self.texts)

    @cached_property
    def main_model(self) -> str | None:
        """The title's model or, as in a study of one model, the one that the text names far more than any other."""
        if self.subject:
            return self.subject
        opening = _CONTENTS_PAGE.sub(".", "\n".join(self.texts)[:MAIN_MODEL_CHARACTERS])
        text = line_roles.cleaned(opening).partition(" References ")[0]
        spans = [(a, b) for a, b in model_names.names_in(text) if not _AS_A_JUDGE.search(text, max(a - 60, 0), b + 40)]
        bases = {text[a:b] for a, b in spans if _AS_THE_BASE.match(text, b) or _BASE_IS.search(text, max(a - 30, 0), a)}
        if len(bases) == 1:
            return bases.pop()
        names = Counter(text[start:end] for start, end in spans)
        keys = {name: model_names.squashed(name) for name in names}
        for name, _ in names.most_common():
            same = sum(count for other, count in names.items() if keys[name].startswith(keys[other]))
            is_fullest = not any(key != keys[name] and key.startswith(keys[name]) for key in keys.values())
            rival = max((count for other, count in names.items() if not keys[name].startswith(keys[other])), default=0)
            if is_fullest and same >= max(MAIN_MODEL_MENTIONS, MAIN_MODEL_LEAD * rival):
                return name
        return None

    @cached_property
    def abbreviations(self) -> Abbreviations:
        return Abbreviations(self.texts)

    def calls_a_system(self, label: str) -> bool:
        """ "Acme AI, the deployed system" makes "Acme AI Instant" one too. A model's name with a version never is."""
        if label not in self._systems:
            words = [] if model_names.is_surely_model(label) or label == self.subject else label.split()
            names = [" ".join(words[:count]) for count in range(len(words), max(min(len(words), 2) - 1, 0), -1)]
            patterns = [rf"\b{re.escape(name)}(?:{_SYSTEM_AFTER})" for name in names]
            pages = (page for page in self._pages_about_systems if names and names[-1] in page)
            self._systems[label] = any(re.search(each, page) for page in pages for each in patterns)
        return self._systems[label]

    @cached_property
    def _pages_about_systems(self) -> list[str]:
        return [" ".join(text.split()) for text in self.texts if "system" in text or "product" in text]

    def section(self, index: int, position: int) -> str | None:
        """The heading over the block at `position`. On a page, a numbered heading counts before any other."""
        if index not in self._sections:
            numbered, other = self.section_at(index - 1, None) if index else None, None
            self._sections[index] = []
            for block in self.blocks(index):
                self._sections[index].append(numbered or other)
                if isinstance(block, Heading) and not self.is_page_footer(block.text.string, index):
                    other = line_roles.cleaned(block.text.string)
                    numbered = other if not self.paged or line_roles.heading_level(block.text.string) else numbered
        section = self._sections[index][position]
        return section and self.as_heading(section, index)

    def sections(self, index: int, position: int) -> tuple[str, str]:
        """The heading over a block and, in a document without pages, the heading one level above that."""
        return self.section(index, position) or "", "" if self.paged else self._outer_sections[position]

    @cached_property
    def _outer_sections(self) -> list[str]:
        found: list[str] = []
        open_headings: list[Heading] = []
        for block in self.blocks(0):
            if isinstance(block, Heading):
                open_headings = [*(each for each in open_headings if each.level < block.level), block]
            found.append(line_roles.cleaned(open_headings[-2].text.string) if len(open_headings) > 1 else "")
        return found

    def as_heading(self, text: str, index: int) -> str:
        """Without a footnote's number, which layout text sets like a version: the text below does not repeat it."""
        marked = re.fullmatch(r"([\d.]+ (.*\w)) \d\d?", text)
        if marked and re.search(rf"{re.escape(marked[2])}(?:[,.]? [a-z]|’s)", self.texts[index]):
            return marked[1]
        return "" if self.is_page_footer(text, index) else text

    def footnote(self, index: int, position: int, mark: str) -> str | None:
        """The note for a mark: below the block, inside a caption, or at the foot of the page."""
        sign = re.escape(mark).replace("\\*", "[*∗]").replace("∗", "[*∗]") if not mark.isalnum() else mark
        begins = rf"^\W?{sign}[\s.:)]*(?=[A-Z]|http)" if mark.isalnum() else rf"(?:^|\s){sign}(?![*∗†])[\s:]*(?=\w)"
        blocks = self.blocks(index)
        for block in (*blocks[position + 1 : position + MAX_FOOTNOTE_BLOCKS], *blocks[max(position - 1, 0) : position]):
            if not isinstance(block, Paragraph):
                continue
            if any(each.at == 0 and each.text == mark for each in block.text.marks):
                return _first_sentences(block.text.string)
            if re.search(rf"marked (?:with|by) (?:an? )?\W?{sign}(?![*∗†\w])", block.text.string):
                return _first_sentences(block.text.string.lstrip("•- "))
            if match := re.search(begins, block.text.string):
                return _first_sentences(block.text.string[match.end() :])
        return self.numbered_footnote(index, mark) if mark.isdigit() else None

    def numbered_footnote(self, index: int, mark: str) -> str | None:
        """In layout text, a footnote's number opens a line, or stands on one of its own."""
        note = re.search(
            rf"^[ \t]*{mark}(?:[ \t]*\n\s+| +(?=[A-Z]\w* [a-z]|http))(\w.*(?:\n[ \t]*[^\s\d].*)*)",
            self.texts[index],
            re.M,
        )
        return _first_sentences(note[1]) if note else None

    def mend(self, label: str) -> str:
        """A label on one line. Narrow cells break words anywhere, so pieces are joined where they spell a word."""
        lines = [line for line in map(line_roles.cleaned, label.split("\n")) if line]
        lines = [_SMALL_CAPITALS.sub(_joint, line) if line.isupper() else line for line in lines]
        text = lines[0] if lines else ""
        for line in lines[1:]:
            is_hyphenated = (text.endswith("-") and not text.endswith(" -")) or re.match(r"[-.]\w", line)
            is_broken_version = re.search(r"\d\.$", text) and line[0].isdigit()
            if is_hyphenated and line[0].islower() and self._is_printed(text[:-1], line):
                text = text[:-1]
            text += line if is_hyphenated or is_broken_version or self._is_one_word(text, line) else f" {line}"
        return _LOOSE_HYPHEN.sub("-", text)

    def _is_printed(self, before: str, after: str) -> bool:
        """Whether the document has, elsewhere, the word that the two pieces spell."""
        head, tail = re.search(r"[A-Za-z]+$", before), _WORD.match(after)
        whole = (head[0] + tail[0]).lower() if head and tail else None
        return whole is not None and any(re.search(rf"\b{whole}\b", page) for page in self.lowered if whole in page)

    def _is_one_word(self, before: str, after: str) -> bool:
        head, tail = re.search(r"[A-Za-z]+$", before), _WORD.match(after)
        if not head or not tail:
            return False
        is_family = (head[0] + tail[0]).lower() in model_names.FAMILIES
        return is_family or (len(tail[0]) < 5 and self._is_printed(before, after))


def _joint(gap: re.Match[str]) -> str:
    """Small capitals leave a space after a word's first letter. In "ORB-H CR" the space is real."""
    return " " if vocabulary.METRIC.match(gap.string, gap.end()) else ""


def _flow_headings(blocks: Sequence[Block], text: str) -> tuple[tuple[int, str], ...]:
    found, start = [], 0
    for block in blocks:
        at = text.find(line_roles.searchable(plain_text(block)[:40]), start)
        if at >= 0 and isinstance(block, Heading):
            found.append((at, line_roles.cleaned(block.text.string)))
        start = max(start, at + isinstance(block, Heading))
    return tuple(found)


def _first_sentences(text: str) -> str:
    return re.split(r"(?<=[a-z)]\.)\s(?=[A-Z*∗†‡]|\d+ [A-Z])", line_roles.cleaned(text))[0][:MAX_FOOTNOTE_CHARACTERS]
