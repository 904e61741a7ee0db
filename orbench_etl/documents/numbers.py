"""Numbers as tables print them: the digits, and the interval, note or sign that stands with them."""

import re
from dataclasses import dataclass

FOOTNOTE_SIGNS = "*∗†‡§¶⋆★♠♣♢◊#⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈ"
_BLANK = r"[\s\u200b-\u200f\u2060\ufeff]*"
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_DIGITS = rf"(?:{_THOUSANDS.pattern}|(?:0|[1-9][0-9]*)(?:[.,][0-9]+)?|0[0-9]\.[0-9]+|\.[0-9]+)(?![0-9])"
_AMOUNT = r"\d*[.,]?\d+\s?%?"
_INTERVAL = (
    rf"(?:±|\+/?[-−])\s*{_AMOUNT}|\+\s?{_AMOUNT}\s*/?\s*[-−–?\ufffd]\s?{_AMOUNT}|"
    rf"[-−–]\s?{_AMOUNT}\s*/?\s*\+\s?{_AMOUNT}"
    rf"|(?:95\s?% CI:?\s*)?{_AMOUNT}\s*(?:[-–—]|,\s|;|to)\s*{_AMOUNT}(?=\s*[)\]])|(?<=\[){_AMOUNT},{_AMOUNT}(?=\])"
)
_MEDALS = "🥇🥈🥉🏅🏆👑⭐"
_UNITS = "pts|points|Elo|minutes|mins?|hours|hrs?"
_SIGNS = rf"[{FOOTNOTE_SIGNS}]*"
_VALUE = re.compile(
    rf"{_BLANK}(?:[{_MEDALS}]\s?)?(?P<lead>[*∗†‡]*)(?P<bound>[~∼≈<>≤≥]?)\s?(?P<sign>[-−–+]?)(?P<currency>[$€£]?)"
    rf"(?P<digits>{_DIGITS}){_BLANK}(?:(?P<percent>[%％])|(?P<unit>{_UNITS})\b)?"
    rf"\s?(?P<signs>{_SIGNS})(?:\s*[(\[]?\s*(?P<interval>{_INTERVAL})\s*[)\]]?(?:\s?(?P<late_percent>%))?)?"
    rf"\s?(?P<late_signs>{_SIGNS}){_BLANK}(?P<rest>.*)",
    re.S,
)
# After the number may stand a note in brackets, a change against a baseline, a second number or an arrow.
_ALLOWED_REST = re.compile(
    rf"(?:\s*(?:[(\[].*[)\]]|[-−+↑↓▲▼]\s?{_AMOUNT}|[/|].*|[↑↓▲▼✓✗✅{_MEDALS}{FOOTNOTE_SIGNS}]))*\s*", re.S
)
_PLACEHOLDER = re.compile(rf"(?:[-–—−‒―_/×✗]{{1,3}}|n/?a|n\.a\.|n/?r|tbd|nan){_SIGNS}", re.I)


@dataclass(frozen=True, slots=True)
class PrintedNumber:
    value: str
    """The digits, with a decimal point and no separator of thousands."""
    start: int
    end: int
    percent: bool = False
    sign: str = ""
    in_points: bool = False
    """Printed with a currency or another unit."""
    approximate: bool = False
    interval: str | None = None
    signs: str = ""
    rest: str = ""

    @property
    def signed(self) -> bool:
        return bool(self.sign)


def leading_value(text: str, start: int = 0, end: int | None = None) -> PrintedNumber | None:
    """The number with which `text[start:end]` begins, whatever follows it."""
    match = _VALUE.match(text, start, len(text) if end is None else end)
    if not match:
        return None
    return PrintedNumber(
        value=plain_digits(match["digits"]),
        start=match.start("digits"),
        end=match.end("digits"),
        percent=bool(match["percent"] or match["late_percent"] or "%" in (match["interval"] or "").split("CI")[-1]),
        sign=match["sign"],
        in_points=bool(match["currency"] or match["unit"]),
        approximate=bool(match["bound"]),
        interval=" ".join(match["interval"].split()) if match["interval"] else None,
        signs=match["lead"] + match["signs"] + match["late_signs"],
        rest=match["rest"].strip(),
    )


def cell_value(text: str) -> PrintedNumber | None:
    """The number of a cell that holds a number and no words outside brackets."""
    printed = leading_value(text)
    return printed if printed and _ALLOWED_REST.fullmatch(printed.rest) else None


def is_placeholder(text: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(text.strip()))


def fills_value_cell(text: str) -> bool:
    return is_placeholder(text) or cell_value(text) is not None


def plain_digits(digits: str) -> str:
    return digits.replace(",", "" if _THOUSANDS.fullmatch(digits) else ".")
