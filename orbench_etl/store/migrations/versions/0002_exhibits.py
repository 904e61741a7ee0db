"""Format 2: exhibits and results, pictures, reviewers' roles, and no stored reading that only says `absent`."""

import hashlib
import json
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_OPEN_PARTS = {
    "metric": "unknown",
    "subset": "unspecified",
    "setting": None,
    "subject": "model",
    "unit": "unknown",
    "sample_size": None,
}


def upgrade() -> None:
    _create_exhibits()
    _create_reading_states()
    _derive_absent_readings()
    _extend_claims()
    _store_proposals()
    _extend_documents()
    _extend_decisions()
    _extend_sources()


def _create_exhibits() -> None:
    op.create_table(
        "contents",
        _key("sha256"),
        _required("method"),
        _optional("cause"),
        _required("data", sa.JSON()),
    )
    op.create_table(
        "exhibits",
        _key("id"),
        sa.Column("sha256", sa.String(), sa.ForeignKey("contents.sha256"), nullable=False, index=True),
        _required("position", sa.Integer()),
        _required("kind"),
        _optional("page", sa.Integer()),
        _required("locator"),
        _optional("caption"),
        _required("data", sa.JSON()),
    )
    op.create_table(
        "results",
        _key("id"),
        sa.Column("exhibit_id", sa.String(), sa.ForeignKey("exhibits.id"), nullable=False, index=True),
        _required("position", sa.Integer()),
        _required("data", sa.JSON()),
    )


def _create_reading_states() -> None:
    op.create_table("benchmark_sets", _key("id"), _required("methods", sa.JSON()))
    op.create_table(
        "reading_states",
        sa.Column("document_id", sa.String(), sa.ForeignKey("documents.id"), primary_key=True),
        _required("sha256"),
        sa.Column("benchmark_set_id", sa.String(), sa.ForeignKey("benchmark_sets.id"), nullable=False),
        _required("notices", sa.JSON()),
    )


def _derive_absent_readings() -> None:
    """Each document remembers the benchmarks that it was read for, under no method, so that it is due again."""
    connection = op.get_bind()
    readings, documents, sets, states = _tables("readings", "documents", "benchmark_sets", "reading_states")
    is_current = readings.c.current & sa.exists().where(
        documents.c.id == readings.c.document_id, documents.c.sha256 == readings.c.sha256
    )
    query = sa.select(readings.c.document_id, readings.c.sha256, readings.c.benchmark).where(is_current)
    rows, set_ids = connection.execute(query.order_by(readings.c.document_id)).all(), set()
    for (document_id, sha256), own in groupby(rows, key=lambda row: (row.document_id, row.sha256)):
        methods = dict.fromkeys(sorted(row.benchmark for row in own), "")
        set_id = hashlib.sha256(json.dumps(methods).encode()).hexdigest()
        if set_id not in set_ids:
            set_ids.add(set_id)
            connection.execute(sets.insert(), {"id": set_id, "methods": methods})
        state = {"document_id": document_id, "sha256": sha256, "benchmark_set_id": set_id, "notices": []}
        connection.execute(states.insert(), state)
    is_empty = (sa.cast(readings.c[name], sa.String()) == "[]" for name in ("mentions", "notices"))
    connection.execute(
        readings.delete().where(is_current, readings.c.outcome == "absent", ~readings.c.in_headline, *is_empty)
    )
    op.drop_column("readings", "method")


def _extend_claims() -> None:
    _add(
        "claims",
        _optional("read_label"),
        _optional("benchmark_label"),
        _required("proposed", sa.JSON(), "{}"),
        _required("overrides", sa.JSON(), "{}"),
    )
    _add(
        "sightings",
        _optional("picture"),
        _optional("dated"),
        _optional("exhibit_id", index=True),
        _optional("result_id", index=True),
    )


def _store_proposals() -> None:
    """Format 1 proposed only what filled a part that was open at approval, and worked that out when it was shown."""
    connection, [claims] = op.get_bind(), _tables("claims")
    has_proposal = sa.cast(claims.c.flags, sa.String()).contains("change_proposed")
    for claim in connection.execute(sa.select(claims).where(has_proposal)).mappings().all():
        read = claim["reading"]
        proposed = {name: read[name] for name, default in _OPEN_PARTS.items() if claim[name] == default != read[name]}
        connection.execute(claims.update().where(claims.c.id == claim["id"]).values(proposed=proposed))


def _extend_documents() -> None:
    _add(
        "documents",
        _required("run_by", default="makers"),
        _required("set_aside", sa.Boolean(), sa.false()),
        _optional("checked_sha256"),
    )
    op.create_index("ix_documents_sha256", "documents", ["sha256"])
    _add("revisions", _required("rendered", sa.Boolean(), sa.false()))
    op.create_table(
        "pictures",
        _key("revision_sha256"),
        sa.Column("position", sa.Integer(), primary_key=True),
        _required("url"),
        _required("description"),
        _optional("sha256", index=True),
        _optional("cause"),
    )


def _extend_decisions() -> None:
    with op.batch_alter_table("decisions") as decisions:
        decisions.alter_column("document_id", nullable=True)
    if op.get_bind().dialect.name == "sqlite":
        # SQLite alters a table by copying it, and the copy has no triggers.
        for change in ("update", "delete"):
            op.execute(
                f"CREATE TRIGGER decisions_no_{change} BEFORE {change} ON decisions FOR EACH ROW "
                "BEGIN SELECT RAISE(ABORT, 'decisions are append-only'); END"
            )
    op.create_index("ix_decisions_action", "decisions", ["action"])
    _add(
        "decisions",
        _optional("step", index=True),
        _optional("undoes", sa.Integer()),
        _optional("exhibit_id"),
        _required("reason_is_public", sa.Boolean(), sa.false()),
    )
    _add("registry_edits", _optional("step", index=True))
    _add("accounts", _required("role", default="curator"))
    op.create_table(
        "assignments", _key("reviewer"), _required("document_id"), _required("seen_at", sa.DateTime(timezone=True))
    )


def _extend_sources() -> None:
    _add(
        "source_states", _optional("last_worked_at", sa.DateTime(timezone=True)), _optional("complete_since", sa.Date())
    )
    op.execute(
        "UPDATE source_states SET last_worked_at = "
        "CASE WHEN outcome IN ('ok', 'unchanged', 'gone_quiet') THEN last_checked_at ELSE last_changed_at END"
    )


def _tables(*names: str) -> list[sa.Table]:
    metadata = sa.MetaData()
    return [sa.Table(name, metadata, autoload_with=op.get_bind()) for name in names]


def _add(table: str, *columns: sa.Column[Any]) -> None:
    for column in columns:
        op.add_column(table, column)


def _key(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.String(), primary_key=True)


def _required(name: str, kind: Any = sa.String, default: Any = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default)


def _optional(name: str, kind: Any = sa.String, *, index: bool = False) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=True, index=index)
