"""Passages as exhibits. A number counts only where the wording ties it to one benchmark and to one model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from orbench_etl.documents import line_roles, numbers
from orbench_etl.documents.model import Heading, Paragraph
from orbench_etl.domain import warnings
from orbench_etl.domain.claims import Form
from orbench_etl.domain.exhibits import Exhibit, ExhibitKind, Result
from orbench_etl.extract import benchmark_names, conditions, model_names, units, vocabulary
from orbench_etl.extract.benchmark_names import Evidence
from orbench_etl.extract.context import DocumentContext
from orbench_etl.extract.prose import sentences
from orbench_etl.extract.prose.clauses import Statement, statements
from orbench_etl.extract.prose.sentence_parts import Sentence, parse
from orbench_etl.extract.subjects import subject_of
from orbench_etl.extract.tables import footnotes
from orbench_etl.extract.tables.labels import Kind, kind_of
from orbench_etl.extract.tables.roles import Roles
from orbench_etl.extract.tables.topic import title_of

MAX_SENTENCE_CHARACTERS = 900
MAX_NEAR_CHARACTERS = 2000
# A benchmark stays the topic for this many sentences after the one that names it, and a heading for this many blocks.
TOPIC_SENTENCES = 3
TOPIC_BLOCKS = 6
MAX_LIST_ITEMS = 200


_OF_A_PART = re.compile(r"(?:For|On|In) the ([A-Z][\w-]+(?: [A-Z][\w-]+)?) (?:variant|subset|split|category),")
_ON_SOME_ITEMS = re.compile(r"\b[Oo]n (?!(?:the[sm]?e?|those|such|all|both|its|our) )([a-z-]+ (?:questions|tasks)),")
_WORD_IN_BRACKETS = re.compile(r"\(([A-Za-z]+|[\d.]+B)\)")
_ON_ANOTHER = re.compile(r"(?:On|In) (?:another|a separate|a different|(?:our|an) (?:own|internal|in-house))\b")
_LIKENED_TO = re.compile(
    r"\b(?:[Uu]nlike|[Ss]imilar to|modell?ed (?:on|after)|[Ii]nspired by|[Ii]nstead of) (?:the )?$"
)
_BUILT_INSTEAD = re.compile(r"\bso we (?:built|created|developed|wrote)\b")
# "pass@64" is a setting, but the mean of several tries is still the score of one.
_ONE_TRY = re.compile(r"@1\b|(?:avg|mean)@", re.I)
_REFERS_BACK = re.compile(r"(?:[^,.]{0,60}, )?(?:it|the model|this model|our model)\b", re.I)


@dataclass(frozen=True)
class _Site:
    source: DocumentContext
    index: int
    position: int
    paragraph: Paragraph


def passage_exhibit(
    source: DocumentContext, index: int, position: int, paragraph: Paragraph, known: Sequence[str]
) -> Exhibit | None:
    """`known` are the models that the document's title and tables name."""
    text = line_roles.searchable(paragraph.text.string)
    site = _Site(source, index, position, paragraph)
    results = tuple(_listed_score(site, text, known)) or tuple(_stated_scores(site, text, known))
    if not results:
        return None
    section, caption = source.section(index, position), line_roles.caption_of(text)
    return Exhibit(
        kind=ExhibitKind.PASSAGE,
        locator=f"Caption of {' '.join(caption)}" if caption else f"Text under “{section}”" if section else "Text",
        page=source.page(index),
        box=paragraph.text.box(),
        section=section,
        near_words=(line_roles.cleaned(text[:MAX_NEAR_CHARACTERS]),),
        results=results,
    )


