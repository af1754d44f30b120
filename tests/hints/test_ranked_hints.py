"""Hints in a ranked run, through a real queue and worker."""

from games.engine import History, finishing_moves, play_line
from games.solver import solve
from tests.support.deals import KNOWN
from tests.support.positions import dealt
from tests.support.processes.programs import wait_for


def ask_until_answered(line):
    """Asks until the hint is no guess, which it is while the worker is still compiling."""

    def ask():
        line.send(type="hint")
        hint = line.receive("hint")
        return hint["verdict"] != "unknown" and hint

    return wait_for(ask, "the hint worker", seconds=600)


def test_following_hints_wins_from_a_position_of_the_players_own_and_is_assisted(bot):
    line = bot.start("penguin")
    history = History(dealt("penguin", KNOWN["penguin"][0]))
    moves = iter(["t1-c7"])
    while finishing_moves(history.position) is None:
        move = next(moves, None) or ask_until_answered(line)["move"]
        history.step(move)
        line.play([move], first_seq=len(history.line))
        assert len(history.line) < 200
    line.receive("won")
    assert bot.board("penguin")["me"]["assisted"]
    line.send(type="hint")
    assert line.receive("error")["reason"] == "The run is over."


def test_a_hint_in_a_lost_position_says_how_far_back_the_last_win_lies(bot):
    line = bot.start("australian")
    line.play(["s-w"] * 24)
    hint = ask_until_answered(line)
    assert (hint["verdict"], hint["move"], hint["seq"]) == ("lost", None, 24)
    opening = dealt("australian", KNOWN["australian"][0])
    around = [play_line(opening, ["s-w"] * (hint["back_to"] + more)) for more in (0, 1)]
    assert [solve(position).verdict for position in around] == ["won", "lost"]
    assert bot.connect().state["assisted"]
