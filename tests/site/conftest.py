from datetime import UTC, datetime

import pytest


@pytest.fixture
def at_noon(time_machine):
    time_machine.move_to(datetime(2027, 1, 13, 12, tzinfo=UTC))
