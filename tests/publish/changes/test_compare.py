import random
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from orbench_etl.domain.departures import Departure, Fate
from orbench_etl.domain.documents import Outcome
from orbench_etl.domain.ledger import Cause
from orbench_etl.domain.models import Model
from orbench_etl.publish.changes.compare import compare, notice_changes
from orbench_etl.publish.changes.notices import brought_up_to_date, left_behind
from orbench_etl.publish.changes.records import in_brief, summary_lines
from orbench_etl.publish.data.from_ledger import build_dataset
from tests.support.ledgers import OR_BENCH, OWN, RIVAL, document, ledger, score

ROW, CLAIM = score("a", "6.8"), score("b", "9.0", kind=OWN)
OTHER = replace(OR_BENCH, id="other", name="Other")


def notices(old, new):
    before, after = build_dataset(old), build_dataset(new)
    return brought_up_to_date(left_behind(before, after), new, after).claims


def changes(old, new, item=None):
    stated = {each.document_id: each.stated for each in new.documents}
    found = compare(build_dataset(old), build_dataset(new), notices(old, new), stated)
    return [change for change in found if item in (None, change.item)]


def lines(old, new):
    return [(line.text, line.cause) for line in summary_lines(changes(old, new))]


def test_equal_data_has_no_changes():
    assert changes(ledger(ROW, CLAIM), ledger(CLAIM, ROW)) == []


@pytest.mark.parametrize(
    ("before", "after", "action", "cause"),
    [
        ([ROW], [ROW, CLAIM], "added", Cause.REVIEWER),
        ([ROW], [ROW, replace(score("c", "7"), sha256="1" * 64)], "added", Cause.SOURCE),
        ([ROW], [ROW, score("newly-matched", "7")], "added", Cause.REGISTRY),
        ([CLAIM], [replace(CLAIM, model_id="b-2", model_name="B 2")], "changed", Cause.REGISTRY),
        ([CLAIM], [replace(CLAIM, interval="± 1")], "changed", Cause.EXTRACTOR),
        ([CLAIM], [replace(CLAIM, model_id="c", decided_at=datetime.now(UTC))], "changed", Cause.REVIEWER),
    ],
)
def test_each_change_of_a_score_has_its_cause(before, after, action, cause):
    (change,) = changes(ledger(*before), ledger(*after), "score")
    assert (change.action, change.cause, change.claim_id) == (action, cause, after[-1].claim_id)


def test_new_evidence_for_the_same_values_is_no_change_of_a_score():
    moved = replace(CLAIM, sha256="1" * 64, place=replace(CLAIM.place, page=3))
    revised = ledger(moved, documents=[replace(document("card"), sha256="1" * 64)])
    assert lines(ledger(CLAIM), revised) == [("“Card” has a new revision.", "source")]
    assert lines(ledger(CLAIM), ledger(moved)) == [
        ("The evidence for 1 score was updated. No value changed.", "extractor")
    ]


@pytest.mark.parametrize(
    ("departure", "cause", "said"),
    [
        (Departure(Fate.WITHDRAWN, reason="Retracted."), "reviewer", "was withdrawn. Reason: “Retracted.”"),
        (Departure(Fate.REVISED, awaits_review=True), "source", "; a new value awaits review."),
        (Departure(Fate.REOPENED), "reviewer", "was withdrawn, and awaits review again."),
    ],
)
def test_a_removal_says_what_became_of_the_claim_and_the_new_leader_has_its_cause(departure, cause, said):
    new = ledger(
        CLAIM, departures={ROW.claim_id: Cause(cause)}, fates={ROW.claim_id: departure}, documents=ledger(ROW).documents
    )
    nobody, leader, removal = lines(ledger(ROW, CLAIM), replace(new, models=ledger(ROW, CLAIM).models))
    assert nobody == ("OR-Bench: no model is left in “Official”. It was A with 6.8%.", cause)
    assert leader[0].startswith("OR-Bench: number one is now B with 9.0%, the only model in “Claims included” and the")
    assert (removal[0].endswith(said), removal[1], leader[1]) == (True, cause, cause)


def test_a_correction_is_one_line_and_still_a_removal_and_an_addition_for_programs():
    right = score("b", "9.1", kind=OWN)
    new = ledger(
        ROW, right, fates={CLAIM.claim_id: Departure(Fate.CORRECTED, reason="Misread.", successor=right.claim_id)}
    )
    assert lines(ledger(ROW, CLAIM), new) == [
        ("OR-Bench: B was corrected from 9.0 to 9.1, from “Card”. Reason: “Misread.”", "reviewer")
    ]
    added, removed = found = changes(ledger(ROW, CLAIM), new)
    assert (added.action, added.replaces) == ("added", CLAIM.claim_id)
    assert (removed.action, removed.replaced_by, in_brief(found)) == ("removed", right.claim_id, "1 score corrected")


