"""Alembic's entry point. `store.schema` passes in a connection that is already in a transaction."""

from alembic import context

from orbench_etl.store.tables import all_tables

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=all_tables(),
    render_as_batch=True,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
