import pytest

from tests.support.clubs import Club


@pytest.fixture
def club(db, at_noon):
    return Club()
