from datetime import timedelta

import pytest

from games.common import days
from games.engine import variants
from games.models import ProvedDeal
from games.runs import fair_play, ranking, store
from tests.support.deals import make_daily, start_run
from tests.support.hands import by_hand, by_script, play_out, stalled

pytestmark = pytest.mark.usefixtures("db", "at_noon")

THINK_MS = 4000


@pytest.fixture(autouse=True)
def _fair_play(settings):
    settings.FAIR_PLAY = True


def rank(run):
    return ranking.current().rank_of(run.pk)


def padded(steps, wait_ms, times):
    """Takes the first move back and makes it again."""
    return [steps[0], *[(wait_ms, "undo"), (wait_ms, steps[0][1])] * times, *steps[1:]]


def later(time_machine):
    time_machine.shift(timedelta(minutes=10))


@pytest.mark.parametrize("game", variants())
def test_a_script_is_held_and_an_expert_is_not(game):
    daily = make_daily(game)
    for wait_ms in (0, 100):
        script = play_out(daily, by_script(game, wait_ms))
        assert (script.status, rank(script)) == ("won", None)
        assert ranking.why_unranked(script.pk) == "held"
    assert rank(play_out(daily, by_hand(game, a_second=3))) == 1


@pytest.mark.parametrize("game", ["golf", "tripeaks", "penguin"])
def test_twice_an_experts_pace_is_still_not_held(game):
    assert rank(play_out(make_daily(game), by_hand(game, a_second=6))) == 1


@pytest.mark.parametrize("game", ["penguin", "golf"])
def test_padding_with_undos_hides_no_script(game):
    assert play_out(make_daily(game), padded(by_script(game, 100), 100, 200)).review == "held"


def test_padding_with_turns_of_the_stock_hides_no_script():
    round_the_stock = [(100, "s-w")] * 24 + [(100, "w-s")]
    steps = round_the_stock * 10 + by_script("klondike", 100)
    assert play_out(make_daily("klondike"), steps).review == "held"


def test_racing_through_the_stock_on_a_held_key_is_not_held():
    round_the_stock = [(30, "s-w")] * 24 + [(30, "w-s")]
    assert rank(play_out(make_daily("klondike"), round_the_stock * 8 + by_hand("klondike"))) == 1


@pytest.mark.parametrize("way_back", [["restart"], ["undo"] * 80])
def test_going_back_and_holding_the_redo_key_is_not_held(way_back):
    steps = by_hand("spider", a_second=4)
    again = [(30, step) for step in [*way_back, *(move for _, move in steps[:80])]]
    assert rank(play_out(make_daily("spider"), steps[:80] + again * 3 + steps[80:])) == 1


@pytest.mark.parametrize("game", ["tripeaks", "penguin"])
def test_a_burst_after_a_freeze_is_not_held(game):
    daily = make_daily(game)
    for start_ms in range(0, 9000, 1500):
        assert rank(play_out(daily, stalled(by_hand(game), start_ms, 3000)))


def test_500_moves_queued_through_an_outage_are_not_held():
    steps = padded(by_hand("freecell", a_second=1), 400, 220)
    queued = stalled(steps, 0, sum(wait for wait, _ in steps) + 1)
    assert len(queued) > 500 and {wait for wait, _ in queued[1:]} == {0}
    run = play_out(make_daily("freecell"), queued)
    assert (run.review, rank(run)) == ("", 1)


def test_a_very_short_game_is_neither_held_nor_flagged():
    run = start_run(make_daily("golf"))
    run.log = "300:t1-w 450:s-w 500:s-w 800:t7-w "
    run.ms, run.moves, run.finished_at = 800, 4, run.started_at
    fair_play.assess(run)
    assert (run.review, run.signs) == ("", "")


def test_nothing_is_held_with_fair_play_off(settings):
    settings.FAIR_PLAY = False
    assert rank(play_out(make_daily("golf"), by_script("golf"))) == 1


def test_a_win_from_the_archive_troubles_no_moderator():
    daily = make_daily("golf", days.today() - timedelta(days=5))
    assert play_out(daily, by_script("golf")).review == ""


@pytest.mark.parametrize(
    ("steps", "signs"),
    [
        (by_hand("freecell", 1), "perfect"),
        (by_hand("freecell", 1, pause_ms=THINK_MS), ""),
        (padded(by_hand("freecell", 1), 900, 1), ""),
        (by_script("freecell", 2500), "regular"),
        (by_script("freecell", 400), "perfect regular"),
    ],
)
def test_softer_signs_flag_a_run_and_leave_it_ranked(steps, signs):
    run = play_out(make_daily("freecell"), steps)
    assert (run.signs, run.review, rank(run)) == (signs, "flagged" if signs else "", 1)


def test_a_line_copied_from_another_player_is_flagged_and_the_original_is_not(time_machine):
    daily = make_daily("freecell")
    original = play_out(daily, by_hand("freecell", 1, pause_ms=THINK_MS))
    later(time_machine)
    copy = play_out(daily, padded(by_hand("freecell", 2, seed=1, pause_ms=THINK_MS), 700, 1))
    assert (original.signs, copy.signs, rank(copy)) == ("", "copied", 1)


def test_the_same_moves_on_another_deal_are_no_copy(time_machine):
    steps = by_hand("freecell", 1, pause_ms=THINK_MS)
    play_out(make_daily("freecell"), steps)
    time_machine.shift(timedelta(days=1))
    assert play_out(make_daily("freecell", suits="SHDC"), steps).signs == ""


def test_a_crowd_that_finds_one_line_in_golf_stays_out_of_the_queue(time_machine):
    daily = make_daily("golf")
    ProvedDeal.objects.update(par=daily.deal.par - 1)  # their line is good, and not the best
    signs = []
    for seed, pause_ms in enumerate([THINK_MS, 0, THINK_MS, 0, 0, THINK_MS, 0]):
        signs.append(play_out(daily, by_hand("golf", seed=seed, pause_ms=pause_ms)).signs)
        later(time_machine)
    assert signs == ["", "copied", "", "", "", "", ""]


def test_following_hints_is_no_sign(time_machine):
    daily = make_daily("freecell")
    for seed in range(2):
        run = start_run(daily)
        store.mark_assisted(run.pk)
        assert play_out(daily, by_hand("freecell", 1, seed), run=run).review == ""
        later(time_machine)
