from functools import partial

import pytest

from tests.support.tournaments import Evening


@pytest.fixture
def evening(db, time_machine, commits, queued, settings):
    settings.FAIR_PLAY = True
    return partial(Evening, time_machine)
