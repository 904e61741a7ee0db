"""A printed name in plain small letters, and the key under which its spellings are equal."""

import re
import unicodedata

_FOOTNOTE_MARKS = re.compile(r"[⁰¹²³⁴-⁹ᵃ-ᶻ™®©*∗†‡§¶]|\[\d{1,3}\]")
_DASHES = re.compile("[‐-―−]")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[^\w.+]+(?=\d)|(?<=\d)_+(?=\d)")
_SEPARATORS = re.compile(r"(?<!\d)\.|\.(?!\d)|[^\w.+]")


def plain(name: str) -> str:
    if name.isascii():
        return " ".join(_FOOTNOTE_MARKS.sub(" ", name).lower().split())
    # Marks go first: normalising would turn a raised footnote 2 into a digit of the version.
    letters = unicodedata.normalize("NFKD", _FOOTNOTE_MARKS.sub(" ", name))
    kept = "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))
    return " ".join(_DASHES.sub("-", kept).casefold().split())


def name_key(name: str) -> str:
    """Ignores case and separators, except between digits: 1.3B, 13B and 1-3B stay apart."""
    pieces = _BETWEEN_DIGITS.split(plain(name))
    return "-".join(_SEPARATORS.sub("", piece.replace("_", " ")) for piece in pieces)


def slug(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", plain(name).replace("+", " plus ")))


def is_damaged(name: str) -> bool:
    """A glyph that could not be read may have been the digit or the word that tells two models apart."""
    if "\ufffd" in name or "(cid:" in name:
        return True
    return not name.isprintable() and any(
        unicodedata.category(each) in ("Co", "Cs", "Cn", "Cc") and not each.isspace() for each in name
    )
