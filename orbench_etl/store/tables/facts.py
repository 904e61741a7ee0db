"""Small named facts about a home."""

from sqlmodel import Field, SQLModel

DEMO = "demo"
"""Present in a home that holds demo data. Its value is the port on which the stand-in web was last served."""


class Fact(SQLModel, table=True):
    __tablename__ = "facts"

    name: str = Field(primary_key=True)
    value: str
