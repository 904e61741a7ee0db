from dataclasses import replace

import pytest

from orbench_etl.catalog.labs import load_labs
from orbench_etl.catalog.models import read_models, shipped_models
from orbench_etl.catalog.models_vocabulary import load_vocabulary
from orbench_etl.domain.errors import InputError
from tests.support.shared import SHARED, needs_shared


def test_every_models_lab_is_in_the_catalog():
    assert {model.lab_id for model in shipped_models()} - set(load_labs()) == set()


def test_the_vocabulary_speaks_only_of_shipped_models_and_labs():
    assert set(load_vocabulary().sizes) <= {model.name for model in shipped_models()}
    assert set(load_vocabulary().lab_words) <= set(load_labs())


@needs_shared
def test_the_shipped_models_hold_the_compiled_facts():
    shipped = {model.id: model for model in shipped_models()}
    for model in read_models(SHARED / "registry" / "models.csv"):
        assert replace(shipped[model.id], aliases=model.aliases) == model
        assert set(model.aliases) <= set(shipped[model.id].aliases)


@pytest.mark.parametrize(
    ("text", "message"),
    [("id,name\n", "no models"), ("id,name\na,\n", "line 2: a model needs"), ("id,name\na,A\na,B\n", "on line 2")],
)
def test_a_faulty_table_is_refused(tmp_path, text, message):
    (tmp_path / "models.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_models(tmp_path / "models.csv")
