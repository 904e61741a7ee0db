"""A document's title, date, kind and models, from its own first lines and from what led to it."""

import html
import re
import unicodedata
from dataclasses import dataclass
from datetime import date
from itertools import islice, takewhile
from urllib.parse import urlsplit

from orbench_etl.documents.detect import Format, detect
from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.html.fingerprint import fingerprint
from orbench_etl.documents.html.outline import Outline, OutlineLine, outline
from orbench_etl.documents.metadata.dates import day_of, printed_dates
from orbench_etl.documents.metadata.kinds import is_launch_title, kind_named, models_named
from orbench_etl.domain.documents import DocumentKind

_MAX_TITLE_CHARACTERS = 200
_MAX_TITLE_LINES = 3
_LONGEST_FIRST_LINE = 140
_OPENING_CHARACTERS = 8000
# A report's date may stand below its abstract.
_OPENING_LINES = 120
_LINES_TO_HEADING = 12
_LINES_ABOVE_HEADLINE = 3
_LINES_BELOW_HEADLINE = 8

_PUBLISHED_TAGS = ("article:published_time", "og:published_time", "datepublished", "citation_date", "dc.date", "date")
_PUBLISHED_IN_JSON = re.compile(r'"datePublished"\s*:\s*"([^"]{8,40})"')
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.*?)\n---[ \t]*\n", re.DOTALL)
_MARKUP = re.compile(r"<[^<>]*>|!\[[^\[\]]*\]\([^()]*\)|\]\([^()]*\)|[*`\[\u200b]")
_CODE = re.compile(r"^```.*?(?:^```|\Z)", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r"# +(.*[^\W\d].*)")
_NO_TITLE = re.compile(r"untitled|anonymous|^microsoft word|\.(?:docx?|pdf|tex|dvi)$|^\W*$", re.IGNORECASE)
_ARXIV_STAMP = re.compile(r"^arXiv:\d{4}\.\d{4,5}")
_LINK = re.compile(r"<a\b[^<>]*>.*?</a>|\[[^\[\]]*\]\([^()]*\)")
_SENTENCE_BREAK = re.compile(r"[a-z0-9]{2}[.!?] [A-Z][a-z]* [a-z]|。")
_REPOSITORY = re.compile(r"GitHub - [\w.-]+/([\w.-]+)(?::.*)?|[\w.-]+/([\w.-]+) · Hugging Face")
_NAME_ALONE = re.compile(r"[A-Z][\w.-]*\d[\w.-]*")
_OPENING_HEADING = re.compile(
    r"## +(?!\d|(?:introduction|overview|abstract|model|news|summary|results|table)\b)(.+)", re.I
)
_BACK_MATTER = ("h2", "h3", "h4")


@dataclass(frozen=True, slots=True)
class FrontMatter:
    """What a document says about itself."""

    title: str | None = None
    published: date | None = None
    updated: date | None = None
    is_paper: bool = False
    content_hash: str | None = None


@dataclass(frozen=True, slots=True)
class Hints:
    """What a feed, a link or a person says about a document. The `fallback` values yield to its front matter."""

    title: str | None = None
    published: date | None = None
    kind: DocumentKind | None = None
    about: tuple[str, ...] = ()
    fallback_title: str | None = None
    fallback_date: date | None = None
    fallback_kind: DocumentKind = DocumentKind.OTHER
    in_utc: bool = False
    """Whether `published` is the day in UTC, which may not have been the publisher's."""


@dataclass(frozen=True, slots=True)
class Description:
    title: str
    published: date | None
    kind: DocumentKind
    about: tuple[str, ...]


def describe(front: FrontMatter, hints: Hints, address: str) -> Description:
    """`address` is a URL or a file's name."""
    path = urlsplit(address).path if "://" in address else address
    own_title = hints.title or _without_host(front.title or "")
    title = own_title or hints.fallback_title or path.rstrip("/").rpartition("/")[2] or address
    title = " ".join(title.split())[:_MAX_TITLE_CHARACTERS]
    about = hints.about or models_named(title) or ((title,) if own_title and _NAME_ALONE.fullmatch(title) else ())
    return Description(title, _published(front, hints), _kind(title, path, front, hints), about)


def read_front_matter(data: bytes) -> FrontMatter:
    """Empty for bytes that cannot be read; reading them for scores reports why."""
    try:
        source = detect(data)
        if source.format is Format.PDF:
            return _front_matter_of_pdf(data)
    except UnreadableError:
        return FrontMatter()
    return (
        front_matter_of_page(outline(source.text))
        if source.format is Format.HTML
        else front_matter_of_text(source.text)
    )


def front_matter_of_page(page: Outline) -> FrontMatter:
    meta = page.meta()
    headline = next((index for index, line in enumerate(page.lines) if line.tag == "h1"), None)
    published, updated = printed_dates(_near_headline(page.lines, headline or 0))
    title = meta.get("og:title") or meta.get("citation_title") or page.title
    # The title tag adds the site's name, and some sites make their own name the first heading.
    if headline is not None and (not title or title.startswith(page.lines[headline].text)):
        title = page.lines[headline].text
    return FrontMatter(title or None, _date_in_markup(page, meta) or published, updated, content_hash=fingerprint(page))


