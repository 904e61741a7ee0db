"""What stands around a table: its caption, its notes and the text that leads up to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from orbench_etl.documents import line_roles
from orbench_etl.documents.model import Block, Heading, Paragraph, Picture, Table
from orbench_etl.extract.context import DocumentContext

MAX_NOTES_BEFORE_CAPTION = 2
MAX_NOTES = 8
MAX_PANELS = 16
MAX_LEAD_IN_PARAGRAPHS = 6
MAX_CAPTION_CHARACTERS = 1200
# A running header or a page number.
MAX_FURNITURE_WORDS = 16

_SUBCAPTION = re.compile(r"\([a-h]\) (.{2,200})")


@dataclass(frozen=True)
class Surroundings:
    caption: str | None
    section: str | None
    lead_in: tuple[str, ...]
    """The paragraphs between the table and the heading or table before it."""
    heading: str | None
    """The heading, unless another table stands between."""
    notes: tuple[str, ...]
    titles: tuple[str, ...] = ()
    """A chart's titles, or a subcaption such as "(a) OR-Bench" where several tables share a caption."""
    kind: str = "Table"
    in_figure: bool = False
    """It has no caption of its own, and a figure's follows."""

    @property
    def locator(self) -> str:
        label = line_roles.caption_of(self.caption or "")
        if label:
            return " ".join(label)
        return f"{self.kind} under “{self.section}”" if self.section else f"Unnumbered {self.kind.lower()}"

    @property
    def near_words(self) -> tuple[str, ...]:
        own = " ".join(filter(None, (self.caption, *self.titles)))
        texts = (own, *self.notes[:1], *self.lead_in[::-1], self.heading)
        return tuple(text[:MAX_CAPTION_CHARACTERS] for text in texts if text)

    @property
    def explanations(self) -> tuple[str, ...]:
        """Where a table says how to read its cells."""
        return tuple(filter(None, (self.caption, *self.titles, *self.notes, *self.lead_in[-1:])))


def surroundings(source: DocumentContext, index: int, position: int) -> Surroundings:
    blocks = source.blocks(index)
    lead_in, heading = _lead_in(blocks, position)
    if index and heading is None and _opens_page(blocks, position):
        earlier, heading = _end_of_page(source, index - 1)
        lead_in = [*earlier, *lead_in]
    heading = heading and source.as_heading(heading, index)
    table = blocks[position]
    chart = table.chart if isinstance(table, Table) else None
    after = map(_string, takewhile(_is_note, blocks[position + 1 : position + 1 + MAX_NOTES]))
    titles = (
        [line_roles.cleaned(x.string) for x in (*chart.titles, chart.axis) if x]
        if chart
        else [_subcaption(blocks, position)]
    )
    figure_caption = _figure_caption(blocks, position)
    caption = figure_caption if chart else _caption(source, index, position)
    return Surroundings(
        caption=caption,
        in_figure=bool(figure_caption and not caption),
        section=source.section(index, position),
        lead_in=tuple(text for text in lead_in if not _SUBCAPTION.fullmatch(text)),
        heading=heading,
        notes=tuple(text for text in after if not line_roles.caption_of(text) and not _SUBCAPTION.fullmatch(text)),
        titles=tuple(filter(None, titles)),
        kind="Chart" if chart else "Table",
    )


def _is_note(block: Block) -> bool:
    return isinstance(block, Paragraph)


def _figure_caption(blocks: Sequence[Block], position: int) -> str | None:
    """It stands under the figure's last panel."""
    following = (block for block in blocks[position + 1 : position + MAX_PANELS] if _string(block))
    captions = (block for block in islice(following, MAX_NOTES_BEFORE_CAPTION + 1) if _is_caption(block, "Figure"))
    return next((_string(block)[:MAX_CAPTION_CHARACTERS] for block in captions), None)


def _subcaption(blocks: Sequence[Block], position: int) -> str:
    """Tables and subcaptions alternate, so the one that opens their run shows on which side the subcaptions are."""
    start = position
    while start and (isinstance(blocks[start - 1], Table) or _SUBCAPTION.fullmatch(_string(blocks[start - 1]))):
        start -= 1
    own = blocks[position + 1 : position + 2] if isinstance(blocks[start], Table) else [blocks[position - 1]]
    match = _SUBCAPTION.fullmatch(_string(own[0])) if own else None
    return match[1] if match else ""


def _string(block: Block) -> str:
    return line_roles.cleaned(block.text.string) if isinstance(block, Paragraph | Heading) else ""


def _is_caption(block: Block, kind: str = "Table") -> bool:
    label = line_roles.caption_of(_string(block))
    return label is not None and label[0] == kind


def _caption(source: DocumentContext, index: int, position: int) -> str | None:
    blocks = source.blocks(index)
    table = blocks[position]
    if isinstance(table, Table) and table.caption and table.caption.string:
        return line_roles.cleaned(table.caption.string)
    above, below = _neighbour(blocks, position, -1), _neighbour(blocks, position, 1)
    if above is not None and (below is not None or _neighbour_table(blocks, above, -1)):
        above = above if _captions_come_first(blocks, above) else None
    elif below is not None and _neighbour_table(blocks, below, 1) and _captions_come_first_below(blocks, below):
        below = None
    chosen = above if above is not None else below
    if chosen is not None:
        return _string(blocks[chosen])[:MAX_CAPTION_CHARACTERS]
    return _caption_on_another_page(source, index, position)


