"""Who waits for a service that has failed. `test_unresponsive_services` has real ones."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from accounts import breaker
from tests.support.processes.programs import wait_for


def test_while_one_tries_again_the_first_to_come_waits_and_the_crowd_is_refused(monkeypatch):
    def ask():
        with service.attempt():
            return "answer"

    monkeypatch.setattr(breaker, "_PATIENT_SECONDS", 120)
    service = breaker.Breaker(TimeoutError, patient_callers=1)
    with pytest.raises(TimeoutError), service.attempt():
        raise TimeoutError("silent")
    with ThreadPoolExecutor() as threads:
        with service.attempt():
            first = threads.submit(ask)
            wait_for(lambda: service._waited, "the first to wait")
            with pytest.raises(TimeoutError, match="silent"):
                ask()
        assert [first.result(), ask()] == ["answer"] * 2
