"""The accuracy that the docs state, on real documents."""

import hashlib
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from orbench_etl.extract.claims import readings
from orbench_etl.extract.reader import read_content
from orbench_etl.extract.version import EXTRACTOR_VERSION
from tests.extract.samples import BENCHMARKS, reading
from tests.support.shared import SHARED, needs_shared

pytestmark = needs_shared

# Lines are only ever added.
OUTPUT_BY_VERSION = {"2": "dac49e5f324ed0fa", "3": "75afb0aaafc778e8"}


ORBENCH = Path(sys.executable).with_name("orbench")


def scored(tool, *options):
    """A scorer's figures, and all that it printed."""
    command = [sys.executable, SHARED / "tools" / tool, "--command", ORBENCH, *options]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return json.loads(output.splitlines()[-1]), output


@pytest.mark.slow
def test_the_labelled_tables():
    scores, output = scored("score_cells.py", "--show")
    least = {
        "precision": 0.99,
        "recall": 0.97,
        "unwarned_precision": 0.995,
        "unwarned_share": 0.89,
        "settings_apart": 0.99,
    }
    assert all(scores["lab"][name] >= bound for name, bound in least.items()), output
    assert scores["lab"]["stray"] < 0.005 * scores["lab"]["required"], output


@pytest.mark.slow
def test_the_labelled_corpus():
    scores, output = scored("score_extraction.py", "--show")
    for score in scores.values():
        assert score["precision"] >= 0.99 and score["recall"] >= 0.99, output
        assert not any(count for name, count in score.items() if name.startswith("wrong_")), output
        assert score["metric_named"] >= 0.9, output
    assert scores["paper"]["subset_named"] >= 0.8, output
    assert scores["lab"]["prose_recall"] >= 0.8, output


def test_the_labelled_papers():
    scores, output = scored("score_extraction.py", "--show", "--corpus", SHARED / "papers")
    assert scores["paper"]["precision"] >= 0.99 and scores["paper"]["recall"] >= 0.99, output
    assert not any(count for name, count in scores["paper"].items() if name.startswith("wrong_")), output


@pytest.mark.slow
def test_the_small_cases():
    scores, _ = scored("score_cases.py")
    assert scores["right"] and scores["failed"] == []


@pytest.mark.slow
@pytest.mark.parametrize("names", [["or-bench"], ["ifeval", "gpqa-diamond", "xstest"]], ids=["one", "several"])
def test_passing_over_pages_changes_no_claim(names, whole_contents):
    wanted, catalog = [BENCHMARKS[name] for name in names], list(BENCHMARKS.values())

    def claims(content):
        return [replace(each, result=None) for own in readings(content, wanted, catalog) for each in own.findings]

    for path, whole in whole_contents.items():
        assert claims(read_content(path.read_bytes(), only=wanted)) == claims(whole), path.name
    assert any(map(claims, whole_contents.values()))


@pytest.mark.slow
def test_the_readers_output_changes_only_with_its_version(whole_contents):
    """Stored contents are kept until the version changes, so a change without one would never reach a home."""
    read = [
        (path.name, exhibit.page, x.model_label, x.benchmark_label, x.setting, x.value, x.unit, x.subject, x.warnings)
        for path, content in whole_contents.items()
        for exhibit in content.exhibits
        for x in exhibit.results
    ]
    digest = hashlib.sha256(json.dumps(read).encode()).hexdigest()[:16]
    assert OUTPUT_BY_VERSION.get(EXTRACTOR_VERSION) == digest, (
        f"Raise EXTRACTOR_VERSION, and add it here with {digest}."
    )


@pytest.fixture(scope="module")
def whole_contents():
    paths = sorted([*SHARED.glob("corpus/docs/*"), *SHARED.glob("papers/docs/*")])
    return {path: read_content(path.read_bytes()) for path in paths}


@pytest.mark.parametrize(
    ("label", "subject", "pages"), [("Muse Spark", "model", {8, 12, 95}), ("Meta AI Thinking", "system", {95})]
)
def test_a_score_means_the_same_wherever_a_real_report_prints_it(label, subject, pages):
    findings = reading((SHARED / "corpus/docs/muse-spark.txt").read_bytes()).findings
    own = [each for each in findings if each.model_label == label]
    assert {each.place.page for each in own} == pages
    assert {(x.metric, x.unit, x.sample_size, x.subject) for x in (each.interpretation for each in own)} == {
        ("over_refusal", "percent", 1263, subject)
    }
    assert len({each.interpretation.setting for each in own} - {None}) <= 1
