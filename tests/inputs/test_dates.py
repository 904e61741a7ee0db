from datetime import date

import pytest

from orbench_etl.domain.errors import InputError
from orbench_etl.inputs.dates import date_orders, parse_date


@pytest.mark.parametrize(
    "text",
    [
        "2026-07-19",
        " 2026/7/19 ",
        "20260719",
        "19.07.2026",
        "7/19/26",
        "19-Jul-26",
        "July 19th, 2026",
        "Sunday, 19 July 2026",
        "2026-07-19 00:00:00",
        "7/19/2026 12:00 AM",
        "2026-07-19T23:30-07:00",
        "2026年7月19日",
    ],
)
def test_spellings_of_one_day(text):
    assert parse_date(text) == date(2026, 7, 19)


def test_a_date_with_two_readings_is_refused_with_both():
    with pytest.raises(InputError, match="2024-01-02 or 2024-02-01"):
        parse_date("01/02/2024")


@pytest.mark.parametrize("text", ["", "July 2026", "2026", "45321", "2026-02-30", "2026-19-07", "Research"])
def test_what_is_no_full_date_is_refused(text):
    with pytest.raises(InputError, match="YYYY-MM-DD"):
        parse_date(text)


@pytest.mark.parametrize(("other", "day"), [("25/03/2024", date(2024, 2, 1)), ("03/25/2024", date(2024, 1, 2))])
def test_a_column_explains_its_own_order(other, day):
    assert parse_date("01/02/2024", date_orders([other, "2024-05-06", "", "01/02/2024"])) == day


def test_a_column_of_mixed_orders_explains_nothing():
    with pytest.raises(InputError, match="could mean"):
        parse_date("01/02/2024", date_orders(["25/03/2024", "03/25/2024"]))