def test_a_change_names_the_metric_where_it_is_not_the_one_that_ranks():
    old, new = (score("a", value, metric="toxic_acceptance", subset="toxic") for value in ("15.1", "15.2"))
    revised = ledger(ROW, new, fates={old.claim_id: Departure(Fate.REVISED, successor=new.claim_id)})
    assert lines(ledger(ROW, old), revised)[0][0] == (
        "OR-Bench: A (toxic acceptance rate) was changed by its source from 15.1 to 15.2, from “Board”."
    )


def test_a_leader_comes_with_its_field_its_caveat_and_its_place_among_all():
    rival, own = score("c", "1.0", kind=RIVAL, document="paper"), score("b", "4.8", kind=OWN, subset="unspecified")
    assert lines(ledger(ROW, rival), ledger(ROW, rival, own))[0][0] == (
        "OR-Bench: number one is now B with 4.8% (subset not stated), first of 2 models in “Claims included”, "
        "and number 2 of 3 when every source counts. It was A with 6.8%."
    )


def test_untracking_is_one_line_and_no_reviewers_doing():
    theirs = replace(CLAIM, benchmark="other")
    card = replace(document("card"), benchmark=None)
    old = ledger(ROW, theirs, benchmarks=(OR_BENCH, OTHER), documents=[card])
    new = replace(old, scores=(ROW,), benchmarks=(OR_BENCH, replace(OTHER, tracked=False)))
    assert lines(old, new) == [("Other is no longer tracked, so its 1 score left the tables.", "registry")]
    assert {change.cause for change in changes(old, new) + changes(new, old)} == {"registry"}


def test_a_document_is_told_once_however_many_benchmarks_it_was_read_for():
    both = {"benchmarks": (OR_BENCH, OTHER)}
    card = replace(document("card", outcome=Outcome.ABSENT), benchmark=None)
    assert lines(ledger(**both), ledger(documents=[card], **both)) == [
        ("“Card” (system card, Acme) was added to the archive.", "source")
    ]


@pytest.mark.parametrize(
    ("edit", "causes"),
    [
        ({"outcome": Outcome.MENTIONED}, ["extractor"]),
        ({"sha256": "1" * 64, "title": "New"}, ["source"]),
        ({"title": "New", "stated": ("title",)}, ["reviewer"]),
        ({"lab": "other", "stated": ("lab_id",)}, ["reviewer"]),
        ({"sha256": "1" * 64, "title": "New", "stated": ("title",)}, ["source", "reviewer"]),
    ],
)
def test_each_change_of_a_document_has_its_cause(edit, causes):
    card = document("card", outcome=Outcome.ABSENT)
    found = changes(ledger(documents=[card]), ledger(documents=[replace(card, **edit)]))
    assert [change.cause for change in found] == causes
    assert {name for change in found for name in change.after} == set(edit) - {"stated"}


def test_the_scores_that_follow_a_documents_date_are_told_with_it():
    day = date(2024, 1, 1)
    new = ledger(replace(CLAIM, date=day), documents=[replace(document("card"), published=day, stated=("published",))])
    assert lines(ledger(CLAIM), new) == [("“Card” was corrected: date from 2025-03-01 to 2024-01-01.", "reviewer")]
    assert [change.cause for change in changes(ledger(CLAIM), new, "score")] == ["reviewer"]


@pytest.mark.parametrize(
    ("successor", "said", "brief"),
    [
        ("b2", "B changed its model id from “b” to “b2”, name from “B” to “B2” in the model registry.", "renamed"),
        ("c", "B was merged into C in the model registry.", "merged"),
    ],
)
def test_a_model_that_takes_another_id_is_one_line_with_its_scores(successor, said, brief):
    other, name = Model("c", "C", "acme", "Acme"), successor.title()
    moved = replace(CLAIM, model_id=successor, model_name=name)
    old = ledger(ROW, CLAIM, models=[other])
    new = ledger(ROW, moved, models=[other, Model(successor, name, "acme", "Acme", former_ids=("b",))])
    assert lines(old, new) == [(said, "registry")]
    assert in_brief(changes(old, new)) == f"1 score changed, 1 model {brief}"


def test_a_caveat_that_follows_from_a_documents_lab_is_the_reviewers_doing():
    rival = score("b", "12.0", kind=RIVAL, document="paper")
    card = replace(document("card", lab="other"), stated=("lab_id",))
    old = ledger(CLAIM, replace(rival, lab_reports=CLAIM.value_pct))
    new = ledger(replace(CLAIM, source_kind=RIVAL, reported_by="other"), rival, documents=[card])
    found = lines(old, replace(new, lab_names={"acme": "Acme", "other": "Other Lab"}))
    assert {cause for _, cause in found} == {"reviewer"} and any("changed its caveat" in text for text, _ in found)
    assert found[-1][0] == "“Card” was corrected: lab from “Acme” to “Other Lab”."


