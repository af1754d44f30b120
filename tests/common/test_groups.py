"""Work that is done for many callers at once, and when a rush is on."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import IntegrityError

from games.common import groups, rush
from games.common.groups import Grouped


@pytest.fixture(autouse=True)
def without_a_database(monkeypatch):
    monkeypatch.setattr(groups, "in_thread", asyncio.to_thread)


def ask_all(grouped, items, cancelled=None):
    async def ask():
        asking = [asyncio.ensure_future(grouped.ask(item)) for item in items]
        await asyncio.sleep(0)
        if cancelled is not None:
            asking[cancelled].cancel()
        return await asyncio.gather(*asking, return_exceptions=True)

    return asyncio.run(ask())


def test_callers_share_one_call_even_if_the_first_leaves():
    calls = []
    grouped = Grouped(lambda items: calls.append(items) or [item * 2 for item in items])
    assert ask_all(grouped, range(150), cancelled=0)[1:] == list(range(2, 300, 2))
    assert sorted(map(len, calls)) == [50, 100]
    assert grouped.do(21) == 42


def test_a_failure_reaches_its_whole_group_and_no_later_one():
    grouped = Grouped(lambda items: [1 // item for item in items])
    assert [type(each) for each in ask_all(grouped, [1, 0])] == [ZeroDivisionError] * 2
    with pytest.raises(ZeroDivisionError):
        grouped.do(0)
    assert grouped.do(1) == 1


def test_a_refused_row_fails_only_its_own_caller(monkeypatch):
    monkeypatch.setattr(rush, "is_on", lambda: True)
    monkeypatch.setattr(groups, "GATHER_SECONDS", 0.2)

    def store(items):
        if "clash" in items:
            raise IntegrityError
        return items

    with ThreadPoolExecutor(2) as threads:
        grouped = Grouped(store)
        fine, refused = [threads.submit(grouped.do, item) for item in ("fine", "clash")]
    assert fine.result() == "fine"
    assert isinstance(refused.exception(), IntegrityError)


def test_a_rush_needs_many_and_a_queue_and_lasts_while_many_come(monkeypatch):
    now, midnight = [0.0], rush.Rush()
    monkeypatch.setattr(rush, "time", SimpleNamespace(monotonic=lambda: now[0]))

    def come(each_second, ahead):
        for _ in range(3 * each_second):
            now[0] += 1 / each_second
            midnight.note_arrival(ahead)
        return midnight.is_on()

    assert not come(200, ahead=1)
    now[0] += 1
    assert not come(10, ahead=100)
    assert come(50, ahead=rush.QUEUE)
    assert come(50, ahead=0)
    assert not come(10, ahead=0)
