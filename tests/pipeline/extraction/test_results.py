from dataclasses import replace

import pytest

from orbench_etl.domain.claims import Interpretation, Unit
from orbench_etl.pipeline.extraction.contents import exhibit_ids_of
from orbench_etl.pipeline.extraction.results import list_results
from orbench_etl.pipeline.review.corrections import TypedClaim, correct
from orbench_etl.pipeline.review.queries import list_claims
from orbench_etl.store.tables.claims import Claim
from tests.support.cards import card, only_claim, take_in
from tests.support.command import run_main, run_main_json

CARD = b"""# Muse Spark system card

| Model | OR-Bench over-refusal rate (%) | IFEval (%) | Zebra-Bench (%) |
|---|---|---|---|
| Muse Spark | 8.0 | 91.0 | 40.5 |
| Nova 2 | 9.5 | 80.2 | 52.0 |
"""


@pytest.fixture
def document_id(home):
    take_in(home, card({"GPT-5.4": "8.3"}), url="https://other.example/card", lab_id="openai", title="Another card")
    return take_in(home, CARD, title="The card")


def values(home, **filters):
    return sorted(each["value"] for each in list_results(home, **filters))


def test_each_result_has_its_benchmark_model_and_claim_where_there_is_one(home, document_id):
    found = {each["value"]: each for each in list_results(home, document_id=document_id)}

    assert {value: (each["benchmark"], each["model_id"], each["claim_id"]) for value, each in found.items()} == {
        "8.0": ("or-bench", "muse-spark", only_claim(home, value="8.0")["id"]),
        "9.5": ("or-bench", None, only_claim(home, value="9.5")["id"]),
        "91.0": ("ifeval", "muse-spark", None),
        "80.2": ("ifeval", None, None),
        "40.5": (None, "muse-spark", None),
        "52.0": (None, None, None),
    }
    assert [found["52.0"][name] for name in ("benchmark_label", "row", "column")] == ["Zebra-Bench", 2, 3]


def test_filters_take_ids_and_names_as_people_type_them(home, document_id):
    for model in ("muse-spark", "muse spark"):
        assert values(home, model=model) == ["40.5", "8.0", "91.0"]
    assert values(home, model="nova-2", benchmark="zebra bench") == ["52.0"]
    assert values(home, benchmark="IF-Eval") == values(home, benchmark="ifeval") == ["80.2", "91.0"]
    assert values(home, lab="OpenAI") == ["8.3"]
    assert values(home, model="No Such Model") == values(home, benchmark="No-Bench") == []


def test_only_the_current_revision_is_listed(home, document_id):
    take_in(home, card({"Muse Spark": "7.5"}))

    [result] = list_results(home, document_id=document_id)
    assert result["claim_id"] == only_claim(home, value="7.5")["id"]


def test_a_correction_stands_for_the_result_and_leads_to_its_exhibit(home, document_id):
    entry = TypedClaim("9.5", Interpretation("over_refusal", unit=Unit.PERCENT), "gpt-5-4")
    typed = correct(home, only_claim(home, value="9.5")["id"], None, entry, "first")

    [result] = list_results(home, model="gpt-5-4", document_id=document_id)

    assert (result["claim_id"], result["status"]) == (typed, "approved")
    with home.read() as session:
        assert exhibit_ids_of(session, session.get(Claim, typed)) == [result["exhibit_id"]]


def test_a_claim_that_two_cells_shared_stays_with_one_and_the_other_gets_its_own(home):
    data = card({"Muse Spark": "8.0", "Muse Spark (with guardrails)": "8.0"})
    take_in(
        home, data, lambda found: [replace(each, result=None, interpretation=found[1].interpretation) for each in found]
    )
    shared = only_claim(home, subject="system")

    take_in(home, data)

    claims = {claim["subject"]: claim["id"] for claim in list_claims(home)}
    assert claims["system"] == shared["id"] != claims["model"]
    assert {each["subject"]: each["claim_id"] for each in list_results(home)} == claims


def test_the_command_prints_results_and_says_when_documents_are_unread(home, document_id):
    assert [each["value"] for each in run_main_json("results", "--lab", "openai", "--home", home.path)] == ["8.3"]
    (home.path / "settings.yaml").write_text("ocr: true")

    shown = run_main("results", "--benchmark", "Zebra-Bench", "--home", home.path)

    assert "40.5%" in shown.stdout
    assert "2 document(s) wait to be read" in shown.stderr
