from datetime import date

from orbench_etl.curate.coverage import Tally, by_capability, strongest_tested, tally
from orbench_etl.curate.rankings import rank
from orbench_etl.curate.reports import contradictions, reports
from orbench_etl.domain.claims import Subject
from orbench_etl.domain.documents import CARD_KINDS, RESULTS_ARE_A_PICTURE, DocumentKind, Outcome
from orbench_etl.domain.ledger import View
from orbench_etl.domain.models import Model
from tests.support.ledgers import OR_BENCH, OWN, RIVAL, document, ledger, score


def model(name, **facts):
    return Model(name, name.title(), "acme", "Acme", **facts)


def test_the_strongest_model_tested_keeps_its_rank_among_all_models():
    indexes = {"top": 170.0, "twin": 160.0, "tested": 160.0, "weak": 100.0, "unrated": None}
    capable = by_capability(model(name, capability_index=index) for name, index in indexes.items())
    found = strongest_tested(capable, rank([score("weak", "1"), score("tested", "9")], OR_BENCH, View.ALL))
    assert (found.model.id, found.rank) == ("tested", 2)
    assert [each.rank for each in capable] == [1, 2, 2, 4]


def test_a_document_that_was_not_read_is_never_counted_as_read():
    documents = [
        document("absent", outcome=Outcome.ABSENT, warnings=(RESULTS_ARE_A_PICTURE,)),
        document("scan", outcome=Outcome.UNREADABLE, lab="other"),
        document("blocked", outcome=None, lab="third"),
        document("post", DocumentKind.LAUNCH_POST),
    ]
    assert tally(documents, CARD_KINDS) == Tally(read=1, labs=1, unreadable=1, not_fetched=1, not_read=0, pictured=1)


def test_a_cards_headline_is_its_labs_newest_model():
    scores = score("old", "2.0", kind=OWN), score("new", "9.0", kind=OWN), score("rival", "1.0", kind=RIVAL)
    models = [model("old", release_date=date(2024, 1, 1)), model("new", release_date=date(2025, 1, 1))]
    (report,) = reports(ledger(*scores, score("listed", "5"), models=models), OR_BENCH)
    assert (report.headline.model_id, len(report.others)) == ("new", 2)


def test_a_document_that_contradicts_itself_is_noticed():
    prose, cell = (score(None, value, kind=OWN, label="Helper", subject=Subject.SYSTEM) for value in ("5.1", "11.2"))
    settings = score("a", "1.0", setting="low"), score("a", "2.0", setting="high")
    assert contradictions([prose, cell, *settings]) == {prose.claim_id: [cell], cell.claim_id: [prose]}
