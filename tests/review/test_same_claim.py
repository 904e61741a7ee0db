import pytest
from hypothesis import given
from hypothesis import strategies as st

from orbench_etl.domain.claims import Finding, Form, Interpretation, Place, Subject, Unit
from orbench_etl.review.same_claim import contradicts, join, same_place


def finding(label="Nova 2", value="8.0", form=Form.TABLE, page=1, warnings=(), result=None, **parts):
    return Finding(label, value, Interpretation(**parts), Place(form, "quote", page), warnings=warnings, result=result)


def test_two_tables_and_a_sentence_are_one_claim_that_cites_the_first_table():
    [claim] = join(
        [
            finding(form=Form.PROSE, page=2, sample_size=1263),
            finding("nova-2", page=90, metric="over_refusal", unit=Unit.PERCENT),
            finding(page=8, warnings=("metric_unknown", "unit_unknown", "conflict")),
        ]
    )

    assert claim.interpretation == Interpretation(metric="over_refusal", unit=Unit.PERCENT, sample_size=1263)
    assert [place.page for place in claim.places] == [8, 90, 2]
    assert (claim.model_label, claim.warnings) == ("Nova 2", ("conflict",))


def test_one_value_with_two_meanings_is_two_claims():
    assert len(join([finding(metric="over_refusal"), finding(metric="toxic_acceptance"), finding()])) == 2


def test_labels_that_differ_in_more_than_separators_are_apart():
    assert len(join([finding(label) for label in ("Nova 3-8B", "Nova 38B", "Nova 3.8B", "Nova 3-8B+")])) == 4


@pytest.mark.parametrize("parts", [{}, {"setting": "high"}, {"subject": Subject.SYSTEM}])
def test_two_cells_of_one_exhibit_are_never_one_claim(parts):
    claims = join([finding(result=(0, 0)), finding(result=(0, 1), **parts)])

    assert sorted(claim.results for claim in claims) == [((0, 0),), ((0, 1),)]


@pytest.mark.parametrize("guarded_in", [0, 1])
def test_a_model_keeps_its_score_and_its_sentence_beside_a_system_with_the_same_value(guarded_in):
    guarded = finding(result=(guarded_in, 1), subject=Subject.SYSTEM)
    sentence = finding(form=Form.PROSE, result=(2, 0), sample_size=1263, metric="over_refusal")

    claims = join([finding(result=(0, 0)), guarded, sentence])

    assert {claim.interpretation.subject: len(claim.places) for claim in claims} == {"model": 2, "system": 1}


@pytest.mark.parametrize(("form", "warning"), [(Form.CHART, "chart"), (Form.OCR, "ocr")])
def test_a_chart_value_loses_its_warning_only_where_a_table_confirms_it(form, warning):
    bars = [finding(value=each, form=form, warnings=(warning,), result=(0, n)) for n, each in enumerate(("8.0", "9.0"))]

    confirmed, alone = join([*bars, finding(page=7, result=(1, 0))])

    assert ([place.form for place in confirmed.places], confirmed.warnings) == ([Form.TABLE, form], ())
    assert alone.warnings == (warning,)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ({"page": 1, "box": (10, 10, 30, 20)}, {"page": 1, "box": (10.4, 11.5, 29.7, 18.9)}, True),
        ({"page": 1, "box": (10, 10, 30, 20)}, {"page": 1, "box": (10, 19, 30, 29)}, False),
        ({"page": 1, "box": (10, 10, 30, 20)}, {"page": 2, "box": (10, 10, 30, 20)}, False),
        ({"picture": "a", "box": (10, 10, 30, 20)}, {"picture": "b", "box": (10, 10, 30, 20)}, False),
        ({"anchor": "source:10-13"}, {"anchor": "source:10-14"}, True),
        ({"anchor": "source:10-13"}, {"anchor": "source:13-16"}, False),
        ({"page": 1}, {"page": 1}, False),
    ],
)
def test_a_place_is_known_again_by_its_box_or_anchor(one, other, is_same):
    assert same_place(Place(Form.TABLE, "", **one), Place(Form.TABLE, "", **other)) == is_same


findings = st.builds(
    finding,
    label=st.sampled_from(["Nova 2", "Nova 3"]),
    page=st.integers(1, 9),
    metric=st.sampled_from(["unknown", "over_refusal", "compliance"]),
    setting=st.sampled_from([None, "low", "high"]),
)


@given(st.lists(findings, max_size=8), st.randoms(use_true_random=False))
def test_the_claims_do_not_depend_on_the_order_of_findings_and_lose_none(found, random):
    claims = join(found)

    assert join(random.sample(found, len(found))) == claims
    for each in found:
        assert any(
            each.place in claim.places and not contradicts(claim.interpretation, each.interpretation)
            for claim in claims
        )
