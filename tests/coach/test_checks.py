"""The coach's checks, through the API. The hint worker's part runs as soon as it is queued."""

import pytest
from django.db import connection

from accounts.players import create_guest
from games.common import queue
from games.hints import coach, coach_worker
from games.models import Hint
from tests.support.accounts import send
from tests.support.deals import FREE, deciding_line, make_daily, make_free_deal
from tests.support.games import line_to_a_mistake

pytestmark = pytest.mark.usefixtures("transactional_db", "at_noon")

PROOF = FREE["australian"][1]


@pytest.fixture
def deal():
    return make_free_deal("australian")


@pytest.fixture
def lost(deal):
    """A line whose last move turns the stock over a 7♥ that could have been played."""
    return line_to_a_mistake(deal.opening(), PROOF)


@pytest.fixture
def check(client, deal, lost, monkeypatch):
    def work(task, *arguments, **_):
        assert task == coach.TASK
        coach_worker.answer(*arguments)
        connection.close()
        return True

    monkeypatch.setattr(queue, "send", work)
    monkeypatch.setattr("games.hints.advice.LONGEST_WAIT_SECONDS", 600)
    return lambda moves: send(client, "POST coach", deal=deal.pk, moves=moves)


@pytest.mark.parametrize("later", [0, 1, 6])
def test_it_finds_the_losing_move_however_far_play_has_gone_on(check, deal, lost, later):
    answer = check([*lost, *["s-w"] * later]).json()
    assert [deal.deck.split()[at] for at in answer.pop("cards")] == ["7H"]
    assert answer == {
        "verdict": "lost",
        "back_to": len(lost) - 1,
        "mistake": "s-w",
        "reason": "That buries the 7♥, which could have been played.",
    }
    assert not Hint.objects.exists()


def test_a_winnable_position_gives_no_move_away(check):
    nothing = {"back_to": None, "mistake": None, "reason": None, "cards": []}
    assert check(PROOF[:5]).json() == {"verdict": "won", **nothing}


def test_it_never_looks_at_a_secret_deal_or_a_run(client, deal):
    daily = make_daily("australian")
    assert send(client, "POST coach", deal=daily.deal_id, moves=[]).status_code == 404
    assert send(client, "POST coach", run="any", moves=[]).status_code == 422
    illegal = send(client, "POST coach", deal=deal.pk, moves=["w-f"])
    assert "Move 1 is illegal" in illegal.json()["detail"]


def test_it_has_a_rate_of_its_own(check, lost, settings):
    settings.RATE_LIMITS = True
    settings.RATES = settings.RATES | {"coach": "2/hour", "hints": "1/hour"}
    assert [check(lost).status_code for _ in range(3)] == [200, 200, 429]


def test_a_waiting_hint_goes_first(deal, lost, queued):
    player = create_guest()
    hint = Hint.objects.create(player=player, deal=deal)
    asked = Hint.objects.create(player=player, deal=deal, line=" ".join(lost), is_for_coach=True)
    coach_worker.answer(asked.pk)
    assert (Hint.objects.get(pk=asked.pk).verdict, len(queued)) == ("", 1)
    hint.delete()
    coach_worker.answer(*queued.pop())
    assert Hint.objects.get().verdict == "lost"


def test_in_a_rush_a_check_is_left_undecided_and_not_queued(check, deal, lost):
    waiting = Hint(player=create_guest(), deal=deal, is_for_coach=True)
    Hint.objects.bulk_create([waiting] * coach.MOST_WAITING)
    assert check(lost).json()["verdict"] == "unknown"


def test_a_coached_win_counts_but_sets_no_time(client, deal):
    win = deciding_line("australian", *FREE["australian"])
    for key, ms, coached in (("a", 60_000, True), ("b", 90_000, False)):
        game = {"key": key * 32, "deal": deal.pk, "moves": win, "ms": ms, "coached": coached}
        totals = send(client, "POST me/games", **game).json()["statistics"]["australian"]
    assert (totals["won"], totals["best_ms"], totals["recent_ms"]) == (2, 90_000, [90_000])
