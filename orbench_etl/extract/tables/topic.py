"""What the words around a table say that it is about: its benchmark, and its model."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from orbench_etl.documents import line_roles
from orbench_etl.extract import benchmark_names, model_names, vocabulary
from orbench_etl.extract.benchmark_names import Evidence, Span
from orbench_etl.extract.context import DocumentContext
from orbench_etl.extract.prose import sentences
from orbench_etl.extract.tables.grid import Panel
from orbench_etl.extract.tables.labels import Kind, Label, kind_of
from orbench_etl.extract.tables.surroundings import Surroundings

MAX_TITLE_WORDS = 9

_MODE = re.compile(
    r"\(((?:non-?)?thinking)(?: mode)?\)|\b((?:non-?)?thinking) (?:mode|configuration)\b|\b(reasoning[- ](?:on|off))\b",
    re.I,
)
ANNOUNCES_SCORES = re.compile(r"accuracy|performance|score|result|compar|\brates?\b|quality", re.I)
_AND_SCORES = re.compile(r"\band (?:[\w-]+ ){0,4}(?:accurac|performance|results?|scores?|rates?\b)")
_SIZE_OF_ALL = re.compile(r"(?<![\w.-])(\d+(?:\.\d+)?B)(?:[- ]param\w*)?\s(?:[\w-]+ ){0,3}?(?:models?|base)\b")
_BEFORE_TITLE = re.compile(
    r"^(?:\d+(?:\.\d+)*\.?|[A-H](?:\.\d+)+)\s+|^\W+|.*\b(?:results?|performances?|scores?) (?:on|for) (?:the )?"
    r"|^(?:\w+ ){1,2}rates? of (?:our |the )?",
    re.I,
)
_NO_TITLE = re.compile(
    r"\b(?:is|are|was|were|we|We|To|shows?)\b| = "
    r"|(?i:\b(?:compar\w+|effects?|impact|ablations?|study|experiments?) (?:of|on)\b)"
)
_COMPARES = re.compile(r"\b(?:vs|versus|against|and other|with other|compared (?:to|with)|baselines)\b", re.I)
_BASE_OF_ALL = re.compile(r"\b(?:on|for|using) (?:the )?[A-Z]")
# The words before a well-known abbreviation spell that same name.
_SPELT_OUT = re.compile(r"(?: (?:for|of|[A-Z][a-z]+))+ \([A-Z]{2,}\)")
_JOINING = ("on", "in", "and", "with", "against")
_AFTER_TITLE = re.compile(
    r"\s*(?:[(,;:]|\.(?:\s|$)|(?<=[a-z]{3})\.(?=(?-i:[A-Z][a-z]))|\b(?:for|across|by)\b|\s(?:results|scores)\b).*",
    re.I | re.S,
)


@dataclass(frozen=True)
class Topic:
    """The benchmarks that a table's surroundings name or, failing that, a title that may name an evaluation."""

    names: tuple[str, ...] = ()
    unlisted: tuple[str, ...] = ()
    """Those of the names that no label of the table holds."""
    text: str = ""
    is_near: bool = False
    """It comes from the table itself, its caption or the heading right over it."""
    title: str | None = None

    @property
    def is_a_heading(self) -> bool:
        """Whether its text is the one name and nothing else."""
        return len(self.names) == 1 and _BEFORE_TITLE.sub("", self.text) == self.names[0]


