import pytest

from orbench_etl.catalog.benchmarks import load_benchmarks
from orbench_etl.domain.errors import InputError
from orbench_etl.extract.reading import read


def load(folder, text, name="mmlu-pro.yaml"):
    (folder / name).write_text(text, encoding="utf-8")
    return load_benchmarks(folder)


def test_seven_are_shipped_and_one_is_tracked():
    shipped = load_benchmarks()
    assert set(shipped) == {"or-bench", "strongreject", "fortress", "xstest", "iheval", "ifeval", "gpqa-diamond"}
    assert [each.id for each in shipped.values() if each.tracked] == ["or-bench"]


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
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, text)


def test_two_files_for_one_benchmark_are_refused(tmp_path):
    load(tmp_path, "name: MMLU-Pro")
    with pytest.raises(InputError, match="both describe 'mmlu-pro'"):
        load(tmp_path, "id: mmlu-pro\nname: MMLU-Pro", "copy.yaml")
