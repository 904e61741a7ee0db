"""The accuracy that the docs state, on real documents."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.extract.samples import reading
from tests.support.shared import SHARED, needs_shared

pytestmark = needs_shared


def test_the_labelled_corpus():
    command = [
        sys.executable,
        SHARED / "tools/score_extraction.py",
        "--show",
        "--command",
        Path(sys.executable).with_name("orbench"),
    ]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    scores = json.loads(output.splitlines()[-1])
    for group, precision, recall in ("lab", 0.98, 0.95), ("paper", 0.95, 0.80):
        score = scores[group]
        assert score["precision"] >= precision and score["recall"] >= recall, output
        assert not any(count for name, count in score.items() if name.startswith("wrong_")), output
        assert score["metric_named"] >= 0.9, output
    assert scores["paper"]["subset_named"] >= 0.8, output
    assert scores["lab"]["prose_recall"] >= 0.8, output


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
