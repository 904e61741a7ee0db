"""What holds for every name and alias in the shipped registry. Random choices are seeded."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

TIERS = ["mini", "nano", "lite", "small", "medium", "large", "pro", "max", "plus", "ultra", "flash", "turbo", "air"]
TIERS += ["opus", "sonnet", "haiku"]
TIER = re.compile(rf"(?<![a-z])(?:{'|'.join(TIERS)})(?![a-z])", re.IGNORECASE)
SIZE = re.compile(r"(?<![\d.])\d+(?:\.\d+)?(?=[bmt]\b)", re.IGNORECASE)
DATE_STAMP = re.compile(r"\((?:\w+ )?\d{4}\)$")
# A gap between two digits is part of a number, not a gap between words.
GAP = re.compile(r"(?<!\d)[-_ ]+|[-_ ]+(?!\d)")


def still_resolving(registry, changed_names):
    trials = [(model, name) for model in registry.models for name in changed_names(model.name) if name != model.name]
    assert len(trials) > 500
    return [
        (model.name, name)
        for model, name in trials
        if model.id in (registry.match(name, model.release_date).model_id, registry.match(name).model_id)
        and name.lower() not in map(str.lower, model.aliases)
    ]


def spliced(name, found, text):
    return name[: found.start()] + text + name[found.end() :]


def test_changing_a_version_digit_never_gives_the_original(shipped):
    chance = random.Random(0)

    def changed(name):
        digits = re.finditer(r"\d", DATE_STAMP.sub("", name))
        return [spliced(name, digit, other) for digit in digits for other in chance.sample("0123456789", 3)]

    assert still_resolving(shipped, changed) == []


def test_changing_a_size_never_gives_the_original(shipped):
    def changed(name):
        sizes = [(size, float(size[0])) for size in SIZE.finditer(name)]
        return [
            spliced(name, size, f"{new:g}") for size, old in sizes for new in (old * 10, old / 10, old * 2, old + 1)
        ]

    assert still_resolving(shipped, changed) == []


def test_changing_a_tier_word_never_gives_the_original(shipped):
    def changed(name):
        return [spliced(name, tier, new) for tier in TIER.finditer(name) for new in TIERS if new != tier[0].lower()]

    assert still_resolving(shipped, changed) == []


def test_adding_a_tier_word_never_gives_the_original(shipped):
    def changed(name):
        # Max is left out: after Thinking or Reasoning it is an effort level.
        return [f"{name} {tier}" for tier in ("Mini", "Pro", "Flash", "Nano") if tier.lower() not in name.lower()]

    assert still_resolving(shipped, changed) == []


@pytest.mark.parametrize("seed", range(3))
def test_case_spacing_and_separators_never_matter(shipped, seed):
    chance = random.Random(seed)
    lost = []
    for model in shipped.models:
        for name in (model.name, *model.aliases):
            cased = "".join(chance.choice((letter.lower(), letter.upper())) for letter in name)
            mixed = GAP.sub(lambda _: chance.choice(["", " ", "  ", "-", "_", " - ", "\u00a0", "\u2011"]), cased)
            uniform = re.sub(r"[- ]+", "-_ "[seed], name)
            lost += [each for each in (mixed, uniform) if shipped.match(each, model.release_date).model_id != model.id]
    assert lost == []


def test_every_id_means_its_model_at_release(shipped):
    assert [m.id for m in shipped.models if shipped.match(m.id, m.release_date).model_id != m.id] == []


@given(st.text() | st.text("gpt4o-_./:()+ 0123456789bvkx@,"), st.none() | st.dates())
def test_any_text_gets_an_answer_with_a_reason(shipped, text, as_of):
    assert shipped.match(text, as_of).reason