def front_matter_of_text(text: str) -> FrontMatter:
    """For Markdown and plain text."""
    front_matter = _FRONT_MATTER.match(text)
    pages = text[front_matter.end() if front_matter else 0 :][:_OPENING_CHARACTERS].lstrip().split("\f")
    source = "\n".join(line for line in _CODE.sub("", pages[0]).splitlines() if not _is_link_bar(line))
    lines = _opening_lines(html.unescape(_MARKUP.sub("", source)))
    heading = next((found[1] for line in lines[:_LINES_TO_HEADING] if (found := _HEADING.fullmatch(line))), None)
    if heading is None and lines and (opening := _OPENING_HEADING.fullmatch(lines[0])):
        heading = opening[1]
    fields = front_matter[1].splitlines() if front_matter else []
    title = _without_symbols(heading or "") or _title_in([line for line in lines if not line.startswith("#")])
    return _front_matter(title, [*fields, *lines], pages[1:2])


def _front_matter(title: str | None, lines: list[str], second_page: list[str]) -> FrontMatter:
    """Behind a title page, only a date with a label is the document's own."""
    published, updated = printed_dates(lines)
    if not published:
        published, _ = printed_dates(_opening_lines("".join(second_page)), labelled_only=True)
    return FrontMatter(title, published, updated, is_paper=any(map(_ARXIV_STAMP.match, lines)))


def _front_matter_of_pdf(data: bytes) -> FrontMatter:
    """The file's creation date is not used: it dates an export or a download, not the publication."""
    from orbench_etl.documents.pdf.pdfium import open_pdf

    with open_pdf(data) as pdf:
        pages = [pdf[number].get_textpage().get_text_range() for number in range(min(len(pdf), 2))]
        stored = " ".join(str(pdf.get_metadata_value("Title")).split())
    lines = _opening_lines(pages[0])
    printed = _title_in(lines)
    # The stored title is often the name of the draft, so a printed one that names a card wins.
    is_draft_name = " " not in stored or not kind_named(stored)
    is_printed_better = _NO_TITLE.search(stored) or (kind_named(printed or "") and is_draft_name)
    return _front_matter(printed if is_printed_better else stored, lines, pages[1:])


def _opening_lines(text: str) -> list[str]:
    lines = (" ".join(line.split()) for line in text.splitlines())
    return list(islice(filter(None, lines), _OPENING_LINES))


def _title_in(lines: list[str]) -> str | None:
    """The first line that is no date, with the next ones if a card's title is set over several."""
    words = [line for line in lines[:_LINES_BELOW_HEADLINE] if not day_of(line) and re.search(r"[^\W\d]", line)]
    joined = (" ".join(words[:count]) for count in range(1, _MAX_TITLE_LINES + 1))
    whole = (title for title in joined if kind_named(title) and not title.endswith(":"))
    unfinished = bool(words) and words[0].endswith(":")
    first = " ".join(words[: 2 if unfinished else 1])
    return next(
        (title for title in whole if len(title) <= _MAX_TITLE_CHARACTERS // 2), first if _is_title(first) else None
    )


def _without_host(title: str) -> str:
    """A repository's page, saved or printed, has its host's name and its description in the title."""
    found = _REPOSITORY.fullmatch(title)
    return found[1] or found[2] if found else title


def _is_title(line: str) -> bool:
    """A first line may as well be a paragraph, or a row of links that were saved as plain text."""
    is_prose = len(line) > _LONGEST_FIRST_LINE or _SENTENCE_BREAK.search(line)
    return bool(line) and not is_prose and not line.endswith("|") and _without_symbols(line[0]) != ""


def _is_link_bar(line: str) -> bool:
    """Links alone, such as a card's "Blog | Paper | Demo"."""
    rest = html.unescape(_MARKUP.sub("", _LINK.sub("", line)))
    return bool(_LINK.search(line)) and not line.startswith("#") and not re.search(r"\w", rest)


def _without_symbols(text: str) -> str:
    """Without emoji."""
    kept = (each for each in text if each < "\u2190" or (unicodedata.category(each) != "So" and each != "\ufe0f"))
    return " ".join("".join(kept).split())


def _near_headline(lines: list[OutlineLine], headline: int) -> list[str]:
    """Further off, or in a list of links, a date belongs to some other post."""
    above = lines[max(headline - _LINES_ABOVE_HEADLINE, 0) : headline]
    below = takewhile(lambda line: line.tag not in _BACK_MATTER, lines[headline + 1 :][:_LINES_BELOW_HEADLINE])
    near = [*below, *above, *(line for line in lines[headline : headline + 1] if line.tag != "h1")]
    return [_with_times(line) for line in near if not (line.has_link and line.tag == "li")]


def _with_times(line: OutlineLine) -> str:
    return line.text if day_of(line.text) or not line.times else f"{line.text} {line.times[0][:10]}"


def _date_in_markup(page: Outline, meta: dict[str, str]) -> date | None:
    stamps = [meta[name] for name in _PUBLISHED_TAGS if name in meta]
    for script in page.scripts():
        if script.get("type") == "application/ld+json":
            stamps += _PUBLISHED_IN_JSON.findall(script.text or "")
    return next(filter(None, map(day_of, stamps)), None)


def _published(front: FrontMatter, hints: Hints) -> date | None:
    if hints.in_utc and hints.published and front.published and abs((hints.published - front.published).days) == 1:
        return front.published
    return hints.published or front.published or hints.fallback_date or front.updated


def _kind(title: str, path: str, front: FrontMatter, hints: Hints) -> DocumentKind:
    if hints.kind:
        return hints.kind
    if is_launch_title(title) and hints.fallback_kind in (DocumentKind.LAUNCH_POST, DocumentKind.OTHER):
        return DocumentKind.LAUNCH_POST
    unnamed = DocumentKind.PAPER if front.is_paper and hints.fallback_kind is DocumentKind.OTHER else None
    return kind_named(title) or kind_named(path) or unnamed or hints.fallback_kind
