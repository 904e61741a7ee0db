"""A table of plain text as it is shown: without empty lines or a margin, and with its header apart."""

from collections.abc import Sequence

from orbench_etl.documents.evidence.excerpt import Highlight, Segment

Line = list[Segment]


def text_blocks(segments: Sequence[Segment]) -> tuple[Line, Line, Line]:
    """What stands above the header, the header, which stays in view, and the rest. Every column keeps its place."""
    lines = [line for line in _lines(segments) if _text(line).strip()]
    margin = min((len(_text(line)) - len(_text(line).lstrip(" ")) for line in lines), default=0)
    lines = [[Segment(first.text[margin:], first.role), *rest, Segment("\n")] for first, *rest in lines]
    body = next(iter(_having(lines, Highlight.VALUE)), 0)
    header = _having(lines[:body], Highlight.COLUMN_HEADER) or [0, -1]
    above, head, below = lines[: header[0]], lines[header[0] : header[-1] + 1], lines[header[-1] + 1 :]
    return _joined(above), _joined(head), _joined(below)


def _lines(segments: Sequence[Segment]) -> list[Line]:
    lines: list[Line] = [[]]
    for segment in segments:
        first, *others = (Segment(text, segment.role) for text in segment.text.split("\n"))
        lines[-1].append(first)
        lines += [[each] for each in others]
    return [[part for part in line if part.text] for line in lines]


def _having(lines: Sequence[Line], role: Highlight) -> list[int]:
    return [index for index, line in enumerate(lines) if any(part.role is role for part in line)]


def _text(line: Line) -> str:
    return "".join(part.text for part in line)


def _joined(lines: Sequence[Line]) -> Line:
    return [part for line in lines for part in line]
