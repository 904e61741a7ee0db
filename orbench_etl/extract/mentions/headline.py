"""The headline results of a launch post: whether they list a benchmark, or are only a picture.

They are the post's tables of scores, and the sentences that give a score. A name in passing is no headline.
"""

import re
from collections.abc import Sequence

from orbench_etl.documents.model import Block, Document, Heading, Paragraph, Picture, Table, distinct, plain_text
from orbench_etl.documents.numbers import cell_value
from orbench_etl.domain.documents import RESULTS_ARE_A_PICTURE, Notice
from orbench_etl.domain.exhibits import Content
from orbench_etl.extract.naming import Namer

_MIN_SCORES = 2
_RESULTS = re.compile(
    r"benchmark|\bevals?\b|evaluat|performance|\bresults\b|\bscores?\b|leaderboard|outperform|state.of.the.art"
    r"|评测|性能|基准",
    re.IGNORECASE,
)
_BACK_MATTER = re.compile(r"^\W*(?:[A-Z\d.]+\s+)?(?:footnotes?|references|citations?|acknowledg)", re.IGNORECASE)
_BLOCKS_BEFORE_A_PICTURE = 2
# In a printed post, a line with this many scores is a table's row.
_ROW_OF_SCORES = re.compile(r"(?:\d\.\d+%?\*?[ \t|]+){2}\d+\.\d")
_PRINTED_HEADLINE_PAGES = 12


def lists_benchmark(content: Content, namer: Namer) -> bool:
    """A table may list the benchmark although none of its cells could be tied to a model."""
    if content.paged:
        lines = (line for text in content.texts if namer.may_be_in(text.lower()) for line in text.splitlines())
        return any(_ROW_OF_SCORES.search(line) and namer.find(line) for line in lines)
    tables = (each for each in content.exhibits if not _BACK_MATTER.match(each.section or ""))
    texts = ([each.caption or "", *(cell.text for cell in each.cells)] for each in tables)
    return any(namer.find("  ".join(own)) and sum(map(_is_score, own)) >= _MIN_SCORES for own in texts)


def picture_notice(document: Document) -> Notice | None:
    """The document's kind is not known here. Whoever counts launch posts heeds this notice for posts alone."""
    return _printed_picture(document) if document.paged else _picture(document.blocks(0))


def _is_results(block: Block) -> bool:
    cells = distinct(cell for row in block.rows for cell in row) if isinstance(block, Table) else []
    return sum(_is_score(cell.string) for cell in cells) >= _MIN_SCORES


def _is_score(cell: str) -> bool:
    """Whole numbers are more often layers, sizes or prices."""
    printed = cell_value(cell)
    return bool(printed and (printed.percent or "." in printed.value))


def _picture(blocks: Sequence[Block]) -> Notice | None:
    """The first picture that its name, heading or neighbours call results, in a post with no table of scores."""
    if any(map(_is_results, blocks)):
        return None
    heading = ""
    for index, block in enumerate(blocks):
        if isinstance(block, Heading):
            heading = block.text.string if block.level > 1 else ""
        elif isinstance(block, Picture) and _RESULTS.search(" ".join([heading, *_words_around(blocks, index)])):
            return Notice(RESULTS_ARE_A_PICTURE, detail=block.description or None)
    return None


def _words_around(blocks: Sequence[Block], index: int) -> list[str]:
    """The picture's own description, and the text that leads up to it. What follows counts only as a caption."""
    before = [
        block for block in blocks[max(index - _BLOCKS_BEFORE_A_PICTURE, 0) : index] if isinstance(block, Paragraph)
    ]
    after = [block for block in blocks[index + 1 : index + 2] if before and isinstance(block, Paragraph)]
    return [plain_text(block).replace("_", " ") for block in (*before, blocks[index], *after)]


def _printed_picture(document: Document) -> Notice | None:
    """Judged from the cheap text alone, and only for something as short as a post."""
    if len(document.texts) > _PRINTED_HEADLINE_PAGES or any(map(_ROW_OF_SCORES.search, document.texts)):
        return None
    pages = (index for index, text in enumerate(document.texts) if _RESULTS.search(text))
    page = next((index + 1 for index in pages if document.has_picture(index)), None)
    return Notice(RESULTS_ARE_A_PICTURE, page) if page else None
