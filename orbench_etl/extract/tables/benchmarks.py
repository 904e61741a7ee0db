"""Which of a table's numbers are the benchmark's: by a label that names it, or by the table's caption or heading."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from orbench_etl.documents import numbers as documents_numbers
from orbench_etl.domain import warnings
from orbench_etl.extract import model_names, vocabulary
from orbench_etl.extract.naming import Namer
from orbench_etl.extract.phrases import cue_pattern
from orbench_etl.extract.prose import sentences
from orbench_etl.extract.tables.grid import Axis, Label
from orbench_etl.extract.tables.surroundings import Surroundings

MAX_LABEL_WORDS = 16

_TRAINED_ON = re.compile(
    r"\b(?:train\w*|tun\w+|calibrat\w+|sampled?|drawn|derived|w/o?|without|except|excl\w+)\b[^.;]{0,30}$", re.I
)
_JOINED_TO_ANOTHER = re.compile(r"(?:[A-Z][\w-]+|\))(?:,? and|,| &| \+| or) (?:\d+ |the )?$")
_FOLLOWED_BY_ANOTHER = re.compile(
    r"[\w-]*(?: ?[(\[][^()\[\]]*[)\]])?(?:,? and|,| &| \+| or) (?:\d+ |the )?(?:[A-Z]\w*[A-Z0-9-]|[A-Z]{2})"
)
_VERSION = re.compile(r"\W*(?:v\d|\d\.\d\b)", re.I)
_CATEGORY_CORNER = re.compile(r"categor|harm|topic|polic|domain", re.I)


@dataclass(frozen=True)
class Use:
    """How a row or a column measures the benchmark."""

    words: tuple[str, ...]
    settings: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    piece: tuple[int, int] | None = None
    """Where a label lists several benchmarks with slashes: which of how many this is."""


def named_uses(axes: Sequence[Axis], namer: Namer) -> dict[Axis, Use]:
    """The rows or columns with a label that names the benchmark."""
    found = {axis: named for axis in axes if (named := _named(axis, namer))}
    has_overall = {
        label.string for label, _, inner in found.values() if any(_is_overall(each.string) for each in inner)
    }
    uses = {}
    for axis, (label, use, inner) in found.items():
        unknown = [each.string for each in inner if not _is_understood(each.string, namer)]
        is_breakdown = (
            label.shared and unknown and (label.string in has_overall or label is axis.band or len(unknown) > 1)
        )
        if not (is_breakdown or any(_is_no_score(each, label, namer) for each in inner)):
            settings = [_setting(each, label, namer) for each in inner]
            words = (*use.words, *(each.string for each in inner))
            uses[axis] = Use(words, (*use.settings, *filter(None, settings)), use.warnings, use.piece)
    return uses


def _named(axis: Axis, namer: Namer) -> tuple[Label, Use, list[Label]] | None:
    """The label that names the benchmark, and the labels inside it."""
    path = axis.path
    for at in reversed(range(len(path))):
        label = path[at]
        # The name may run on into the next label, as with "GPQA" over "Diamond".
        for reach in (1, 2):
            text = " ".join(each.string + _raised(each) for each in path[at : at + reach])
            matches = [match for match in namer.find(text) if match.start() < len(label.string)]
            if matches and not re.search(r"train|description|source|notes?", label.kind, re.I):
                use = _use(text, matches[0], namer)
                inner = [each for each in path[at + reach :] if not model_names.is_surely_model(each.string)]
                return (label, use, inner) if use and not _is_prefixed(path[:at], namer, label) else None
    return None


def _raised(label: Label) -> str:
    return "".join(f" {mark.text}" for mark in label.text.marks if len(mark.text) > 2 or mark.text in "♦◆◇⋄♢")


def _is_prefixed(outer: Sequence[Label], namer: Namer, label: Label) -> bool:
    return bool(outer) and outer[-1].string.endswith("-") and not namer.find(outer[-1].string + label.string)


def _use(text: str, match: re.Match[str], namer: Namer) -> Use | None:
    before, after = text[: match.start()], model_names.tidy(text[match.end() :])
    after = after[1:] if after[:1] in ")]" and re.search(r"[(\[]", match[0]) else after
    if len(text.split()) > MAX_LABEL_WORDS or _TRAINED_ON.search(before) or before.rstrip().endswith(("+", "&")):
        return None
    if (
        vocabulary.STATISTIC.search(re.sub(r"[(\[].*", "", after))
        or re.search("[Δ∆]", text)
        or re.match(r"[+&]|and\b", after)
    ):
        return None
    pieces = re.split(r"\s/\s|(?<=\w{3})/(?=[A-Z])", re.sub(r"\(.*?\)", "", text))
    if (len(pieces) > 1 and not all(_is_understood(piece, namer) for piece in pieces[1:] if not namer.find(piece))) or (
        len(pieces) > 1 and not namer.find(pieces[0])
    ):
        index = next((at for at, piece in enumerate(pieces) if namer.find(piece)), None)
        return None if index is None else Use((pieces[index],), piece=(index, len(pieces)))
    suffix = re.match(r"[-_]([^\W_]+)", text[match.end() :])
    if suffix and not _is_understood(suffix[1], namer) and not _is_understood(after.split("(")[0], namer):
        return None
    if cue_pattern(namer.benchmark.categories).search(after) and not namer.cues.search(after):
        return None
    is_variant = bool(_VERSION.match(after)) or not _is_understood(re.sub(r"[(\[].*", "", after), namer)
    return Use((text,), _qualifiers(after, namer), (warnings.VARIANT,) if is_variant else ())


def _qualifiers(after: str, namer: Namer) -> tuple[str, ...]:
    """What the label adds to the name, unless that only names the metric or the subset."""
    pieces = (piece.strip(" -_:%") for piece in re.split(r"[()\[\],;]", after))
    return tuple(
        piece for piece in pieces if not _is_measure(piece, namer) and not re.match(r"n\s?=|.* / ", piece, re.I)
    )


def _is_measure(text: str, namer: Namer) -> bool:
    return vocabulary.consists_of(text, namer.cues, vocabulary.MEASURE, vocabulary.OVERALL)


def _is_understood(text: str, namer: Namer) -> bool:
    patterns = (namer.cues, vocabulary.SETTING, vocabulary.MEASURE, vocabulary.OTHER_MEASURE, vocabulary.OVERALL)
    return vocabulary.consists_of(text, *patterns)


def _is_overall(text: str) -> bool:
    return bool(vocabulary.OVERALL.search(text)) and vocabulary.consists_of(
        text, vocabulary.OVERALL, vocabulary.MEASURE
    )


def _is_no_score(label: Label, named: Label, namer: Namer) -> bool:
    if not named.shared or vocabulary.NUMERIC_SETTING.fullmatch(label.kind):
        return False
    is_category = cue_pattern(namer.benchmark.categories).search(label.string) and not namer.cues.search(label.string)
    return bool(is_category or (vocabulary.STATISTIC.search(label.string) and not _is_understood(label.string, namer)))


def _setting(label: Label, named: Label, namer: Namer) -> str | None:
    if setting := label.numeric_setting:
        return setting
    text = model_names.tidy(label.string)
    if _is_measure(text, namer):
        return None
    is_setting = _is_understood(text, namer) or vocabulary.SETTING.search(text)
    return text if is_setting or (named.shared and not vocabulary.ATTRIBUTE.search(label.kind)) else None


def naming_context(around: Surroundings, namer: Namer) -> str | None:
    """The caption, heading or lead-in that makes the whole table the benchmark's."""
    if namer.find(around.subcaption):
        return around.subcaption if _is_sole_topic(around.subcaption, namer) else None
    if sentences.names_another_benchmark(around.subcaption, namer):
        return None
    caption = sentences.first_of_caption(around.caption or "")
    if namer.find(caption):
        return caption if _is_sole_topic(caption, namer) else None
    if around.caption and sentences.names_another_benchmark(caption, namer):
        return None
    named = [text for text in (around.heading or "", *around.lead_in) if namer.find(text)]
    return " ".join(named) if named and all(_is_sole_topic(text, namer) for text in named) else None


