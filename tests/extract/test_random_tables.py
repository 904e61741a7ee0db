"""Random tables are rendered in many layouts and read back."""

import random

import pytest

from orbench_etl.catalog.benchmarks import load_benchmarks
from orbench_etl.documents.evidence.locate import text_at
from tests.extract import renderers
from tests.extract.random_tables import random_table
from tests.support.reading import read

OR_BENCH = load_benchmarks()["or-bench"]
RENDERERS = {
    "pdf": renderers.as_pdf,
    "text": renderers.as_text,
    "html": renderers.as_html,
    "markdown": renderers.as_markdown,
}


def rendered(form, seed):
    rng = random.Random(seed)
    table = random_table(rng, raised=form != "text")
    return table, RENDERERS[form](table, rng)


def faults(form, seed):
    table, data = rendered(form, seed)
    findings = read(data, [OR_BENCH])[0].findings
    found = {(finding.model_label, finding.value) for finding in findings}
    lost = [each for each in findings if each.value not in text_at(data, each.place)]
    return {"wrong": found - table.claims, "missed": table.claims - found, "not at its place": lost}


def failures(form, seeds):
    return {seed: found for seed in seeds if any((found := faults(form, seed)).values())}


@pytest.mark.parametrize("form", RENDERERS)
def test_a_random_table_gives_exactly_its_claims(form):
    assert failures(form, range(40)) == {}


@pytest.mark.slow
@pytest.mark.parametrize("form", RENDERERS)
def test_hundreds_more_give_almost_no_fault(form):
    found = failures(form, range(1000, 1400))
    assert sum(bool(each["wrong"]) for each in found.values()) <= 2, found
    assert len(found) <= 8, found
