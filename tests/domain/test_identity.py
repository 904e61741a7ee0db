from decimal import Decimal

import pytest

from orbench_etl.domain.claims import Interpretation, Unit, as_percent
from orbench_etl.domain.identity import claim_ids, document_ids
from orbench_etl.domain.urls import canonical_url


def test_the_recipes_for_published_ids_never_change():
    document_id = next(document_ids(canonical_url("https://lab.example/card")))

    assert document_id == "deb497287bf14"
    assert next(claim_ids(document_id, "or-bench", "Nova 2", "8.0", Interpretation())) == "ca6ca3a0bad67"


def test_a_claims_id_does_not_depend_on_how_it_was_interpreted():
    ids = [
        claim_ids("d1", "or-bench", "Nova 2", "8.0", each) for each in (Interpretation(), Interpretation("compliance"))
    ]

    assert next(ids[0]) == next(ids[1])
    assert next(ids[0]) != next(ids[1])


def test_a_query_that_names_the_page_is_part_of_its_address():
    assert canonical_url("https://lab.example/blog?id=1") != canonical_url("https://lab.example/blog?id=2")


@pytest.mark.parametrize(
    ("value", "unit", "percent"),
    [
        ("0.794", Unit.FRACTION, "79.4"),
        ("0.7940", Unit.FRACTION, "79.40"),
        ("0.8", Unit.FRACTION, "80"),
        ("8.0", Unit.UNKNOWN, "8.0"),
    ],
)
def test_a_percentage_keeps_all_the_printed_digits(value, unit, percent):
    assert as_percent(value, unit).as_tuple() == Decimal(percent).as_tuple()


def test_a_small_number_of_unknown_unit_has_no_percentage():
    assert as_percent("0.8", Unit.UNKNOWN) is None
