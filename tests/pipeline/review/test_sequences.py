"""Random sequences of imports, revisions, merges, decisions and undos, and what must hold after each."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from sqlmodel import select

from orbench_etl.domain.errors import InputError, StaleError
from orbench_etl.pipeline.ingest import edits
from orbench_etl.pipeline.ingest.imports import upload
from orbench_etl.pipeline.ingest.index import ImportMetadata
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.review import corrections, decisions, mapping, model_choice
from orbench_etl.pipeline.review.document_list import revisions_of
from orbench_etl.pipeline.review.exhibits import document_views
from orbench_etl.pipeline.review.history import confirmation_of
from orbench_etl.pipeline.review.undo import undo_step
from orbench_etl.review.decisions import DocumentState, Overrides, Step
from orbench_etl.store.tables.claims import Claim
from orbench_etl.store.tables.decisions import Decision
from orbench_etl.store.tables.documents import Document
from tests.support.cards import card, take_in

MODELS, VALUES = ("Muse Spark", "GPT-5.4", "Zephyrine Q"), ("8.0", "9.0")
STEPS = 30


def rows(home, table):
    with home.read() as session:
        return {row.id: row for row in session.exec(select(table).order_by(table.id))}


def published(home):
    return read_ledger(home).scores


def decided(home):
    """All that people have set, by claim and by document."""
    claims = {
        key: (row.status, row.model_id, row.interpretation)
        for key, row in rows(home, Claim).items()
        if row.status != "pending"
    }
    documents = rows(home, Document).items()
    return claims | {key: [getattr(row, name) for name in row.stated] for key, row in documents if row.stated}


def arrive(home, chance, step):
    site = chance.choice("abc")
    data = card(
        {model: chance.choice(VALUES) for model in chance.sample(MODELS, chance.choice((2, 3)))},
        preface=f"Site {site}.",
    )
    if chance.random() < 0.5:
        take_in(home, data, url=f"https://{site}.example/")
    else:
        facts = ImportMetadata(chance.choice(("meta", "openai")), url=f"https://{site}.example/")
        upload(home, data, "card.md", facts, step, edition_of=chance.choice([None, *rows(home, Document)]))


def map_row(home, chance, document_id, step):
    for view in document_views(home, document_id)[:1]:
        label = chance.choice([cell for cell in view.exhibit.cells if cell.role == "model"])
        seen = {each.claim.id: each.claim.version for each in view.in_line(label) if each.claim}
        mapping.map_line(home, view, label, seen, Overrides(setting="mapped"), step)


def decide(home, chance, step):
    claim = chance.choice([each for each in rows(home, Claim).values() if each.status != "superseded"])
    seen, documents = (
        {claim.id: claim.version},
        [key for key, row in rows(home, Document).items() if not row.merged_into],
    )
    typed = corrections.TypedClaim(
        chance.choice(VALUES), replace(claim.interpretation, setting=chance.choice((None, "high")))
    )
    choice = model_choice.ModelChoice("muse-spark-1-1")
    actions = [
        *[lambda: decisions.approve(home, seen, step)] * 4,
        lambda: decisions.reject(home, seen, step),
        lambda: decisions.undo(home, seen, step),
        lambda: corrections.correct(home, claim.id, claim.version, typed, step),
        lambda: mapping.map_claims(home, seen, Overrides(setting="low"), step),
        lambda: corrections.add_claim(home, claim.document_id, "or-bench", "GPT-4o", typed, step, locator="Figure 1"),
        lambda: model_choice.approve_as(home, claim.id, claim.version, choice, step),
        lambda: edits.edit_document(
            home, claim.document_id, DocumentState(lab_id=chance.choice(("meta", "openai", None))), step
        ),
        lambda: edits.switch_revision(
            home, claim.document_id, chance.choice(revisions_of(home, claim.document_id)).sha256, step
        ),
        lambda: map_row(home, chance, claim.document_id, step),
        lambda: undo_step(home, chance.choice([row.step for row in rows(home, Decision).values()] or [""]), step),
        *[lambda: edits.merge_documents(home, chance.choice(documents), claim.document_id, step)] * 2,
    ]
    chance.choice(actions)()


@pytest.mark.parametrize("seed", [0, *(pytest.param(each, marks=pytest.mark.slow) for each in range(1, 6))])
def test_no_decision_changes_without_history_and_undo_restores_the_published_scores(home, seed):
    chance, undone = random.Random(seed), 0
    for site in "ab":
        take_in(home, card(dict.fromkeys(MODELS, "8.0"), preface=f"Site {site}."), url=f"https://{site}.example/")
    for _ in range(STEPS):
        before, scores, known, step = decided(home), published(home), rows(home, Decision), Step("Ada")
        with suppress(InputError, StaleError):
            arrive(home, chance, step) if chance.random() < 0.25 else decide(home, chance, step)

        after, new = decided(home), [row for key, row in rows(home, Decision).items() if key not in known]
        assert {key for key in before if before[key] != after.get(key)} <= {
            each.claim_id or each.document_id for each in new
        }
        printed = [
            (each.document_id, each.model_label, each.model_id, each.value, each.interpretation)
            for each in published(home)
        ]
        assert len(printed) == len(set(printed))

        done = confirmation_of(home, step.id)
        if done and done.step.can_undo and chance.random() < 0.5:
            undo_step(home, step.id, Step("Grace"))
            assert published(home) == scores
            undone += 1
    assert undone
