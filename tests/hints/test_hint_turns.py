"""Many hints at once, on a clock that only the searches move. The benchmark times real ones."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.players import create_guest
from games import engine, solver
from games.hints import advice, worker
from games.models import Hint
from tests.support.deals import make_free_deal

pytestmark = pytest.mark.usefixtures("db")

EASY, MIDDLING, HARD, HOPELESS = 0.005, 0.2, 1.1, 100


@pytest.fixture
def ask_at_once(queued, monkeypatch, time_machine):
    """Takes the seconds that each position needs, and gives the verdicts that came in time."""
    time_machine.move_to(timezone.now(), tick=False)
    deal, player = make_free_deal("golf"), create_guest()
    proof = tuple(map(engine.parse_move, deal.proof.split()))
    monkeypatch.setattr(worker, "shorten", lambda position, moves: moves)
    monkeypatch.setattr(worker, "tidy", lambda position, moves: moves)

    def ask_at_once(needs):
        def solve(position, seconds):
            time_machine.shift(timedelta(seconds=min(seconds, need_of[task[0]])))
            is_won = seconds >= need_of[task[0]]
            return solver.Solution("won", proof) if is_won else solver.Solution("unknown")

        monkeypatch.setattr(solver, "solve", solve)
        need_of = {Hint.objects.create(player=player, deal=deal).pk: need for need in needs}
        queued.extend([pk] for pk in need_of)
        deadline = timezone.now() + timedelta(seconds=advice.LONGEST_WAIT_SECONDS)
        while queued:
            worker.answer(*(task := queued.pop(0)))
            assert timezone.now() < deadline
        return list(Hint.objects.order_by("pk").values_list("verdict", flat=True))

    return ask_at_once


def test_hard_positions_at_the_head_of_the_queue_cost_the_others_nothing(ask_at_once):
    verdicts = ask_at_once([*[HOPELESS] * 4, *[MIDDLING] * 2, *[EASY] * 24])
    assert verdicts == ["unknown"] * 4 + ["won"] * 26


@pytest.mark.parametrize("others", [0, 20])
def test_a_long_search_gets_the_time_that_is_left(ask_at_once, others):
    assert set(ask_at_once([HARD, *[EASY] * others])) == {"won"}
