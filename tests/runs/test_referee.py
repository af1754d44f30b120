import pytest

from games.engine import variants
from games.runs import messages, store
from games.runs import referee as run_referee
from games.runs.referee import Referee, RefusedError
from tests.support.deals import deciding_line, make_daily, start_run, win_run

pytestmark = pytest.mark.usefixtures("db", "at_noon")


@pytest.mark.parametrize("game", variants())
def test_a_card_leaves_the_server_only_when_it_turns_up(game):
    referee = Referee(start_run(make_daily(game)))
    told = {face["at"] for face in messages.state(referee, 0, 0)["seen"]}
    turned_up = set()
    for seq, move in enumerate(deciding_line(game), start=1):
        position = referee.history.position
        turned_up |= set(range(len(position.deck))) - position.face_down
        assert told == turned_up
        piles = messages.state(referee, 0, 0)["piles"].values()
        assert sum(pile.count("??") for pile in piles) == len(position.face_down)
        told |= set(referee.judge(seq, move, 0))
    assert referee.ending.status == "won"


def test_a_finished_run_reads_back_as_it_ended():
    run = win_run(start_run(make_daily("klondike")))
    state = messages.state(Referee(run), 0, 0)
    assert state["line"] == [step.text for step in store.final_line(run)]
    assert (state["status"], len(state["line"]), len(state["seen"])) == ("won", run.moves, 52)


def test_a_runs_clock_does_not_go_back_with_the_systems():
    run = start_run(make_daily("australian"))
    referee, start = Referee(run), run.started_at.timestamp()
    referee.judge(1, "s-w", start + 5)
    referee.judge(2, "s-w", start - 60)
    assert [step.ms for step in referee.take_unsaved().steps] == [5000, 5000]


def test_a_run_has_a_limit_on_its_steps(monkeypatch):
    monkeypatch.setattr(run_referee, "MOST_STEPS", 1)
    referee = Referee(start_run(make_daily("australian")))
    referee.judge(1, "s-w", 0)
    with pytest.raises(RefusedError, match="at most 1 moves"):
        referee.judge(2, "s-w", 0)
