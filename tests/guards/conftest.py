import pytest

from tests.guards.world import World


@pytest.fixture
def world(db):
    return World()
