from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from orbench_etl.domain.documents import Outcome
from orbench_etl.domain.ledger import Cause
from orbench_etl.domain.models import Model
from orbench_etl.publish.changes import compare
from orbench_etl.publish.data.dataset import build_dataset
from tests.support.ledgers import OWN, document, ledger, score

ROW, CLAIM = score("a", "6.8"), score("b", "9.0", kind=OWN)


def changes(old, new, item):
    found = compare(build_dataset(old), build_dataset(new), new.departures)
    return [change for change in found if change.item == item]


def test_equal_data_has_no_changes():
    assert compare(build_dataset(ledger(ROW, CLAIM)), build_dataset(ledger(CLAIM, ROW)), {}) == []


@pytest.mark.parametrize(
    ("before", "after", "action", "cause"),
    [
        ([ROW], [ROW, CLAIM], "added", Cause.REVIEWER),
        ([ROW], [ROW, replace(score("c", "7"), sha256="1" * 64)], "added", Cause.SOURCE),
        ([ROW], [ROW, score("newly-matched", "7")], "added", Cause.REGISTRY),
        ([CLAIM], [replace(CLAIM, sha256="1" * 64, place=replace(CLAIM.place, page=3))], "changed", Cause.SOURCE),
        ([CLAIM], [replace(CLAIM, place=replace(CLAIM.place, quote="B: 9.0"))], "changed", Cause.EXTRACTOR),
        ([CLAIM], [replace(CLAIM, model_id="b-2", model_name="B 2")], "changed", Cause.REGISTRY),
        ([ROW], [replace(ROW, date=date(2024, 1, 1))], "changed", Cause.REGISTRY),
        ([CLAIM], [replace(CLAIM, date=date(2024, 1, 1))], "changed", Cause.REVIEWER),
        ([CLAIM], [replace(CLAIM, model_id="c", decided_at=datetime.now(UTC))], "changed", Cause.REVIEWER),
    ],
)
def test_each_change_of_a_score_has_its_cause(before, after, action, cause):
    (change,) = changes(ledger(*before), ledger(*after), "score")
    assert (change.action, change.cause, change.claim_id) == (action, cause, after[-1].claim_id)


@pytest.mark.parametrize("cause", [Cause.SOURCE, Cause.REVIEWER])
def test_a_removal_and_the_new_leader_have_the_cause_that_the_store_recorded(cause):
    old, new = ledger(ROW, CLAIM), ledger(CLAIM, departures={ROW.claim_id: cause})
    assert [(change.action, change.cause) for change in changes(old, new, "score")] == [("removed", cause)]
    leaders = changes(old, new, "leader")
    assert {change.cause for change in leaders} == {cause}
    assert "Number one in the claims view of or-bench is now B with 9.0%. It was A with 6.8%." in [
        change.summary for change in leaders
    ]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [({"outcome": Outcome.MENTIONED}, "extractor"), ({"sha256": "1" * 64}, "source"), ({"lab": "other"}, "reviewer")],
)
def test_each_change_of_a_document_has_its_cause(edit, cause):
    card = document("card", outcome=Outcome.ABSENT)
    (change,) = changes(ledger(documents=[card]), ledger(documents=[replace(card, **edit)]), "document")
    assert change.cause == cause
    assert edit.items() <= change.after.items()


def test_a_refit_of_the_capability_index_is_one_change():
    def fitted(base):
        return ledger(models=[Model(name, name, "acme", "Acme", capability_index=base + ord(name)) for name in "abc"])

    (change,) = changes(fitted(1.0), fitted(2.0), "model")
    assert (change.cause, "3 models" in change.summary) == (Cause.REGISTRY, True)
