"""A paper's abstract, from its web page or from the first page of its PDF."""

import re
from collections.abc import Sequence
from itertools import takewhile

from orbench_etl.documents.detect import Format, detect
from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.html.outline import outline
from orbench_etl.documents.model import Block, Heading, Paragraph
from orbench_etl.documents.opening import open_document

# Small capitals come out of a PDF as "A BSTRACT".
_LABEL = re.compile(r"(?:Abstract|A ?BSTRACT)\b[\s:.—–-]*")
_NEXT_SECTION = re.compile(r"(?:1|I)?\.?\s*(?:I ?ntroduction|Keywords|Index terms)\b", re.I)
_SHORTEST = 100


def read_abstract(data: bytes) -> str | None:
    """None where the document marks none. A page's general description is no abstract."""
    try:
        source = detect(data)
        tagged = outline(source.text).meta().get("citation_abstract") if source.format is Format.HTML else None
        return " ".join((tagged or _printed_abstract(data)).split()) or None
    except UnreadableError:
        return None


def _printed_abstract(data: bytes) -> str:
    document = open_document(data)
    try:
        return _after_label(document.blocks(0))
    finally:
        document.close()


def _after_label(blocks: Sequence[Block]) -> str:
    texts = [block.text.string.strip() for block in blocks if isinstance(block, Heading | Paragraph)]
    for index, text in enumerate(texts):
        if label := _LABEL.match(text):
            following = filter(None, (text[label.end() :], *texts[index + 1 :]))
            abstract = _to_sentence_end(list(takewhile(lambda part: not _NEXT_SECTION.match(part), following)))
            if len(abstract) >= _SHORTEST:
                return abstract
    return ""


def _to_sentence_end(parts: Sequence[str]) -> str:
    """A column's end may cut the paragraph. Without a full stop, nothing shows that it is whole."""
    end = next((index for index, part in enumerate(parts) if part.endswith((".", "!", "?"))), None)
    return "" if end is None else " ".join(parts[: end + 1])
