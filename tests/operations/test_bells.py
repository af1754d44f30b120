"""Waking a worker. A wait of an hour that nothing ended would hang the test."""

from threading import Timer

import pytest
from kombu import Connection

from config.operations import bells, file_queue

HOUR = 3600


@pytest.mark.parametrize("is_plain_file", [False, True])
def test_each_ring_ends_a_wait(tmp_path, is_plain_file):
    bell = tmp_path / "bell"
    if is_plain_file:
        bell.touch()
    bells.ring(bell)
    with bells.listening([bell], deaf_seconds=HOUR) as wait:
        bells.ring(bell)
        Timer(0.01, bells.ring, [bell]).start()
        wait(HOUR)
        wait(HOUR)
    assert bell.is_fifo()


def test_a_bell_that_cannot_be_made_is_polled(tmp_path):
    bell = tmp_path / "absent" / "bell"
    with bells.listening([bell], deaf_seconds=0.01) as wait:
        bells.ring(bell)
        wait(HOUR)
    assert not bell.parent.exists()


def test_a_task_wakes_the_worker_of_its_queue(tmp_path, monkeypatch):
    monkeypatch.setattr(file_queue, "LOOK_SECONDS", HOUR)
    options = {"transport": file_queue.Transport, "transport_options": {"folder": tmp_path}}
    with Connection(**options) as sender, Connection(**options) as worker:
        tasks = worker.SimpleQueue("rung", no_ack=True)
        with pytest.raises(tasks.Empty):
            tasks.get(timeout=0.01)
        sending = Timer(0.05, sender.SimpleQueue("rung").put, ["task"])
        sending.start()
        assert tasks.get(timeout=HOUR).payload == "task"
        sending.join()