def _stated_scores(site: _Site, text: str, known: Sequence[str]) -> Iterator[Result]:
    spans = list(sentences.split(text))
    is_scored = [bool(sentences.SCORE.search(text, *span)) for span in spans]
    topic = heading = _heading_topic(site, known)
    until = len(spans)
    subject: str | None = None
    is_own_topic = False
    for at, (start, end) in enumerate(spans):
        is_needed = any(is_scored[at : at + TOPIC_SENTENCES + 1]) or at == 0
        if end - start > MAX_SENTENCE_CHARACTERS or not is_needed:
            subject = None
            continue
        sentence = parse(text[start:end], known)
        inherited = subject if _REFERS_BACK.match(sentence.text) else None
        if topic != heading and _ON_ANOTHER.match(sentence.text):
            topic = None
        for statement in statements(sentence, inherited, topic is not None and at <= until):
            named = statement.benchmark or topic or ""
            yield _result(
                site, replace(statement, benchmark=named) if is_own_topic else statement, named, sentence.text, start
            )
        subject = sentence.subject or inherited
        names = {_without_glued_mark(site, model_names.tidy(sentence.words(span))) for span in sentence.sure}
        if names and _is_only_a_foil(sentence):
            topic = heading
            continue
        if names:
            # A paragraph that opens with a benchmark's name is about it, until it names another.
            opens = at == 0 and not re.search(r"\w", sentence.text[: sentence.sure[0][0]])
            is_own_topic = len(names) == 1 and (opens or (is_own_topic and _is_same(min(names), topic or "")))
        if names and not (topic and all(_is_same(name, topic) for name in names) and until == len(spans)):
            topic, until = names.pop() if len(names) == 1 else None, at + TOPIC_SENTENCES


def _is_only_a_foil(sentence: Sentence) -> bool:
    """The sentence names a benchmark to introduce another test: "Unlike MMLU, ours is hard"."""
    start, end = sentence.sure[0]
    is_said = _LIKENED_TO.search(sentence.text, 0, start) or _BUILT_INSTEAD.search(sentence.text, end)
    return len(sentence.sure) == 1 and bool(is_said)


def _is_same(name: str, topic: str) -> bool:
    return model_names.squashed(topic).startswith(model_names.squashed(name))


def _without_glued_mark(site: _Site, name: str) -> str:
    is_layout_text = site.source.paged and site.paragraph.text.anchor(0, 1)
    return footnotes.without_glued_mark(name, site.source, site.index) if is_layout_text else name


def _heading_topic(site: _Site, known: Sequence[str]) -> str | None:
    """Under a heading that is an evaluation's name, a sentence need not repeat it."""
    before = site.source.blocks(site.index)[max(site.position - TOPIC_BLOCKS, 0) : site.position]
    heading = next((block.text.string for block in reversed(before) if isinstance(block, Heading)), None)
    if heading is None and site.index and len(before) < TOPIC_BLOCKS:
        heading = site.source.section(site.index, site.position)
    title = title_of(site.source.as_heading(line_roles.cleaned(heading or ""), site.index), known)
    lists_several = re.search(r",| and | & ", heading or "") and any(benchmark_names.sure_names(heading or ""))
    return (
        None
        if lists_several or not title or vocabulary.consists_of(title, vocabulary.TOPIC, vocabulary.SCORES)
        else title
    )


def _listed_score(site: _Site, text: str, known: Sequence[str]) -> Iterator[Result]:
    """An item such as "GPQA Diamond: 81.4%", in a list whose lead-in or heading names one model."""
    label, colon, rest = text.partition(":")
    printed = numbers.leading_value(text, len(label) + 1) if colon and numbers.cell_value(rest.rstrip(". ")) else None
    name = re.sub(r"^\W+", "", label)
    if not printed or printed.sign or len(name.split()) > 6 or benchmark_names.evidence(name) is not Evidence.STRONG:
        return
    if not benchmark_names.split(name).description and (model := _model_over_list(site, known)):
        yield _result(site, Statement(printed, model, text, name, inherited=True), name, text, 0)


def _model_over_list(site: _Site, known: Sequence[str]) -> str | None:
    for block in reversed(site.source.blocks(site.index)[max(site.position - MAX_LIST_ITEMS, 0) : site.position]):
        text = block.text.string if isinstance(block, Paragraph | Heading) else ""
        if isinstance(block, Heading) or text.endswith(":"):
            names = {text[start:end] for start, end in model_names.names_in(text, known)}
            if names or isinstance(block, Heading):
                return site.source.subject if not names else names.pop() if len(names) == 1 else None
    return None