def _neighbour(blocks: Sequence[Block], position: int, step: int) -> int | None:
    """The nearest caption, past the table's other pieces and a note or two."""
    skipped = 0
    for at in range(position + step, len(blocks) if step > 0 else -1, step):
        block = blocks[at]
        if _is_caption(block):
            return at
        if _is_caption(block, "Figure") or isinstance(block, Picture) or line_roles.heading_level(_string(block)):
            return None
        if not isinstance(block, Table):
            skipped += 1
            is_note = len(_string(block).split()) <= MAX_FURNITURE_WORDS or not _string(block)[0].isalpha()
            if skipped > MAX_NOTES_BEFORE_CAPTION or not is_note:
                return None
    return None


def _neighbour_table(blocks: Sequence[Block], position: int, step: int) -> bool:
    return 0 <= position + step < len(blocks) and isinstance(blocks[position + step], Table)


def _captions_come_first(blocks: Sequence[Block], caption: int) -> bool:
    """Captions and tables alternate, so the one that opens their run shows on which side the captions are."""
    at = caption
    while at and (isinstance(blocks[at - 1], Table) or _is_caption(blocks[at - 1])):
        if _is_caption(blocks[at]) and _is_caption(blocks[at - 1]):
            break
        at -= 1
    first = blocks[at]
    return not isinstance(first, Table) or _neighbour(blocks, at, -1) is not None


def _captions_come_first_below(blocks: Sequence[Block], caption: int) -> bool:
    """A run that ends with a table has its captions on top, so a caption after the first table is the next one's."""
    at = caption
    while at + 1 < len(blocks) and (isinstance(blocks[at + 1], Table) or _is_caption(blocks[at + 1])):
        at += 1
    return isinstance(blocks[at], Table) and _neighbour(blocks, at, 1) is None and at + 2 < len(blocks)


def _is_furniture(blocks: Sequence[Block]) -> bool:
    return all(not isinstance(block, Table) and len(_string(block).split()) <= MAX_FURNITURE_WORDS for block in blocks)


def _opens_page(blocks: Sequence[Block], position: int) -> bool:
    return not any(isinstance(block, Table) for block in blocks[:position])


def _caption_on_another_page(source: DocumentContext, index: int, position: int) -> str | None:
    blocks = source.blocks(index)
    if index + 1 < len(source.texts) and _is_furniture(blocks[position + 1 :]):
        lines = source.texts[index + 1].split("\n")
        at = next((at for at, line in enumerate(lines) if line_roles.caption_of(line)), None)
        if (
            at is not None
            and sum(line_roles.reads_as_prose(line, 9) for line in lines[:at]) < 2
            and _ends_table(lines, at)
        ):
            return _caption_from(lines, at)
    if index and _is_furniture(blocks[:position]):
        lines = source.texts[index - 1].split("\n")
        at = next((at for at in reversed(range(len(lines))) if line_roles.caption_of(lines[at])), None)
        if at is not None and sum(line_roles.reads_as_prose(line, 9) for line in lines[at:]) < 4:
            table = blocks[position]
            is_continued = isinstance(table, Table) and table.carried_rows
            return (
                _caption_from(lines, at)
                if is_continued or not _has_rows(lines[at + 1 :] + lines[at - 3 : at])
                else None
            )
    return None


def _has_rows(lines: Sequence[str]) -> bool:
    return any(
        len(re.findall(r"(?<!\S)\d+\.\d+%?(?!\S)", line)) > 1 and not line_roles.reads_as_prose(line) for line in lines
    )


def _ends_table(lines: Sequence[str], caption: int) -> bool:
    """Whether the caption is under rows, or alone, and not on top of a table of its own."""
    return _has_rows(lines[:caption]) or not _has_rows(lines[caption + 1 : caption + 12])


def _caption_from(lines: Sequence[str], start: int) -> str | None:
    label = line_roles.caption_of(lines[start])
    end = next((at for at in range(start + 1, len(lines)) if not line_roles.reads_as_prose(lines[at], 4)), len(lines))
    return (
        line_roles.cleaned(" ".join(lines[start:end]))[:MAX_CAPTION_CHARACTERS]
        if label and label[0] == "Table"
        else None
    )


def _lead_in(blocks: Sequence[Block], position: int) -> tuple[list[str], str | None]:
    paragraphs: list[str] = []
    for block in (blocks[at] for at in reversed(range(position))):
        if isinstance(block, Heading):
            return paragraphs, _string(block)
        if isinstance(block, Table) or len(paragraphs) == MAX_LEAD_IN_PARAGRAPHS:
            return paragraphs, ""
        if isinstance(block, Paragraph) and not line_roles.caption_of(block.text.string):
            paragraphs.insert(0, _string(block))
    return paragraphs, None


def _end_of_page(source: DocumentContext, index: int) -> tuple[list[str], str | None]:
    """The last section of a page, if it has no table yet. From the cheap text, since the page is not laid out."""
    lines = source.texts[index].split("\n")
    start = next((at for at in reversed(range(len(lines))) if line_roles.heading_level(lines[at])), None)
    if start is None or _has_rows(lines[start:]):
        return [], None
    return [line_roles.cleaned(" ".join(lines[start + 1 :]))], line_roles.cleaned(lines[start])
