import pytest

from tests.support.sites import Web


@pytest.fixture
def web():
    with Web() as sites:
        yield sites