def _result(site: _Site, statement: Statement, benchmark: str, sentence: str, offset: int) -> Result:
    source, text, printed = site.source, site.paragraph.text, statement.printed
    start, end = offset + printed.start, offset + printed.end
    marks = [mark.text for mark in text.marks if end <= mark.at <= end + 2]
    model, settings = model_names.split_setting(line_roles.cleaned(_without_glued_footnote(site, statement.model)))
    name = benchmark_names.split(_without_glued_mark(site, line_roles.cleaned(benchmark)))
    treatment = conditions.treatment_in(statement.clause)
    roles = Roles(settings=[*settings, *filter(None, [treatment, conditions.changed_test_in(statement.clause)])])
    said, titles = (*settings, statement.description), source.sections(site.index, site.position)
    for qualifier in (*name.qualifiers, *_stated_settings(statement.clause)):
        roles.add_qualifier(qualifier)
    flags = {
        warnings.OCR: site.paragraph.ocr,
        warnings.MODEL_FROM_CONTEXT: statement.inherited,
        warnings.BENCHMARK_FROM_CONTEXT: statement.benchmark is None,
        warnings.APPROXIMATE: printed.approximate,
        warnings.DAMAGED_TEXT: "\ufffd" in model,
    }
    return Result(
        model_label=model,
        benchmark_label=name.name,
        value=printed.value,
        form=Form.OCR if site.paragraph.ocr else Form.PROSE,
        quote=line_roles.cleaned(sentence),
        full_name=source.abbreviations.full_name(name.name),
        parts=_stated_parts(sentence, printed, name.name),
        metrics=tuple(roles.metrics),
        settings=tuple(dict.fromkeys(roles.settings)),
        subject=subject_of(model, said, titles, source, derived=treatment is not None),
        unit=units.unit_of(printed, units.Scale.of([printed]), ""),
        interval=printed.interval,
        warnings=tuple(warning for warning, is_raised in flags.items() if is_raised),
        own_words=line_roles.cleaned(f"{statement.clause} ; {benchmark}"),
        group_words=(line_roles.cleaned(sentence),),
        box=text.box(start, end),
        anchor=text.anchor(start, end),
        footnotes=tuple(f"{m} {source.footnote(site.index, site.position, m) or ''}".strip() for m in marks),
    )


def _without_glued_footnote(site: _Site, model: str) -> str:
    """Layout text gives "Nova 4.6" with footnote 3 as "Nova 4.63", and leaves a space before the next punctuation."""
    glued = re.search(r"(?<=\.\d)\d{1,2}$", model)
    if glued and re.search(rf"{re.escape(model)} [),.;]", site.paragraph.text.string):
        return model[: glued.start()] if site.source.numbered_footnote(site.index, glued[0]) else model
    return model


def _stated_parts(sentence: str, printed: numbers.PrintedNumber, benchmark: str) -> tuple[str, ...]:
    """A sentence may open with the part that it is about, and a word in brackets may follow the number."""
    opening, word = _OF_A_PART.match(sentence), _WORD_IN_BRACKETS.match(printed.rest)
    if not opening and benchmark not in sentence:
        opening = _ON_SOME_ITEMS.search(sentence, 0, printed.start)
    is_a_part = (
        word and kind_of(word[1]) in (Kind.NAME, Kind.FRAGMENT, Kind.SETTING) and not model_names.has_family(word[1])
    )
    stated = (match[1] for match in (opening, word if is_a_part else None) if match)
    return tuple(filter(None, (*stated, conditions.category_in(sentence))))


def _stated_settings(clause: str) -> list[str]:
    return [match[0] for match in vocabulary.RUN_SETTING.finditer(clause) if not _ONE_TRY.search(match[0])]
