"""A Hub card's `model-index` is a table."""

import pytest

from orbench_etl.documents.evidence.locate import text_at
from orbench_etl.domain.claims import Form, Place
from tests.support.small_files import grid, tables

CARD = """---
license: 许可 apache-2.0
model-index:
- name: Véga 3
  results:
  - task: {type: text-generation}
    dataset: {name: GPQA Diamond, type: gpqa, config: default, args: {num_few_shot: 5}}
    metrics:
    - {type: acc, name: 准确率, value: 71.4}
    - type: acc_norm
      value: "72.50"
  - dataset:
      type: mmlu
      config: law
    metrics:
    - {type: acc, value: 0.613}
---
# Vega 3
"""


def test_each_result_is_a_row():
    assert grid(CARD) == (
        ("Model", "Benchmark", "Metric", "Setting", "Value"),
        ("Véga 3", "GPQA Diamond", "准确率", "5-shot", "71.4"),
        ("Véga 3", "GPQA Diamond", "acc_norm", "5-shot", "72.50"),
        ("Véga 3", "mmlu", "acc", "law", "0.613"),
    )


@pytest.mark.parametrize("data", [CARD.encode(), b"\xef\xbb\xbf" + CARD.replace("\n", "\r\n").encode()])
def test_each_value_is_found_again_at_its_anchor(data):
    values = [row[-1] for row in tables(data)[0].rows[1:]]
    places = [Place(Form.TABLE, "", anchor=value.anchor(0, len(value.string))) for value in values]
    assert [text_at(data, place) for place in places] == ["71.4", "72.50", "0.613"]


@pytest.mark.parametrize("index", ["[]", "7", "[{name: x, results: [{metrics: [{value: [1]}]}]}]", "[{unclosed"])
def test_an_index_without_results_gives_no_table(index):
    assert tables(f"---\nmodel-index: {index}\n---\n# Vega 3\n") == []
