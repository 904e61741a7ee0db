import pytest

from orbench_etl.curate.rankings import rank
from orbench_etl.pipeline.catalog.benchmarks import get_benchmark
from orbench_etl.pipeline.release.load import read_ledger
from orbench_etl.pipeline.review import decisions
from orbench_etl.pipeline.review.claim_context import claim_context
from orbench_etl.pipeline.review.pagination import PAGE_SIZE
from orbench_etl.pipeline.review.priority import Impact
from orbench_etl.pipeline.review.queue import QueueFilter, StatusFilter, neighbour, queue_page, whole_queue
from tests.support.cards import card, meaning, only_claim, seen, take_in


def values(home, **wanted):
    return [row.claim.value for row in whole_queue(home, QueueFilter(**wanted))]


def impacts(home):
    return {row.claim.value: row.claim.priority for row in whole_queue(home, QueueFilter())}


@pytest.fixture
def mixed(home):
    take_in(home, card({"GPT-5.4": "1.5"}), meaning(subject="system"), url="https://lab.example/system")
    take_in(home, card({"Unheard Of 9": "2.5"}), url="https://lab.example/unknown", lab_id="openai")
    take_in(home, card({"Unheard Of 7": "3.5", "GPT-5.4": "4.5", "Muse Spark": "5.5"}))


def test_documents_stay_together_and_what_would_change_a_ranking_comes_first(home, mixed):
    assert list(impacts(home).items()) == [
        ("5.5", Impact.CHANGES_MAIN_RANKING),
        ("4.5", Impact.CHANGES_WIDER_RANKING),
        ("3.5", Impact.COULD_RANK),
        ("2.5", Impact.COULD_RANK),
        ("1.5", Impact.DOES_NOT_RANK),
    ]


def test_approving_a_better_score_moves_the_models_others_back_and_undoing_it_restores_them(home, mixed):
    take_in(home, card({"Muse Spark": "4.0"}), url="https://lab.example/later")
    before = impacts(home)

    decisions.approve(home, seen(only_claim(home, value="4.0")), "ada")
    assert impacts(home)["5.5"] == Impact.OUTRANKED
    assert values(home)[:3] == ["4.5", "3.5", "5.5"]

    decisions.undo(home, seen(only_claim(home, value="4.0")), "ada")
    assert list(impacts(home).items()) == list(before.items())


def test_an_approved_claim_waits_again_once_it_is_flagged(home):
    take_in(home, card({"Muse Spark": "8.0"}))
    decisions.approve(home, seen(only_claim(home)), "ada")
    assert values(home) == []

    take_in(home, b"# A notice\n\nThis card has been taken down while it is being revised.")

    assert impacts(home) == {"8.0": Impact.CHANGES_MAIN_RANKING}
    assert values(home, status=StatusFilter.FLAGGED) == values(home, warning="no_longer_printed") == ["8.0"]
    assert values(home, status=StatusFilter.PENDING) == []


def test_filters(home, mixed):
    take_in(home, card({"Muse Spark": "6.5"}, header="OR-Bench (%)"), url="https://lab.example/vague")
    decisions.reject(home, seen(only_claim(home, value="1.5")), "ada")

    assert values(home, lab="openai") == ["2.5"]
    assert values(home, warning="metric_unknown") == ["6.5"]
    assert values(home, warning="metric") == values(home, warning="%") == values(home, benchmark="other") == []
    assert values(home, status=StatusFilter.REJECTED) == ["1.5"]
    assert values(home, document=only_claim(home, value="5.5")["document_id"]) == ["5.5", "4.5", "3.5"]


def test_pages_hold_each_claim_once_and_a_long_document_can_be_skipped(home):
    many = 2 * PAGE_SIZE + 10
    take_in(home, card({"Muse Spark": "5.5"} | {f"Nova {size}B": f"{size / 2:.2f}" for size in range(4, many + 3)}))
    take_in(home, card({"Unheard Of 9": "2.5"}), url="https://lab.example/short")

    pages = [queue_page(home, QueueFilter(), number) for number in (1, 2, 99)]

    listed = [row.claim.value for page in pages for group in page.groups for row in group.rows]
    assert listed == values(home)
    assert (len(listed), pages[2].paging.number) == (many + 1, 3)
    assert [(group.total, group.next_page) for page in pages for group in page.groups] == [
        (many, 3),
        (many, 3),
        (many, None),
        (1, None),
    ]


def test_the_next_claim_follows_one_that_was_decided_and_wraps_round(home, mixed):
    def beside(value, **options):
        return neighbour(home, QueueFilter(), only_claim(home, value=value)["id"], **options).claim.value

    decisions.reject(home, seen(only_claim(home, value="4.5")), "ada")

    assert [beside("4.5"), beside("5.5"), beside("1.5"), beside("3.5", backwards=True)] == ["3.5", "3.5", "5.5", "5.5"]


def test_the_rank_it_would_take_is_the_rank_that_it_takes(home):
    take_in(home, card({"Muse Spark": "8.0", "Muse Spark 1.1": "4.8", "GPT-5.4": "6.1"}))
    decisions.approve(home, seen(only_claim(home, value="4.8")) | seen(only_claim(home, value="6.1")), "ada")
    claim = only_claim(home, value="8.0")

    foretold = {each.view: each.row.rank for each in claim_context(home, claim["id"]).ranks}
    decisions.approve(home, seen(claim), "ada")

    scores, benchmark = read_ledger(home).scores, get_benchmark(home, "or-bench")
    assert foretold == {"claims": 2, "all": 3}
    for view, place in foretold.items():
        assert rank(scores, benchmark, view)[place - 1].score.claim_id == claim["id"]