def benchmark_topic(panel: Panel, around: Surroundings, models: Sequence[str], labels: Collection[Label]) -> Topic:
    """`models` are the table's own, whose names may be shaped like a benchmark's."""
    caption = sentences.first_of_caption(around.caption or "")
    near = [*panel.titles, panel.corner, *around.titles, caption]
    above = [] if caption else [text for text in around.lead_in[-1:] if _is_a_title_line(text)]
    titles = (title_of(text, models) for text in (*panel.titles, *around.titles, caption, *above))
    title = next(filter(None, titles), None)
    if _is_a_coined_name(panel.corner, models):
        return Topic((panel.corner,), _unlisted([panel.corner], labels), panel.corner, True, title)
    for text in (*near, *above, around.heading or ""):
        if names := _names(text, models):
            is_near = text in (*near, *above) or not around.lead_in
            return Topic(names, _unlisted(names, labels), text, is_near, title)
    for text in _further_off(around, has_title=title is not None):
        announces_it = text in around.lead_in[-1:] and len(text.split()) <= 2 * MAX_TITLE_WORDS and not title
        if names := _names(text, models, sure_only=True) or (_names(text, models) if announces_it else ()):
            return Topic(names, _unlisted(names, labels), text, title=title)
    heading = title_of(around.heading or around.section or "", models)
    if heading and caption and vocabulary.consists_of(heading, vocabulary.TOPIC, vocabulary.SCORES):
        heading = None  # A section such as "Safety" has tables on many things, as their captions tell.
    return Topic(is_near=bool(title or (around.heading and not around.lead_in)), title=title or heading)


def _is_a_coined_name(corner: str, models: Sequence[str]) -> bool:
    is_a_word = len(corner.split()) == 1 and not vocabulary.is_header(corner)
    is_a_model = model_names.is_surely_model(corner) or any(corner in model for model in models)
    return (
        is_a_word
        and not is_a_model
        and benchmark_names.evidence(corner) is Evidence.WEAK
        and kind_of(corner) is Kind.NAME
    )


def _is_a_title_line(text: str) -> bool:
    """Scraped text and some PDFs do not mark their headings."""
    is_short = len(text.split()) <= MAX_TITLE_WORDS + 4 and not re.search(r"\.$|[。，]", text)
    return is_short and not line_roles.reads_as_prose(text)


def _unlisted(names: Sequence[str], labels: Collection[Label]) -> tuple[str, ...]:
    named = (label.words for label in labels if label.benchmark and not model_names.is_surely_model(label.words))
    printed = {model_names.squashed(benchmark_names.split(words).name) for words in named}
    keys = {name: model_names.squashed(name) for name in names}
    return tuple(
        name
        for name, key in keys.items()
        if not any(key in x or (len(x) > 2 and (key.startswith(x) or key.endswith(x))) for x in printed)
    )


def _further_off(around: Surroundings, *, has_title: bool) -> Iterator[str]:
    """A caption with a title of its own yields only to text that opens with a benchmark's name."""
    section = _BEFORE_TITLE.sub("", around.section or "")
    if (0, len(section)) in (span for span, _ in benchmark_names.names_in(section)):
        yield section
    for text in reversed(around.lead_in):
        first = next(benchmark_names.sure_names(text[:60]), None)
        if not has_title or (first and not re.search(r"\w", text[: first[0]])):
            yield text
    yield from [around.section or ""] if has_title else [around.caption or "", around.section or ""]


def _names(text: str, models: Sequence[str], *, sure_only: bool = False) -> tuple[str, ...]:
    taken = list(model_names.names_in(text, models))
    spans: list[Span] = []
    for (start, end), is_sure in sentences.benchmarks_in(text, taken):
        if spans and text[spans[-1][1] : start] == " (" and text.startswith(")", end):
            spans[-1] = (spans[-1][0], end + 1)  # Its abbreviation.
        elif is_sure:
            spans.append((start, end))
    found = [re.sub(r"[’']s$", "", text[start:end]) for start, end in spans if not _SPELT_OUT.match(text, end)]
    found = [name for name in found if not sure_only or benchmark_names.evidence(name) is Evidence.STRONG]
    if len(found) == 1 and _is_a_title_line(text) and (title := title_of(text, models)) and title.endswith(found[0]):
        found = (
            [title]
            if all(word[0].isupper() for word in title.split()) and not vocabulary.METRIC.search(title)
            else found
        )
    keys = {model_names.squashed(name): name for name in reversed(found)}
    longest = [name for key, name in keys.items() if not any(other != key and other.startswith(key) for other in keys)]
    return tuple(reversed(longest))


