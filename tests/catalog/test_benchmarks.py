import re
from collections import defaultdict
from datetime import date
from decimal import Decimal

import pytest

from orbench_etl.catalog.benchmarks import SHIPPED, load_benchmarks
from orbench_etl.domain.errors import InputError
from tests.support.reading import read


def load(folder, text, name="mmlu-pro.yaml"):
    (folder / name).write_text(text, encoding="utf-8")
    return load_benchmarks(folder)


def test_only_or_bench_is_tracked_and_the_first_releases_ids_are_kept():
    shipped = load_benchmarks()
    assert set(shipped) > {"or-bench", "strongreject", "fortress", "xstest", "iheval", "ifeval", "gpqa-diamond"}
    assert [each.id for each in shipped.values() if each.tracked] == ["or-bench"]
    assert [each.id for each in shipped.values() if not each.about.category] == []


def test_no_two_shipped_benchmarks_share_a_name():
    owners = defaultdict(set)
    for benchmark in load_benchmarks().values():
        for name in (*benchmark.names, *benchmark.namesakes):
            owners[re.sub(r"[\s_-]", "", name.casefold())].add(benchmark.id)
    assert [ids for ids in owners.values() if len(ids) > 1] == []


@pytest.mark.parametrize(
    ("row", "metric"),
    [("98.6 99.5 70.0", "defence_rate"), ("1.5 3.9 30", "attack_success"), ("44 37 81", None), ("98.6 99.5", None)],
)
def test_the_usual_range_tells_a_metric_from_its_complement(row, metric):
    scores = [Decimal(each) for each in row.split()]
    assert load_benchmarks()["strongreject"].usual_metric(scores, ["defence_rate", "attack_success"]) == metric


def test_one_line_adds_a_benchmark(tmp_path):
    benchmark = load(tmp_path, "name: MMLU-Pro")["mmlu-pro"]
    findings = read(b"| Task | Nova 2 |\n| MMLU | 88.0 |\n| MMLU Pro | 70.1 |", [benchmark])[0].findings
    assert [(each.value, each.interpretation.metric) for each in findings] == [("70.1", "score")]


def test_the_digest_follows_only_what_affects_extraction(tmp_path):
    endings = ("", "tracked: true\nabout: {summary: Harder questions.}", "names: MMLU+")
    plain, described, renamed = (load(tmp_path, f"name: MMLU-Pro\n{ending}")["mmlu-pro"].digest for ending in endings)
    assert plain == described != renamed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("name: X\nnamsakes: [Y]", "line 2: 'namsakes' is not a known key. Did you mean 'namesakes'"),
        ("name: X\nid: ../x", "line 2: '../x' cannot be an id"),
        ("name: X\nranking: {metric: speed}", "line 2: 'speed' is not among this file's metrics"),
        ("name: '--'", "at least one letter or digit"),
        ("name: X\nabout: {released: 01/02/2024}", "line 2: '01/02/2024' could mean"),
        ("name: X\nabout: {sumary: Y}", "line 2: 'sumary' is not a known key. Did you mean 'summary'"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, text)


def test_two_files_for_one_benchmark_are_refused(tmp_path):
    load(tmp_path, "name: MMLU-Pro")
    with pytest.raises(InputError, match="both describe 'mmlu-pro'"):
        load(tmp_path, "id: mmlu-pro\nname: MMLU-Pro", "copy.yaml")


def test_shipped_specs_pass_the_checks_of_a_curators_file(tmp_path):
    specs = [spec for path in sorted(SHIPPED.iterdir()) for spec in path.read_text(encoding="utf-8").split("\n---\n")]
    for number, spec in enumerate(specs):
        (tmp_path / f"{number}.yaml").write_text(spec, encoding="utf-8")
    assert len(specs) == len(load_benchmarks())
    assert load_benchmarks(tmp_path) == load_benchmarks()


@pytest.mark.parametrize("written", ["2024-05-01", "1 May 2024", "May 1, 2024", "2024/05/01"])
def test_a_spec_takes_the_dates_that_a_source_takes(tmp_path, written):
    spec = load(tmp_path, f"name: MMLU-Pro\nabout:\n  released: {written}")["mmlu-pro"]
    assert spec.about.released == date(2024, 5, 1)


def test_family_version_and_scale_are_read_and_blank_keys_take_their_defaults(tmp_path):
    text = "name: Arena 2\nfamily: Arena\nversion: 2.10\nnames:\nmetrics: [{id: elo, better: Higher, scale: POINTS}]"
    spec = load(tmp_path, text, "arena.yaml")["arena"]
    assert (spec.family, spec.version, spec.names) == ("Arena", "2.10", ("Arena 2",))
    assert (spec.ranking.metric, spec.metrics[0].name, spec.metrics[0].scale) == ("elo", "Elo", "points")


def test_a_file_is_parsed_again_only_when_it_changes(tmp_path):
    first = load(tmp_path, "name: MMLU-Pro")["mmlu-pro"]
    assert load_benchmarks(tmp_path)["mmlu-pro"] is first
    assert load(tmp_path, "name: MMLU_Pro")["mmlu-pro"].name == "MMLU_Pro"
