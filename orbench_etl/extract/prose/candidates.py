"""Candidates from running text. A number counts only where the wording ties it to the benchmark and to one model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from orbench_etl.documents import line_roles, numbers
from orbench_etl.documents.model import Heading, Paragraph
from orbench_etl.domain import warnings
from orbench_etl.domain.claims import Form, Place
from orbench_etl.extract import model_names, vocabulary
from orbench_etl.extract.candidates import Candidate
from orbench_etl.extract.context import DocumentContext
from orbench_etl.extract.naming import Namer
from orbench_etl.extract.prose import sentences
from orbench_etl.extract.prose.clauses import Statement, statements
from orbench_etl.extract.prose.sentence_parts import Sentence, parse
from orbench_etl.extract.tables import cells

MAX_SENTENCE_CHARACTERS = 900

_REFERS_BACK = re.compile(r"(?:[^,.]{0,60}, )?(?:it|the model|this model|our model)\b", re.I)


@dataclass(frozen=True)
class _Site:
    source: DocumentContext
    index: int
    position: int
    paragraph: Paragraph
    namer: Namer


def prose_candidates(
    source: DocumentContext, index: int, position: int, paragraph: Paragraph, namer: Namer, known: Sequence[str]
) -> Iterator[Candidate]:
    """`known` are the models that the document's title and tables name."""
    site = _Site(source, index, position, paragraph, namer)
    text = line_roles.searchable(paragraph.text.string)
    is_topic = _is_under_own_heading(site)
    if not (is_topic or namer.find(text)) or not re.search(r"\d", text):
        return
    if listed := _listed_score(site, text, known):
        yield listed
        return
    subject: str | None = None
    for start, end in sentences.split(text):
        if end - start > MAX_SENTENCE_CHARACTERS:
            continue
        sentence = parse(text[start:end], namer, known)
        inherited = subject if _REFERS_BACK.match(sentence.text) else None
        for statement in statements(sentence, inherited, is_topic):
            yield _candidate(site, sentence, statement, start)
        subject = sentence.subject or inherited


def _listed_score(site: _Site, text: str, known: Sequence[str]) -> Candidate | None:
    """An item such as "GPQA Diamond: 81.4%", in a list whose lead-in or heading names one model."""
    label, colon, rest = text.partition(":")
    names = site.namer.find(label)
    printed = numbers.leading_value(text, len(label) + 1) if colon and numbers.cell_value(rest.rstrip(". ")) else None
    if not (names and printed and re.fullmatch(r"\W*(?:\([^()]*\)\s*)?", label.replace(names[0][0], ""))):
        return None
    model = _model_over_list(site, known)
    statement = Statement(printed, model, text, label, inherited=True) if model else None
    return _candidate(site, parse(text, site.namer, known), statement, 0) if statement else None


def _model_over_list(site: _Site, known: Sequence[str]) -> str | None:
    for block in reversed(site.source.blocks(site.index)[: site.position]):
        text = block.text.string if isinstance(block, Paragraph | Heading) else ""
        if isinstance(block, Heading) or text.endswith(":"):
            names = {text[start:end] for start, end in model_names.names_in(text, known)}
            if names or isinstance(block, Heading):
                return site.source.subject if not names else names.pop() if len(names) == 1 else None
    return None


def _is_under_own_heading(site: _Site) -> bool:
    """Under a heading that is the benchmark's name, a sentence need not repeat it."""
    before = site.source.blocks(site.index)[max(site.position - 4, 0) : site.position]
    heading = next((block.text.string for block in reversed(before) if isinstance(block, Heading)), "")
    matches = site.namer.find(heading)
    return bool(matches) and not re.search("[A-Za-z]{2}", heading.replace(matches[0][0], ""))


def _candidate(site: _Site, sentence: Sentence, statement: Statement, offset: int) -> Candidate:
    text, printed = site.paragraph.text, statement.printed
    start, end = offset + printed.start, offset + printed.end
    section = site.source.section(site.index, site.position)
    caption = line_roles.caption_of(text.string)
    marks = [mark.text for mark in text.marks if end <= mark.at <= end + 2]
    place = Place(
        form=Form.OCR if site.paragraph.ocr else Form.PROSE,
        quote=line_roles.cleaned(sentence.text),
        page=site.source.page(site.index),
        box=text.box(start, end),
        anchor=text.anchor(start, end),
        locator=f"Caption of {' '.join(caption)}" if caption else f"Text under “{section}”" if section else "Text",
        section=section,
        footnotes=tuple(f"{m} {site.source.footnote(site.index, site.position, m) or ''}".strip() for m in marks),
    )
    model, settings = model_names.split_setting(line_roles.cleaned(_without_glued_footnote(site, statement.model)))
    flags = {
        warnings.OCR: site.paragraph.ocr,
        warnings.MODEL_FROM_CONTEXT: statement.inherited,
        warnings.VARIANT: bool(statement.variant),
    }
    return Candidate(
        model=model,
        printed=replace(printed, rest=""),
        place=place,
        settings=tuple(filter(None, (*settings, statement.variant, *_stated_settings(statement.clause)))),
        own_words=(statement.clause, statement.naming),
        group_words=(sentence.text,),
        near_words=(text.string,),
        model_words=(statement.apposition,),
        peers=(printed,),
        warnings=tuple(name for name, is_raised in flags.items() if is_raised),
    )


def _without_glued_footnote(site: _Site, model: str) -> str:
    """Layout text gives "Nova 4.6" with footnote 3 as "Nova 4.63", and leaves a space before the next punctuation."""
    glued = re.search(r"(?<=\.\d)\d{1,2}$", model)
    if glued and re.search(rf"{re.escape(model)} [),.;]", site.paragraph.text.string):
        return model[: glued.start()] if cells.has_footnote(site.source.texts[site.index], glued[0]) else model
    return model


def _stated_settings(clause: str) -> list[str]:
    return [match[0] for match in vocabulary.RUN_SETTING.finditer(clause) if "@" not in match[0]]