def title_of(text: str, models: Sequence[str] = ()) -> str | None:
    """ "Prompt injection evaluations" names one. "Main results" and "Comparison with Nova 2" do not."""
    title = whole = _AFTER_TITLE.sub("", _BEFORE_TITLE.sub("", line_roles.cleaned(text)))
    named = [
        span for span in model_names.names_in(title, models) if not _is_a_product(title[span[0] : span[1]], models)
    ]
    if named and re.search(r"(?:Metrics|Benchmarks?|Evaluations?)$", title):
        title = title[named[-1][1] :].strip()
    fillers = (vocabulary.SCORES, vocabulary.TITLE_FILLER, vocabulary.GROUP, vocabulary.DERIVED)
    if not title or len(title.split()) > MAX_TITLE_WORDS or (named and title == whole) or _NO_TITLE.search(title):
        return None
    is_generic = vocabulary.consists_of(title, *fillers, vocabulary.TASK_HEADER)
    return (
        None
        if is_generic or model_names.is_maker(title) or not title[0].isalpha() or title.split()[0] in _JOINING
        else title
    )


def _is_a_product(name: str, models: Sequence[str]) -> bool:
    return name not in models and not any(map(str.isdigit, name))


def model_in_context(panel: Panel, around: Surroundings, source: DocumentContext) -> tuple[str | None, bool]:
    """The one model that the surroundings name, or else the document's own; and whether the table itself names it."""
    if len(panel.corner.split()) == 1 and model_names.is_surely_model(panel.corner):
        return panel.corner, True
    known = list(filter(None, [source.subject]))
    caption = sentences.first_of_caption(around.caption or "")
    near = [panel.corner, *panel.titles, *around.titles, caption, around.caption or ""]
    for text in (*near, around.heading or "", *around.lead_in[-1:]):
        names = {model_names.squashed(text[a:b]): text[a:b] for a, b in model_names.names_in(text, known)}
        if len(names) == 1 and _COMPARES.search(text) and around.kind == "Table" and not _BASE_OF_ALL.search(text):
            return None, False
        if len(names) == 1:
            name = names.popitem()[1]
            is_short_form = known and model_names.squashed(name) in model_names.squashed(known[0])
            return known[0] if is_short_form else name, text in near
        if names and text in near:
            return None, False
    return source.subject if around.kind == "Chart" else source.main_model, False


def size_of_all(around: Surroundings, names: Sequence[str]) -> str | None:
    """The size that a caption gives every model of a table whose labels give none, as in "Results of 8B models"."""
    caption = sentences.first_of_caption(around.caption or "")
    sizes = set(re.findall(r"(?<![\w.])\d+(?:\.\d+)?B\b", caption))
    said = _SIZE_OF_ALL.search(caption)
    lack_one = (
        model_names.needs_size(x) or not (model_names.has_family(x) or model_names.SIZE.search(x)) for x in names
    )
    return said[1] if said and len(sizes) == 1 and all(lack_one) else None


def stated_mode(model: str, is_alone: bool, around: Surroundings, subject: str | None) -> str | None:
    """A mode that the caption states for one model, or that the text before states for a table of one model."""
    text = around.caption or (" ".join(around.lead_in[-1:]) if is_alone else "")
    modes = list(_MODE.finditer(text))
    if len({match[match.lastindex or 0].lower() for match in modes}) != 1:
        return None
    named = model_names.names_in(text[: modes[0].start()], filter(None, [subject]))
    is_meant = any(model_names.squashed(text[start:end]) == model_names.squashed(model) for start, end in named)
    return modes[0][modes[0].lastindex or 0] if is_meant or is_alone else None


def announces_no_scores(caption: str | None) -> bool:
    first = sentences.first_of_caption(caption or "")
    topic = vocabulary.NOT_SCORES.search(first)
    before = re.sub(r"^(?:The )?[Cc]omparison of ", "", first[: topic.start()]) if topic else ""
    if not topic or ANNOUNCES_SCORES.search(before) or len(before.split()) > MAX_TITLE_WORDS:
        return False
    return not before.endswith(("with ", "and ")) and not _AND_SCORES.search(first, topic.end())