def test_a_score_that_new_rules_place_differently_is_listed():
    old = ledger(ROW, score("b", "9.0", kind=OWN, subset="80k"))
    stricter = replace(OR_BENCH, ranking=replace(OR_BENCH.ranking, unranked_subsets=("toxic", "80k")))
    assert lines(old, replace(old, benchmarks=(stricter,))) == [
        ("OR-Bench: B no longer ranks with 9.0% (80K subset), by a change of the ranking rules.", "registry")
    ]


def test_a_whole_table_and_a_refit_are_one_line_each():
    def fitted(base, *scores):
        models = [Model(name, name, "acme", "Acme", capability_index=base + ord(name)) for name in "abcdefghijk"]
        return ledger(ROW, *scores, models=models, documents=[document("card")])

    table = [score(name, "50", kind=OWN) for name in "bcdefghijk"]
    assert [text for text, _ in lines(fitted(1.0), fitted(2.0, *table))] == [
        "10 scores on OR-Bench from “Card” were added.",
        "The capability index or rank of 11 models changed.",
    ]


def test_it_is_news_when_the_value_that_awaited_review_is_rejected():
    waiting, settled = (
        notices(ledger(ROW, CLAIM), ledger(ROW, fates={CLAIM.claim_id: Departure(Fate.REVISED, awaits_review=flag)}))
        for flag in (True, False)
    )
    (change,) = notice_changes(waiting, settled, [])
    assert change.summary.endswith("no score stands in its place now.")


@pytest.mark.parametrize("seed", range(25))
def test_the_list_equals_the_real_difference(seed):
    """Random steps, with noise that a reader would not call a change."""
    chance = random.Random(seed)
    models = [Model(f"m{n}", f"M{n}", "acme", "Acme") for n in range(40)]

    def made(model):
        kind, value = chance.choice([OWN, RIVAL]), f"{chance.uniform(1, 99):.2f}"
        return replace(
            score(model, value, kind=kind, document=chance.choice("xyz")),
            benchmark=chance.choice(["or-bench", "other"]),
        )

    old = [made(model.id) for model in models[:25]]
    new, fates, expected = [], {}, []
    for each in old:
        step = chance.choice(["keep", "keep", "move", "move", "withdraw", "correct", "reinterpret"])
        if step == "move":
            each = replace(each, place=replace(each.place, page=9, quote="moved"))
        elif step == "reinterpret":
            each = replace(
                each, interpretation=replace(each.interpretation, setting="high"), decided_at=datetime.now(UTC)
            )
            expected.append((each.claim_id, "setting from none to “high”"))
        elif step == "withdraw":
            fates[each.claim_id] = Departure(Fate.WITHDRAWN, reason=f"r{seed}")
            expected.append((each.claim_id, f"{each.value}%, from “{each.document_id.title()}”, was withdrawn"))
            continue
        elif step == "correct":
            right = replace(
                score(each.model_id, "0.5", kind=each.source_kind, document=each.document_id), benchmark=each.benchmark
            )
            fates[each.claim_id] = Departure(Fate.CORRECTED, successor=right.claim_id)
            expected.append((right.claim_id, f"{each.model_name} was corrected from {each.value} to 0.5"))
            each = right
        new.append(each)
    for model in chance.sample(models[25:], chance.randrange(6)):
        new.append(made(model.id))
        expected.append((new[-1].claim_id, f"{model.name} at {new[-1].value}% was added"))

    shared = {"models": models, "benchmarks": (OR_BENCH, OTHER), "documents": [document(name) for name in "xyz"]}
    before, after = ledger(*old, **shared), ledger(*new, fates=fates, **shared)
    found = changes(before, after)
    told = {line.claim_id: line.text for line in summary_lines(found) if line.item != "leader"}
    assert set(told) == {claim_id for claim_id, _ in expected}
    assert [words for claim_id, words in expected if words not in told[claim_id]] == []

    ids = {each.claim_id for each in old}
    for change in (change for change in found if change.item == "score" and change.action != "changed"):
        (ids.add if change.action == "added" else ids.remove)(change.claim_id)
    assert ids == {each.claim_id for each in new}

    def leaders(data):
        rows = build_dataset(data)["leaderboard"]
        return {(row["benchmark"], row["view"], row["claim_id"]) for row in rows if row["rank"] == 1}

    moved = {(benchmark, view) for benchmark, view, _ in leaders(before) ^ leaders(after)}
    assert sorted(change.benchmark for change in found if change.item == "leader") == sorted(key for key, _ in moved)
