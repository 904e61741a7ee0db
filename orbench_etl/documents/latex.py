"""LaTeX that a converter left in a table's cell, such as `\\midrule` or `\\cellcolor{teal!15}`."""

import re
from dataclasses import replace

from orbench_etl.documents.model import Mark, Text

_MIXED_COLOUR = r"[A-Za-z]+(?:!\d{1,3}(?![.,]?\d)(?:![a-z]+)?)+"
_CODED_COLOUR = r"\[HTML\]\s*\{?[0-9A-Fa-f]{6}\}?|(?:\[\w+\]\s*)?\{[^{}]*\}|\[\w+\]\s*[\d.]+(?:, ?[\d.]+)*(?=\s)"
_NAMED_COLOUR = (
    r"(?i:(?:light|dark|my)?(?:gr[ae]y|blue|green|red|yellow|orange|cyan|teal|purple|pink|white|black))(?!!)"
    r"|[A-Za-z]+(?=\s*[\d.]+\W*$)"
)
_OPTION = r"(?:\[[^\[\]]*\])?"
_LEAK = re.compile(
    rf"\\(?:cell|row|column|text|arrayrule)?color\s*(?:{_CODED_COLOUR}|{_MIXED_COLOUR}|{_NAMED_COLOUR})?\s*"
    rf"|\\c(?:mid|dash)?(?:rule|line)\s*{_OPTION}(?:\([lr]*\))?\s*\{{?\d+-\d+\}}?\s*"
    r"|\\multi(?:row|column)\s*\{?-?\d+\}?\s*(?:\{[^{}]*\}|\*)\s*"
    rf"|\\(?:rotatebox|Xhline|[hv]space){_OPTION}\{{[^{{}}]*\}}"
    rf"|\\(?:(?:top|mid|bottom)rule|h(?:dash)?line|addlinespace){_OPTION}\s*"
    r"|\\(?:text(?:bf|it|sc|tt)|math(?:bf|rm)|underline|uline|ul|bm|emph|bfseries|bf|centering|small)(?![a-z])\s*"
    rf"|\\(?:makecell|thead|shortstack){_OPTION}\s*|\\(?=[%&_#|])|[{{}}]"
)
_MAX_CELL_CHARACTERS = 1000


def without_latex(text: Text) -> Text:
    """Where a colour's last digits run into the number, as in `gray!1584.2`, the cell stays unreadable."""
    if "\\" not in text.string or len(text.string) > _MAX_CELL_CHARACTERS:
        return text
    cuts = [match.span() for match in _LEAK.finditer(text.string)]
    if not any(text.string[start] == "\\" for start, _ in cuts):
        return text

    def moved(at: int) -> int:
        return at - sum(min(at, end) - start for start, end in cuts if start < at)

    spans = []
    for span in text.spans:
        starts, ends = [span.start, *(end for _, end in cuts)], [*(start for start, _ in cuts), span.end]
        for start, end in ((max(a, span.start), min(b, span.end)) for a, b in zip(starts, ends, strict=True)):
            if start < end:
                spans.append(replace(span, start=moved(start), end=moved(end), offset=span.offset + start - span.start))
    marks = tuple(Mark(moved(mark.at), mark.text) for mark in text.marks)
    return replace(text, string=_LEAK.sub("", text.string).rstrip(), spans=tuple(spans), marks=marks)
