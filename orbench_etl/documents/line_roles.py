"""What the words of a line say about its role: a caption, a numbered heading, an item of a list or a sentence."""

import re
import unicodedata

_LABEL = r"(?:[A-Z]\.?)?\d+(?:[.-]\d+)*(?:\.?[A-Za-z](?![A-Za-z]))?|[IVX]+\b"
# "Table 2 shows" and "Table 2, which" begin sentences; a caption goes on with a separator or a capital.
_CAPTION = re.compile(
    rf"\s*\[?(?P<kind>Table|TABLE|Tab\.|Figure|FIGURE|Fig\.|Chart|[表图](?=\s?\d+\s?[:：]))\s*(?P<label>(?>{_LABEL}))"
    r"(?:\]|\s*[:：|–—-]|\.(?=\s|$)|\s*$|\s+(?=[A-Z(]))"
)
_NUMBERED_HEADING = re.compile(
    r"\s*(?P<number>[1-9]\d?(?:\.\d{1,2}){0,4}|[A-H](?:\.\d{1,2}){1,3}|[A-H](?=\.))\.?\s+(?P<title>[A-Z][^\n]{2,90})"
)
_MAX_HEADING_WORDS = 12
_BULLET = re.compile(r"\s*(?:[•●○◦▪■‣·*]|[-–](?=\s)|\(?\d{1,2}[.)](?=\s))")
_ATTRIBUTE = re.compile(
    r"[#\s]*(?:(?:total|non-emb\w*|embedding|effective|activ\w+|model|train\w*|open|max|num\w*|no\.|of)[ -]?)*"
    r"(?:arch\w*|param(?:eter)?s?|size|scale|data|context(?: \w+)?|licen[cs]e|type|tokens|weights?|source|access|"
    r"release[d]?(?: date)?|date|developer|provider|organi[sz]ation)\W*(?:\(.*\))?",
    re.I,
)
_MODE = re.compile(
    r"\b(?:mode|effort|setting|precision|budget|scaffold|harness|framework)\b|"
    r"^(?:hybrid \w+|extended thinking|(?:thinking|reasoning)\?)$",
    re.I,
)
_FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a an and are as at be by can for from has have in is it its not of on or our that the their these this to was "
        "we were which while with",
    )
)
_CELL = r"(?:\d*[.,]?\d+\S*|[-–—]|n/a|N/A|±|/|\(\S+\))"
_ROW_END = re.compile(
    rf"(?:^|\s)\d{{1,3}}[.,]\d\S*(?:[ \t]+{_CELL})*[ \t]*$|\d\s?%\S*[ \t]*$|(?:[ \t]+\d{{1,4}}){{2}}[ \t]*$"
)
_ROW_END_CHARACTERS = 60
_INVISIBLE = dict.fromkeys([*range(0x200B, 0x2010), 0x2060, 0xFEFF, 0xAD])
_SAME_LENGTH = {**dict.fromkeys(range(0x2010, 0x2013), "-"), 0xFFFE: "-", 0xA0: " ", 0x202F: " ", 0x2009: " "}
_RAISED_DIGITS = dict.fromkeys(map(ord, "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def caption_of(text: str) -> tuple[str, str] | None:
    """("Table", "2") for a text that begins as a caption does."""
    match = _CAPTION.match(text)
    if not match:
        return None
    return "Table" if match["kind"].startswith(("T", "表")) else "Figure", match["label"]


def without_caption_label(text: str) -> str:
    match = _CAPTION.match(text)
    return text[match.end() :].lstrip(" :|.") if match else text


def heading_level(text: str) -> int | None:
    """The depth of a line such as "3.3 False Refusals"."""
    match = _NUMBERED_HEADING.fullmatch(text.rstrip())
    if not match:
        return None
    title = match["title"].split()
    numbers = sum(bool(re.fullmatch(r"[\d.]+%?|[-–—]", word)) for word in title)
    is_sentence = title[-1].endswith((".", ",", ";", "-")) or title[-1] in _FUNCTION_WORDS or ". " in match["title"]
    if len(title) > _MAX_HEADING_WORDS or numbers > 1 or is_sentence or "%" in title[-1]:
        return None
    return match["number"].count(".") + 1


def ends_like_a_row(line: str) -> bool:
    return bool(_ROW_END.search(" ".join(line.replace("|", " ").split())[-_ROW_END_CHARACTERS:]))


def has_rows(text: str) -> bool:
    """Whether some line of a plain text ends in numbers, and is no sentence."""
    lines = (line for line in text.split("\n") if not line.rstrip(" |\r")[-1:].isalpha())
    return any(ends_like_a_row(line) and not reads_as_prose(line, 9) for line in lines)


def is_list_item(text: str) -> bool:
    return bool(_BULLET.match(text))


def is_attribute(label: str) -> bool:
    """Whether a row's label, such as "Architecture", announces facts about the models in place of scores."""
    return bool(_ATTRIBUTE.fullmatch(label))


def is_mode(label: str) -> bool:
    """Whether a row's label announces how each model was run."""
    return bool(_MODE.search(label))


def reads_as_prose(text: str, least_words: int = 6) -> bool:
    words = text.split()
    if len(words) < least_words:
        return False
    small = sum(word[0].islower() and word.rstrip(".,;:").replace("-", "").isalpha() for word in words)
    joining = sum(word in _FUNCTION_WORDS for word in words)
    return joining >= 3 or (joining >= 1 and small >= 0.4 * len(words)) or small >= max(6, 0.7 * len(words))


def cleaned(text: str) -> str:
    """For names and quotes: no ligatures, invisible characters, raised digits or runs of white space."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_INVISIBLE | _SAME_LENGTH | _RAISED_DIGITS))
    return " ".join(text.split())


def searchable(text: str) -> str:
    """Plain hyphens and spaces in place of their look-alikes, with every offset unchanged."""
    return text if text.isascii() else _LOOK_ALIKE.sub(lambda match: _SAME_LENGTH.get(ord(match[0]), " "), text)


_LOOK_ALIKE = re.compile(f"[{''.join(map(chr, _INVISIBLE | _SAME_LENGTH))}]")
