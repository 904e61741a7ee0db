"""Reviewers' accounts: passwords, signing in and out, and the limit on guessing."""

import hashlib
import math
import secrets
import unicodedata
from datetime import UTC, datetime, timedelta
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from sqlmodel import Session, col, delete, select

from orbench_etl.domain.errors import InputError, NotFoundError, OrbenchError
from orbench_etl.review.validation import reviewer_name
from orbench_etl.review.vocabulary import Role
from orbench_etl.store.home import Home
from orbench_etl.store.tables.accounts import Account, Login, LoginAttempt

LOGIN_LIFETIME = timedelta(hours=12)
SHORTEST_PASSWORD = 10
THROTTLE_WINDOW = timedelta(minutes=15)
# The limit for a name alone is high, so that a stranger at one address cannot lock its owner out.
FAILURES_FOR_NAME_AT_ADDRESS = 5
FAILURES_FOR_ADDRESS = 20
FAILURES_FOR_NAME = 50

_hasher = PasswordHasher()


class WrongPasswordError(OrbenchError):
    def __init__(self) -> None:
        super().__init__("The name or the password is wrong.")


class ThrottledError(OrbenchError):
    def __init__(self, wait: timedelta) -> None:
        self.seconds = math.ceil(wait.total_seconds())
        super().__init__(f"Too many failed attempts. Try again in {math.ceil(self.seconds / 60)} min.")


def add_account(home: Home, name: str, password: str, role: Role = Role.CURATOR) -> str:
    """Returns the name as decisions will carry it."""
    name, hashed = reviewer_name(name), _hashed(password)
    with home.write() as session:
        if session.get(Account, _key(name)):
            raise InputError(f"{name} has an account already. `orbench users password` sets a new password.")
        session.add(Account(key=_key(name), name=name, password_hash=hashed, role=role, created_at=datetime.now(UTC)))
    return name


def set_password(home: Home, name: str, password: str) -> None:
    """Also signs the account out everywhere, and lifts its throttle."""
    hashed = _hashed(password)
    with home.write() as session:
        account = _get_account(session, name)
        account.password_hash = hashed
        session.exec(delete(Login).where(col(Login.account_key) == account.key))
        session.exec(delete(LoginAttempt).where(col(LoginAttempt.name_sha256) == _digest(account.key)))


def set_role(home: Home, name: str, role: Role) -> None:
    with home.write() as session:
        _get_account(session, name).role = role


def remove_account(home: Home, name: str) -> None:
    with home.write() as session:
        account = _get_account(session, name)
        session.exec(delete(Login).where(col(Login.account_key) == account.key))
        session.delete(account)


def list_accounts(home: Home) -> list[Account]:
    with home.read() as session:
        return list(session.exec(select(Account).order_by(Account.key)))


def sign_in(home: Home, name: str, password: str, address: str) -> str:
    """Returns the token that the browser keeps."""
    now, name_sha256 = datetime.now(UTC), _digest(_key(name))
    with home.write() as session:
        # Counted before the password is checked, so that guesses sent at once are limited too.
        _count_attempt(session, LoginAttempt(name_sha256=name_sha256, address=address, attempted_at=now))
        account = session.get(Account, _key(name))
    checked = account.password_hash if account else _decoy_hash()
    if not _matches(checked, password):
        raise WrongPasswordError

    token = secrets.token_urlsafe(32)
    with home.write() as session:
        account = session.get(Account, _key(name))
        if account is None or account.password_hash != checked:
            raise WrongPasswordError
        own_attempts = (col(LoginAttempt.name_sha256) == name_sha256, col(LoginAttempt.address) == address)
        session.exec(delete(LoginAttempt).where(*own_attempts))
        session.exec(delete(Login).where(col(Login.expires_at) <= now))
        session.add(Login(token_sha256=_digest(token), account_key=account.key, expires_at=now + LOGIN_LIFETIME))
    return token


def signed_in_account(home: Home, token: str) -> Account | None:
    is_valid = (Login.token_sha256 == _digest(token), Login.expires_at > datetime.now(UTC))
    with home.read() as session:
        return session.exec(select(Account).join(Login).where(*is_valid)).first()


def sign_out(home: Home, token: str) -> None:
    with home.write() as session:
        session.exec(delete(Login).where(col(Login.token_sha256) == _digest(token)))


def is_same_name(one: str, other: str) -> bool:
    return _key(one) == _key(other)


def _count_attempt(session: Session, attempt: LoginAttempt) -> None:
    expired = attempt.attempted_at - THROTTLE_WINDOW
    session.exec(delete(LoginAttempt).where(col(LoginAttempt.attempted_at) <= expired))
    by_name, by_address = LoginAttempt.name_sha256 == attempt.name_sha256, LoginAttempt.address == attempt.address
    for limit, conditions in (
        (FAILURES_FOR_NAME_AT_ADDRESS, (by_name, by_address)),
        (FAILURES_FOR_ADDRESS, (by_address,)),
        (FAILURES_FOR_NAME, (by_name,)),
    ):
        newest_first = select(LoginAttempt.attempted_at).where(*conditions).order_by(col(LoginAttempt.id).desc())
        if oldest_counted := session.exec(newest_first.offset(limit - 1).limit(1)).first():
            raise ThrottledError(oldest_counted - expired)
    session.add(attempt)


def _get_account(session: Session, name: str) -> Account:
    account = session.get(Account, _key(name))
    if account is None:
        raise NotFoundError(f"No account has the name {name}. `orbench users list` shows the names.")
    return account


def _hashed(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise InputError(f"The password is too short. Use at least {SHORTEST_PASSWORD} characters.")
    return _hasher.hash(_as_bytes(password))


def _matches(hashed: str, password: str) -> bool:
    try:
        return _hasher.verify(hashed, _as_bytes(password))
    except (VerificationError, InvalidHashError):
        return False


@cache
def _decoy_hash() -> str:
    """An unknown name takes as long to refuse as a known one."""
    return _hasher.hash(secrets.token_urlsafe())


def _as_bytes(password: str) -> bytes:
    """A terminal and a browser may compose an accented letter differently."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
