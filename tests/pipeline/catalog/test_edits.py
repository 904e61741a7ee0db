from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from orbench_etl.catalog.models import CAPABILITY_AS_OF, shipped_models
from orbench_etl.domain.claims import Subject
from orbench_etl.domain.errors import InputError, NotFoundError
from orbench_etl.domain.models import Model
from orbench_etl.pipeline.catalog.edits import (
    add_alias,
    add_model,
    edit_model,
    merge_models,
    reject_suggestion,
    undo_edit,
)
from orbench_etl.pipeline.catalog.models import load_registry, read_edits
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.review import decisions
from orbench_etl.registry.layers import fold
from orbench_etl.store.home import Home
from tests.support.cards import card, only_claim, seen, take_in

NOVA = Model("nova-4-7", "Nova 4.7", "meta", "Meta", date(2026, 1, 5))


def meant(home, name, source_id=None):
    return load_registry(home).match(name, None, source_id).model_id


def test_a_new_model_resolves_pending_claims_at_once_and_stays(home):
    take_in(home, card({"Nova 4.7 (high)": "8.0"}))
    assert only_claim(home)["model_id"] is None

    add_model(home, NOVA, "curator")

    assert only_claim(home)["model_id"] == "nova-4-7"
    with Home.open(home.path) as again:
        assert load_registry(again).get("nova-4-7") == NOVA


def test_an_edit_by_another_process_is_seen(home):
    add_model(home, NOVA, "curator")
    assert meant(home, "Avocado") is None
    with Home.open(home.path) as other:
        add_alias(other, "Avocado", NOVA.id, "curator")
    assert meant(home, "avocado (high)") == NOVA.id


def test_an_alias_for_one_source_holds_only_there(home):
    add_alias(home, "GPT-4o", "gpt-4o-aug-2024", "curator", "blog")
    assert [meant(home, "gpt 4o", source) for source in ("blog", "board", None)] == ["gpt-4o-aug-2024", None, None]


@pytest.mark.parametrize(
    ("alias", "model_id", "other", "source_id"),
    [
        ("GPT 5.4", "muse-spark", "gpt-5-4", None),
        ("gpt-5.4-2026-03-05", "muse-spark", "gpt-5-4", "blog"),
        ("Opus 4.5 (high)", "muse-spark", "claude-opus-4-5", None),
        ("GPT-4o", "gpt-4o-aug-2024", "gpt-4o-may-2024", None),
        ("GPT-4o", "muse-spark", "gpt-4o-may-2024", None),
        ("avocado", "muse-spark", "muse-ember", None),
    ],
)
def test_a_colliding_alias_is_refused_naming_both_models(home, alias, model_id, other, source_id):
    add_alias(home, "Avocado", "muse-ember", "curator")
    with pytest.raises(InputError, match=rf"\({model_id}\).*\({other}\)"):
        add_alias(home, alias, model_id, "curator", source_id)
    assert alias not in load_registry(home).get(model_id).aliases


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "muse-spark"}, "already a name"),
        ({"name": "Claude 4.5 Opus"}, "another spelling"),
        ({"name": "Nova \ufffd"}, "damaged"),
        ({"id": "gpt-5"}, "belongs to GPT-5"),
        ({"id": "../Nova"}, "cannot be an id"),
        ({"aliases": ("gpt-5",)}, "already means GPT-5"),
        ({"lab_id": ""}, "which lab"),
    ],
)
def test_a_faulty_model_is_refused(home, changes, message):
    with pytest.raises(InputError, match=message):
        add_model(home, replace(NOVA, **changes), "curator")


def test_an_aliased_fine_tune_is_still_no_released_model(home):
    add_alias(home, "Llama-3-8B-SimPO", "llama-3-8b", "curator")
    match = load_registry(home).match("Llama-3-8B-SimPO")
    assert (match.model_id, match.subject) == ("llama-3-8b", Subject.DERIVATIVE)


def test_a_rejected_suggestion_stays_rejected_even_under_a_new_id(home):
    add_model(home, NOVA, "curator")
    take_in(home, card({"nova-4.7-flash": "8.0"}))
    assert NOVA.id in only_claim(home)["suggestions"]

    reject_suggestion(home, "Nova 4.7 Flash", NOVA.id, "curator")
    edit_model(home, NOVA.id, {"id": "nova-four"}, "curator")

    assert {NOVA.id, "nova-four"}.isdisjoint(only_claim(home)["suggestions"])


def test_a_corrected_id_still_resolves_and_loses_no_decision(home):
    add_model(home, NOVA, "curator")
    take_in(home, card({"Nova 4.7": "8.0"}))
    decisions.approve(home, seen(only_claim(home)), "reviewer")

    edit_model(home, NOVA.id, {"id": "meta-nova", "name": "Nova Prime"}, "curator")

    assert load_registry(home).get(NOVA.id).id == meant(home, NOVA.id) == "meta-nova"
    assert [(score.model_id, score.value) for score in read_ledger(home).scores] == [("meta-nova", "8.0")]
    with pytest.raises(InputError, match="Approved claims use"):
        undo_edit(home, 1, "curator")


def test_undo_takes_a_merge_back_and_keeps_the_record(home):
    add_model(home, NOVA, "curator")
    merge_models(home, NOVA.id, "muse-spark", "curator")
    assert meant(home, "Nova 4.7") == "muse-spark"

    undo_edit(home, 2, "curator")

    assert meant(home, "Nova 4.7") == NOVA.id
    with home.read() as session:
        assert [edit.action for edit in read_edits(session)] == ["add", "merge", "undo"]
    with pytest.raises(NotFoundError):
        undo_edit(home, 2, "curator")


def test_an_upgrade_that_ships_the_curators_model_makes_no_duplicate(home):
    add_model(home, NOVA, "curator")
    add_alias(home, "Avocado", "muse-spark", "curator")
    later = [replace(m, id="spark", former_ids=(m.id,)) if m.id == "muse-spark" else m for m in shipped_models()]
    later.append(Model("nova-47", "NOVA-4.7", "amazon", "Amazon", date(2026, 1, 9), ("nova-4.7-0109",), 150.0))

    with home.read() as session:
        upgraded = fold(later, CAPABILITY_AS_OF, read_edits(session))

    assert len(upgraded.models) == len(later)
    assert upgraded.get("nova-47") == replace(
        NOVA, aliases=("nova-4.7-0109",), capability_index=150.0, former_ids=("nova-47",)
    )
    assert "Avocado" in upgraded.get("spark").aliases


def test_the_database_refuses_to_lose_an_edit(home):
    add_model(home, NOVA, "curator")
    with pytest.raises(IntegrityError, match="append-only"), home.write() as session:
        session.execute(text("DELETE FROM registry_edits"))
