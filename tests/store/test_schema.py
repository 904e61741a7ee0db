from concurrent.futures import ThreadPoolExecutor

from orbench_etl.store import schema


def test_threads_that_migrate_at_once_each_get_their_own_tables():
    formats = schema.known_formats() * 2
    with ThreadPoolExecutor(len(formats)) as threads:
        found = list(threads.map(schema.table_names.__wrapped__, formats))

    assert found == [schema.table_names(each) for each in formats]
