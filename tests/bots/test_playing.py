"""The bots' games, replayed by the engine."""

from functools import cache
from itertools import pairwise
from random import Random

import pytest

from games.bots.playing import LONGEST_MS, play, play_untimed
from games.bots.strengths import ORDINARY, STRENGTHS
from games.engine import History, deal, finishing_moves, is_won, parse_move, play_line, variants
from games.engine.safety import is_safe
from games.solver import solve
from tests.solver.odd_variants import ODD_VARIANTS, shuffle_of
from tests.support.deals import KNOWN, make_daily
from tests.support.hands import play_out
from tests.support.positions import dealt, shuffled

WEAKEST, STRONGEST = STRENGTHS[0], STRENGTHS[-1]


def known(game):
    return dealt(game, KNOWN[game][0])


@cache
def game_of(game, strength, seed=0):
    return play(known(game), strength, seed)


def first_win(game, strength):
    return next(each for seed in range(5) if (each := game_of(game, strength, seed)).is_won)


def texts(played):
    return [text for _, text in played.steps]


def waits(played):
    return [(ms - before, text) for (before, _), (ms, text) in pairwise([(0, ""), *played.steps])]


def check_by_the_engine(opening, played):
    history = History(opening)
    for text in texts(played):
        assert finishing_moves(history.position) is None
        history.step(text)
    assert played.is_won == (finishing_moves(history.position) is not None)
    assert played.is_won == is_won(play_line(history.position, played.finish))
    assert all(wait > 0 for wait, _ in waits(played))
    if played.is_won:
        assert played.ms == played.steps[-1][0]
    else:
        assert max((ms for ms, _ in played.steps), default=0) < played.ms <= LONGEST_MS


@pytest.mark.parametrize("game", variants())
def test_a_game_is_legal_and_ends_at_the_deciding_move(game):
    for strength in (WEAKEST, ORDINARY, STRONGEST):
        check_by_the_engine(known(game), game_of(game, strength))


@pytest.mark.parametrize("name", ODD_VARIANTS)
def test_bots_play_by_added_rules(name):
    for seed, strength in enumerate((WEAKEST, ORDINARY)):
        opening = shuffle_of(ODD_VARIANTS[name], seed)
        played = play(opening, strength, seed)
        assert played.steps
        check_by_the_engine(opening, played)


@pytest.mark.parametrize("game", [game for game in variants() if known(game).face_down])
def test_cards_not_yet_seen_change_nothing_that_a_bot_does(game):
    opening, played = known(game), game_of(game, ORDINARY)
    history, moments = History(opening), []
    for count, text in enumerate(texts(played), start=1):
        unseen = sorted(opening.face_down - history.seen)
        if history.step(text) and len({opening.deck[at] for at in unseen}) > 1:
            moments.append((count, unseen))

    for count, unseen in (moments[0], moments[len(moments) // 2], moments[-1]):
        deck, chance = list(opening.deck), Random(count)
        while tuple(deck) == opening.deck:
            for at, other in zip(unseen, chance.sample(unseen, len(unseen)), strict=True):
                deck[at] = opening.deck[other]
        swapped = play(deal(opening.variant, tuple(deck)), ORDINARY, 0)
        assert swapped.steps[:count] == played.steps[:count]


@pytest.mark.parametrize("game", ["freecell", "klondike", "spider", "yukon"])
def test_a_seed_gives_one_game_and_other_seeds_other_moves(game):
    assert play(known(game), ORDINARY, 0) == game_of(game, ORDINARY)
    assert len({tuple(texts(game_of(game, ORDINARY, seed))) for seed in range(5)}) == 5


@pytest.mark.usefixtures("db", "at_noon")
@pytest.mark.parametrize("game", variants())
def test_the_strongest_wins_and_the_referee_suspects_nothing(game, settings):
    settings.FAIR_PLAY = True
    run = play_out(make_daily(game), waits(first_win(game, STRONGEST)))
    assert run.status == "won"
    assert run.signs == ""


def test_safe_moves_are_quick_and_others_take_a_persons_time():
    history, safe, chosen = History(known("freecell")), [], []
    for wait, text in waits(first_win("freecell", ORDINARY)):
        if text not in ("undo", "restart"):
            (safe if is_safe(history.position, parse_move(text)) else chosen).append(wait)
        history.step(text)
    assert max(safe) < 100 < 500 < min(chosen)
    assert max(chosen) > 3 * sorted(chosen)[len(chosen) // 2]


def test_on_a_lost_deal_a_bot_undoes_and_restarts_and_then_gives_up():
    opening = shuffled("golf", 2)
    assert solve(opening).verdict == "lost"
    played = play(opening, ORDINARY, 0)
    check_by_the_engine(opening, played)
    assert (played.is_won, played.finish) == (False, [])
    assert {"undo", "restart"} <= set(texts(played))
    assert 60_000 < played.ms < 20 * 60_000


def test_the_strongest_needs_fewer_steps_than_the_weakest_and_loses_less():
    weak, strong = (
        [play_untimed(shuffled("freecell", seed), strength, 0) for seed in range(20)]
        for strength in (WEAKEST, STRONGEST)
    )
    assert sum(each.finish is None for each in strong) < sum(each.finish is None for each in weak)
    assert sum(len(each.steps) for each in strong) < 0.8 * sum(len(each.steps) for each in weak)
