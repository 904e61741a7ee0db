"""Candidates from one table."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from orbench_etl.documents import line_roles, numbers
from orbench_etl.documents.model import Table, Text, enclose
from orbench_etl.domain import warnings
from orbench_etl.domain.claims import Form, Place
from orbench_etl.extract import model_names, vocabulary
from orbench_etl.extract.candidates import Candidate
from orbench_etl.extract.context import DocumentContext
from orbench_etl.extract.naming import Namer
from orbench_etl.extract.prose import sentences
from orbench_etl.extract.tables import benchmarks, cells
from orbench_etl.extract.tables.benchmarks import Use
from orbench_etl.extract.tables.grid import Axis, Label, NumberCell, Part, read_grid
from orbench_etl.extract.tables.models import Owner, completed, owners
from orbench_etl.extract.tables.surroundings import Surroundings, surroundings

_MODE = re.compile(
    r"\(((?:non-?)?thinking)(?: mode)?\)|\b((?:non-?)?thinking) (?:mode|configuration)\b|\b(reasoning[- ](?:on|off))\b",
    re.I,
)


@dataclass(frozen=True)
class _Site:
    """One table, and where it stands."""

    source: DocumentContext
    index: int
    position: int
    table: Table
    around: Surroundings
    namer: Namer


@dataclass(frozen=True)
class _Pick:
    entry: NumberCell
    use: Use
    owner: Owner
    named_by: Axis
    context: str = ""


def table_candidates(source: DocumentContext, index: int, position: int, table: Table, namer: Namer) -> list[Candidate]:
    site = _Site(source, index, position, table, surroundings(source, index, position), namer)
    if not _may_concern(site) or _announces_no_scores(site.around.caption):
        return []
    return [each for part in read_grid(table, source.mend) for each in _part_candidates(site, part)]


def _may_concern(site: _Site) -> bool:
    cells = " ".join(cell.string + "".join(mark.text for mark in cell.marks) for row in site.table.rows for cell in row)
    around = site.around
    context = " ".join((around.subcaption, around.caption or "", around.heading or "", *around.lead_in))
    return site.namer.may_be_in(cells.lower()) or bool(site.namer.find(context))


def _announces_no_scores(caption: str | None) -> bool:
    first = sentences.first_of_caption(caption or "")
    topic = vocabulary.NOT_SCORES.search(first)
    return bool(
        topic
        and not vocabulary.SCORES.search(first[: topic.start()])
        and not re.search(r"and (?:accuracy|performance)", first)
    )


def _part_candidates(site: _Site, part: Part) -> Iterator[Candidate]:
    headers = (label.string for column in part.columns for label in column.labels)
    if site.table.rebuilt and any(map(model_names.are_run_together, headers)):
        return  # The other headers may then stand over their neighbours' numbers.
    picks = list(_picks(site, part))
    read = [(pick, printed, note) for pick in picks for printed, note in _scores(site, pick)]
    peers = tuple(printed for _, printed, _ in read)
    others = tuple(filter(None, (numbers.cell_value(entry.cell.string) for entry in part.entries))) if read else ()
    for pick, printed, note in read:
        if site.table.rebuilt and not pick.entry.cell.box():
            printed = cells.without_glued_footnote(printed, peers, site.source.texts[site.index])
        yield _candidate(site, part, pick, printed, note, peers, others)


def _picks(site: _Site, part: Part) -> Iterator[_Pick]:
    namer, subject = site.namer, site.source.subject
    by_row, by_column = (benchmarks.named_uses(axes, namer) for axes in (part.rows, part.columns))
    rows, columns = owners(part.rows, part.corner, namer, subject), owners(part.columns, "", namer, subject)
    context = ""
    if not by_row and not by_column and not _names_benchmark(part, namer):
        context = _context(site, part)
        by_row, by_column = _context_uses(site, part, context, rows, columns) if context else ({}, {})
    for entry in part.entries:
        row, column = rows[entry.row], columns[entry.column]
        if entry.column in by_column:
            use, owner = by_column[entry.column], _choose(site, part.corner, row, column, list(rows.values()))
            yield from [_Pick(entry, use, owner, entry.row, context)] if owner else []
        elif entry.row in by_row:
            use, owner = by_row[entry.row], _choose(site, part.corner, column, row, list(columns.values()))
            yield from [_Pick(entry, use, owner, entry.column, context)] if owner else []


def _names_benchmark(part: Part, namer: Namer) -> bool:
    return any(namer.find(label.string) for axis in (*part.rows, *part.columns) for label in axis.labels)


def _context(site: _Site, part: Part) -> str:
    if site.namer.find(part.corner):
        return part.corner
    return benchmarks.naming_context(site.around, site.namer) or ""


def _context_uses(
    site: _Site, part: Part, context: str, rows: dict[Axis, Owner], columns: dict[Axis, Owner]
) -> tuple[dict[Axis, Use], dict[Axis, Use]]:
    around = site.around
    in_caption = context in (part.corner, around.heading, around.subcaption) or context in (around.caption or "")
    if 2 * sum(owner.sure for owner in columns.values()) >= len(columns):
        return benchmarks.context_uses(part.rows, part.corner, context, in_caption, site.namer), {}
    lists_settings = all(owner.settings and not (owner.name or owner.unknown) for owner in rows.values())
    if any(owner.sure for owner in rows.values()) or (in_caption and lists_settings):
        return {}, benchmarks.context_uses(part.columns, "", context, in_caption, site.namer)
    return {}, {}


def _choose(site: _Site, corner: str, across: Owner, along: Owner, siblings: Sequence[Owner]) -> Owner | None:
    """The model is named across from the benchmark, or else beside it, or else by the caption or the title."""
    if not across.is_score:
        return None
    if across.name:
        return across
    if along.name and along.sure and _are_methods(corner, siblings) and len(across.unknown) == 1:
        is_baseline = vocabulary.BASELINE.fullmatch(across.unknown[0])
        return Owner(along.name, (*along.settings, *across.unknown), along.derived or not is_baseline, along.borrowed)
    if any(each.name for each in siblings):
        return None
    if along.name and along.sure and not across.unknown:
        return Owner(along.name, (*along.settings, *across.settings), along.derived, along.borrowed)
    name = _model_in_context(site, corner) if across.is_labelled or _is_list_of_percentages(site.table) else None
    if not name or any(map(numbers.cell_value, across.settings)):
        return None
    if not any(each.unknown for each in siblings):
        return Owner(name, across.settings, borrowed=True)
    return _member_of(name, across, siblings)


def _member_of(family: str, across: Owner, siblings: Sequence[Owner]) -> Owner | None:
    """Where the labels give only sizes or tiers. The family's name completes them, unless it is one member's."""
    if not all(len(each.unknown) == 1 and model_names.has_size_or_tier(each.unknown[0]) for each in siblings):
        return None
    (member,) = across.unknown
    if model_names.is_fragment(member) and not model_names.has_size_or_tier(family):
        return Owner(completed(family, member), across.settings, borrowed=True)
    members = " ".join(each.unknown[0] for each in siblings)
    is_name = not (vocabulary.SETTING.search(members) or vocabulary.METHOD.search(members))
    return Owner(member, across.settings) if is_name and not model_names.is_fragment(member) else None


def _are_methods(corner: str, siblings: Sequence[Owner]) -> bool:
    has_baseline = any(vocabulary.BASELINE.fullmatch(text) for each in siblings for text in each.unknown)
    return has_baseline or bool(vocabulary.METHOD_CORNER.search(corner))


def _is_list_of_percentages(table: Table) -> bool:
    """Without a header, only the percent signs tell a list of results from a table of contents."""
    return not table.rebuilt and all(len(row) == 2 and row[1].string.endswith("%") for row in table.rows)


def _model_in_context(site: _Site, corner: str) -> str | None:
    subject = site.source.subject
    for text in (corner, site.around.subcaption, site.around.caption, site.around.heading):
        names = {text[start:end] for start, end in model_names.names_in(text, filter(None, [subject]))} if text else ()
        if names:
            return next(iter(names)) if len(names) == 1 else None
    return subject


def _scores(site: _Site, pick: _Pick) -> list[cells.Score]:
    labels = (*pick.use.words, *(label.string for label in pick.named_by.labels), site.around.caption or "")
    return cells.scores_in(pick.entry.cell.string, (*labels, *site.around.notes), pick.use.piece)


def _candidate(
    site: _Site,
    part: Part,
    pick: _Pick,
    printed: numbers.PrintedNumber,
    note: str,
    peers: tuple[numbers.PrintedNumber, ...],
    others: tuple[numbers.PrintedNumber, ...],
) -> Candidate:
    entry, owner, around = pick.entry, pick.owner, site.around
    labels = [label.string for label in (*entry.row.labels, *entry.column.labels)]
    band = [entry.row.band.string] if entry.row.band else []
    named_by = [label.string for label in pick.named_by.labels]
    own = [text for text in named_by if not model_names.is_surely_model(text)]
    settings = (*owner.settings, *_mode(site, part, owner), *pick.use.settings, note)
    return Candidate(
        model=owner.name or "",
        printed=printed,
        place=_place(site, pick, printed),
        settings=tuple(dict.fromkeys(filter(None, settings))),
        own_words=(*pick.use.words, *own, owner.measure, note),
        group_words=(*labels, *band, part.corner, pick.context),
        near_words=(f"{around.caption or ''} {around.subcaption}".strip(), *around.notes[:1], *around.lead_in[::-1]),
        model_words=(*named_by, *(band if pick.named_by is entry.row else ())),
        peers=peers,
        others=others,
        derived=owner.derived,
        warnings=(*pick.use.warnings, *_warnings(site, pick)),
    )


def _mode(site: _Site, part: Part, owner: Owner) -> list[str]:
    """A mode that the caption states for one model, or that the lead-in states for a table of one model."""
    is_alone = len(part.columns) == 1 and any(label.string == owner.name for label in part.columns[0].labels)
    text = site.around.caption or (" ".join(site.around.lead_in[-1:]) if is_alone else "")
    modes = list(_MODE.finditer(text))
    if len({match[match.lastindex or 0].lower() for match in modes}) != 1 or owner.settings:
        return []
    named = model_names.names_in(text[: modes[0].start()], filter(None, [site.source.subject]))
    is_meant = any(
        model_names.squashed(text[start:end]) == model_names.squashed(owner.name or "") for start, end in named
    )
    return [modes[0][modes[0].lastindex or 0]] if is_meant or is_alone else []


def _warnings(site: _Site, pick: _Pick) -> Iterator[str]:
    flags = {
        warnings.OCR: site.table.ocr,
        warnings.UNCERTAIN_LAYOUT: site.table.doubtful,
        warnings.HEADER_ON_EARLIER_PAGE: any(label.carried for label in pick.entry.column.labels),
        warnings.MODEL_FROM_CONTEXT: pick.owner.borrowed,
    }
    return (name for name, is_raised in flags.items() if is_raised)


def _place(site: _Site, pick: _Pick, printed: numbers.PrintedNumber) -> Place:
    entry, around = pick.entry, site.around
    row, column = entry.row.labels, entry.column.labels
    quoted = (" ".join(label.string for label in row), " ".join(label.string for label in column), entry.cell.string)
    return Place(
        form=Form.OCR if site.table.ocr else Form.TABLE,
        quote=" | ".join(filter(None, map(line_roles.cleaned, quoted))),
        page=site.source.page(site.index),
        box=entry.cell.box(printed.start, printed.end),
        label_box=_box([label for label in row if not label.shared] or row),
        header_box=_box([label for label in column if not label.carried]),
        anchor=entry.cell.anchor(printed.start, printed.end),
        locator=around.locator,
        section=around.section,
        caption=around.caption,
        footnotes=_footnotes(site, [entry.cell, *(label.text for label in (*row, *column))], printed),
    )


def _box(labels: Sequence[Label]) -> tuple[float, float, float, float] | None:
    return enclose(box for label in labels if (box := label.text.box()))


_SIGNS = re.compile(r"[*∗]+|[†‡§¶]|[⁰¹²³⁴⁵⁶⁷⁸⁹]+")


def _footnotes(site: _Site, texts: Sequence[Text], printed: numbers.PrintedNumber) -> tuple[str, ...]:
    marks = [
        each for text in texts for mark in text.marks for each in re.split(r"[,\s]+", mark.text) if 0 < len(each) < 4
    ]
    marks += [unicodedata.normalize("NFKC", sign) for text in texts for sign in _SIGNS.findall(text.string)]
    marks += [printed.signs] if printed.signs.isascii() and printed.signs.isdigit() else []
    notes = {mark: site.source.footnote(site.index, site.position, mark) for mark in marks}
    return tuple(f"{mark} {note}" if note else mark for mark, note in notes.items())
