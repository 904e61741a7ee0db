from hypothesis import given
from hypothesis import strategies as st

from orbench_etl.domain.claims import Finding, Form, Interpretation, Place, Unit
from orbench_etl.review.same_claim import contradicts, join


def finding(label="Nova 2", value="8.0", form=Form.TABLE, page=1, warnings=(), **parts):
    return Finding(label, value, Interpretation(**parts), Place(form, "quote", page), warnings=warnings)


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
