"""Reviewers' accounts, their signed-in browsers, and recent attempts to sign in."""

from datetime import datetime

from sqlmodel import Field, SQLModel


class Account(SQLModel, table=True):
    __tablename__ = "accounts"

    key: str = Field(primary_key=True)
    """The name, without the differences of case and spacing that nobody means."""
    name: str
    password_hash: str
    created_at: datetime
    role: str = "curator"


class Login(SQLModel, table=True):
    __tablename__ = "logins"

    token_sha256: str = Field(primary_key=True)
    """Only the browser has the token itself, so a backup signs nobody in."""
    account_key: str = Field(foreign_key="accounts.key", index=True)
    expires_at: datetime


class LoginAttempt(SQLModel, table=True):
    """One that failed, or is being checked."""

    __tablename__ = "login_attempts"

    id: int | None = Field(default=None, primary_key=True)
    name_sha256: str
    """Hashed, because people type their password into the wrong field."""
    address: str
    attempted_at: datetime
