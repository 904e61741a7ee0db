"""An asset's rows: kept in the home's database, which all workers share, and previewed in its metadata."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from dagster import (
    AssetKey,
    DataVersion,
    InitResourceContext,
    InputContext,
    IOManager,
    MetadataValue,
    Output,
    OutputContext,
    TableMetadataValue,
    TableRecord,
    io_manager,
)

from orbench_etl.defs.resources import HomeResource, opened
from orbench_etl.domain.errors import NotFoundError
from orbench_etl.store.tables.facts import Fact

ROWS = "rows"
"""The key of the IO manager."""
_PREVIEW_ROWS = 10

Rows = Sequence[Mapping[str, Any]]


class _RowsIOManager(IOManager):
    def __init__(self, home: HomeResource) -> None:
        self.home = home

    def handle_output(self, context: OutputContext, obj: Rows) -> None:
        with opened(self.home) as home, home.write() as session:
            session.merge(Fact(name=_fact_name(context.asset_key), value=_as_json(obj)))

    def load_input(self, context: InputContext) -> Any:
        with opened(self.home) as home, home.read() as session:
            if fact := session.get(Fact, _fact_name(context.asset_key)):
                return json.loads(fact.value)
            raise NotFoundError(f"{context.asset_key.to_user_string()} has no rows yet. Run the job `publish`.")


@io_manager(required_resource_keys={"home"})
def rows_io_manager(context: InitResourceContext) -> IOManager:
    return _RowsIOManager(context.resources.home)


def rows_output(rows: Rows, metadata: Mapping[str, Any], name: str = "result") -> Output[Rows]:
    """Its data version is a hash of the rows, so what depends on it is stale only when they have changed."""
    version = DataVersion(hashlib.sha256(_as_json(rows).encode()).hexdigest())
    return Output(rows, name, {"dagster/row_count": len(rows), **metadata}, version)


def preview(records: Iterable[Mapping[str, object]], columns: Sequence[str]) -> TableMetadataValue | str:
    """A table, never Markdown: the cells come from documents."""
    rows = [
        TableRecord({name: "" if record[name] is None else str(record[name]) for name in columns})
        for record in islice(records, _PREVIEW_ROWS)
    ]
    return MetadataValue.table(rows) if rows else "No rows."


def _fact_name(key: AssetKey) -> str:
    return f"asset:{key.to_user_string()}"


def _as_json(rows: Rows) -> str:
    return json.dumps(rows, default=str)
