"""Who waits for a service that has failed. `test_unresponsive_services` has real ones."""

from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from accounts import breaker


def test_while_one_tries_again_the_first_to_come_waits_and_the_crowd_is_refused(monkeypatch):
    def ask():
        with service.attempt():
            return "answer"

    monkeypatch.setattr(breaker, "PATIENT_SECONDS", 120)
    service = breaker.Breaker(TimeoutError, patient_callers=1)
    with pytest.raises(TimeoutError), service.attempt():
        raise TimeoutError("silent")
    with ThreadPoolExecutor() as threads:
        with service.attempt():
            pair = {threads.submit(ask), threads.submit(ask)}
            refused = next(as_completed(pair))
            assert isinstance(refused.exception(), TimeoutError)
            [first] = pair - {refused}
            with pytest.raises(TimeoutError, match="silent"):
                ask()
        assert [first.result(), ask()] == ["answer"] * 2