def _is_sole_topic(text: str, namer: Namer) -> bool:
    match = namer.find(text)[0]
    before, after = text[: match.start()], text[match.end() :]
    suffix = re.match(r"[-_]([^\W_]+)", after)
    if suffix and not _is_understood(suffix[1], namer):
        return False
    return not (_TRAINED_ON.search(before) or _JOINED_TO_ANOTHER.search(before) or _FOLLOWED_BY_ANOTHER.match(after))


def context_uses(axes: Sequence[Axis], corner: str, context: str, in_caption: bool, namer: Namer) -> dict[Axis, Use]:
    """Where the table is all the benchmark's: the rows or columns that hold its scores, not those of its parts."""
    texts = {axis: [label.string for label in axis.labels] for axis in axes}
    note: tuple[str, ...] = () if in_caption else (warnings.BENCHMARK_FROM_CONTEXT,)
    unknown = [axis for axis in axes if not all(_is_understood(text, namer) for text in texts[axis])]
    categories = cue_pattern(namer.benchmark.categories)
    parts = [axis for axis in unknown if any(map(categories.search, texts[axis]))]
    overall = [axis for axis in axes if texts[axis] and _is_overall(texts[axis][-1])]
    lists_parts = bool(_CATEGORY_CORNER.search(corner)) or 2 * len(parts) > len(unknown)
    if overall and unknown:
        chosen = overall if lists_parts or in_caption else []
    elif unknown and lists_parts and not namer.benchmark.categories:
        chosen, note = list(axes), (*note, warnings.VARIANT)
    elif len(axes) == 1 and in_caption and not parts and _is_worded_as_in(context, texts[axes[0]]):
        return {axes[0]: Use(tuple(texts[axes[0]]), (), note)}
    elif unknown:
        chosen = [axis for axis in axes if axis not in unknown and namer.cues.search(" ".join(texts[axis]))]
        chosen = chosen if in_caption and all(vocabulary.STATISTIC.search(" ".join(texts[a])) for a in unknown) else []
    else:
        chosen = [axis for axis in axes if in_caption or texts[axis]]
    return {axis: Use(tuple(texts[axis]), _context_settings(texts[axis], context, namer), note) for axis in chosen}


def _is_worded_as_in(caption: str, texts: Sequence[str]) -> bool:
    """ "Honesty (%)" under "Honesty rates on ..." is the measure that the caption announces."""
    words = re.findall(r"[a-z]{3,}", " ".join(texts).lower())
    return all(word in caption.lower() for word in words) and not vocabulary.STATISTIC.search(" ".join(texts))


def _context_settings(texts: Sequence[str], context: str, namer: Namer) -> tuple[str, ...]:
    varied = re.search(r"(?:different|various|varying|across) (\w+?)s?\b", context)
    numbers = [f"{varied[1]} {text}" if varied else text for text in texts if documents_numbers.cell_value(text)]
    return (*numbers, *(model_names.tidy(text) for text in texts if not _is_measure(text, namer)))
