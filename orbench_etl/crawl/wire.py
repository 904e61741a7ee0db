"""The crawl's messages as JSON."""

import json
import re
from dataclasses import asdict
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter
from pydantic_core import PydanticSerializationError

from orbench_etl.crawl.protocol import Known, Memo, Plan, Record, Role

T = TypeVar("T")

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


class Codec(Generic[T]):
    def __init__(self, kind: Any) -> None:
        self._adapter: TypeAdapter[T] = TypeAdapter(kind)

    def dump(self, value: T) -> str:
        """One line."""
        try:
            return self._adapter.dump_json(value).decode()
        except PydanticSerializationError:
            # A site that cuts a title inside an emoji leaves half of a character in its JSON.
            fields: Any = value
            return _HALF_A_CHARACTER.sub("\ufffd", json.dumps(asdict(fields), ensure_ascii=False, default=str))

    def load(self, text: str | bytes) -> T:
        return self._adapter.validate_json(text)


PLAN: Codec[Plan] = Codec(Plan)
KNOWN: Codec[tuple[Role, str, Known]] = Codec(tuple[Role, str, Known])
RECORD: Codec[Record] = Codec(Record)
MEMO: Codec[Memo] = Codec(Memo)
