from datetime import timedelta

import pytest

from orbench_etl.domain.errors import InputError, NotFoundError
from orbench_etl.web.auth import accounts
from orbench_etl.web.auth.accounts import ThrottledError, WrongPasswordError, add_account, sign_in, signed_in_account

PASSWORD = "caf\u00e9 horse battery"
HERE, THERE = "127.0.0.1", "127.0.0.2"


@pytest.fixture(autouse=True)
def account(home):
    add_account(home, "Ada", PASSWORD)


def guess(home, name, address):
    with pytest.raises(WrongPasswordError):
        sign_in(home, name, "a wrong guess", address)


def test_neither_the_password_nor_the_token_is_stored(home):
    token = sign_in(home, "ADA", "cafe\u0301 horse battery", HERE)
    stored = b"".join(path.read_bytes() for path in home.path.glob("orbench.db*"))

    assert signed_in_account(home, token).name == "Ada"
    assert accounts.list_accounts(home)[0].password_hash.startswith("$argon2id$")
    assert token.encode() not in stored
    assert b"horse" not in stored


@pytest.mark.parametrize(("name", "password"), [("ada", PASSWORD), ("Grace", "short"), ("policy:x", PASSWORD)])
def test_a_taken_name_a_short_password_and_a_policys_name_are_refused(home, name, password):
    with pytest.raises(InputError):
        add_account(home, name, password)


def test_a_new_password_signs_the_account_out(home):
    token = sign_in(home, "Ada", PASSWORD, HERE)

    accounts.set_password(home, "ada", "another long password")

    assert signed_in_account(home, token) is None
    assert sign_in(home, "Ada", "another long password", HERE)
    with pytest.raises(NotFoundError):
        accounts.set_password(home, "Grace", PASSWORD)


def test_guesses_from_one_address_do_not_lock_the_owner_out_and_are_forgotten_in_time(home, monkeypatch):
    monkeypatch.setattr(accounts, "FAILURES_FOR_NAME_AT_ADDRESS", 1)
    guess(home, "Ada", THERE)

    assert sign_in(home, "Ada", PASSWORD, HERE)
    with pytest.raises(ThrottledError):
        sign_in(home, "Ada", PASSWORD, THERE)
    monkeypatch.setattr(accounts, "THROTTLE_WINDOW", timedelta(0))
    assert sign_in(home, "Ada", PASSWORD, THERE)


@pytest.mark.parametrize(
    ("limit", "name", "address"), [("FAILURES_FOR_ADDRESS", "Grace", HERE), ("FAILURES_FOR_NAME", "Ada", THERE)]
)
def test_changing_the_name_or_the_address_does_not_escape_the_throttle(home, monkeypatch, limit, name, address):
    monkeypatch.setattr(accounts, limit, 1)
    guess(home, name, address)

    with pytest.raises(ThrottledError):
        sign_in(home, "Ada", PASSWORD, HERE)
