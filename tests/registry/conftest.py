import pytest

from orbench_etl.catalog.models import shipped_models
from orbench_etl.registry.registry import Registry


@pytest.fixture(scope="session")
def shipped():
    return Registry.of(shipped_models())
