"""Times the resolver against rapidfuzz's extractOne with WRatio, on distinct names and the same registry."""

import random
import re
import time
from collections.abc import Sequence

from rapidfuzz import fuzz, process, utils

from orbench_etl.catalog.models import shipped_models
from orbench_etl.registry.registry import Registry

NAMES = 10_000
_PREFIXES = ("", "", "", "openrouter/", "together_ai/", "Acme-")
_SUFFIXES = ("", "", " (high)", "-instruct", " Thinking 16K", " (5-shot)", "-latest", "-SimPO", " Mini", "-0613")


def distinct_names(known: Sequence[str], count: int) -> list[str]:
    """Respelt, prefixed, suffixed and near-miss names, so that both matching and suggesting are timed."""
    chance = random.Random(0)
    names: dict[str, None] = {}
    while len(names) < count:
        name = re.sub(r"[- ]", chance.choice("- _"), chance.choice(known))
        if chance.random() < 0.2:
            name = re.sub(r"\d", str(chance.randrange(10)), name, count=1)
        names[chance.choice(_PREFIXES) + chance.choice((name, name.lower())) + chance.choice(_SUFFIXES)] = None
    return list(names)


def main() -> None:
    models = shipped_models()
    known = [text for model in models for text in (model.name, *model.aliases)]
    names = distinct_names(known, NAMES)

    start = time.process_time()
    registry = Registry.of(models)
    matched = sum(registry.match(name).model_id is not None for name in names)
    ours = time.process_time() - start
    print(f"resolver, with building its index: {ours:.2f} CPU s for {len(names)} names, of which {matched} matched")

    for label, texts in (("names and aliases", known), ("names alone", [model.name for model in models])):
        start = time.process_time()
        choices = [utils.default_process(text) for text in texts]
        for name in names:
            process.extractOne(utils.default_process(name), choices, scorer=fuzz.WRatio)
        theirs = time.process_time() - start
        print(f"extractOne over {len(choices)} {label}: {theirs:.2f} CPU s, {theirs / ours:.1f} times as long")


if __name__ == "__main__":
    main()
