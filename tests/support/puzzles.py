"""Stored puzzles, and players who answer them."""

import json
from dataclasses import replace
from itertools import permutations
from pathlib import Path

from games.models import FreeGame, ProvedDeal
from games.models.puzzle import Mistake, StoredPuzzle
from games.models.run import new_key
from games.puzzles import rush, stock
from games.tactics.puzzle import Puzzle
from tests.support.deals import make_free_deal

_LINES = (Path(__file__).parents[1] / "vectors" / "puzzles.jsonl").read_text().splitlines()
KNOWN = {each["game"]: Puzzle.from_json(each) for each in map(json.loads, _LINES)}
PENGUIN = KNOWN["penguin"]
RIGHT, WRONG, IDLE = next(iter(PENGUIN.wins)), next(iter(PENGUIN.losses)), PENGUIN.idle[0]


def twin(number, game="penguin", rating=1000):
    """The known puzzle with its suits swapped, which the same moves answer. There are 24."""
    suits = "".join(list(permutations("CDHS"))[number])
    deck = " ".join(KNOWN[game].deck).translate(str.maketrans("CDHS", suits))
    return replace(KNOWN[game], deck=tuple(deck.split()), rating=rating)


def stock_up(count, game="penguin", first=0, use=StoredPuzzle.Use.RATED):
    """Rated from 800, in steps of 100."""
    made = [stock.add(twin(n, game, 800 + 100 * n)) for n in range(first, first + count)]
    StoredPuzzle.objects.filter(pk__in=[each.pk for each in made]).update(use=use)
    return made


def rush_of(player, score):
    """A Penguin rush that is still running."""
    started = rush.start(player=player, game="penguin")
    for number in range(1, score + 1):
        started, _ = rush.answer(rush=started, number=number, move=RIGHT)
    return started


def make_mistake(player, run=None, puzzle=PENGUIN):
    """In a game of free play, unless there is a run."""
    free = None
    if run is None:
        deal = ProvedDeal.objects.filter(game=puzzle.game, is_public=True).first()
        facts = {"is_won": False, "assisted": False, "ms": 1, "moves": 0, "is_searched": True}
        deal = deal or make_free_deal(puzzle.game)
        free = FreeGame.objects.create(key=new_key() * 2, player=player, deal=deal, **facts)
    return Mistake.objects.create(
        player=player,
        run=run,
        free_game=free,
        game=puzzle.game,
        step=len(puzzle.moves) + 1,
        played=next(iter(puzzle.losses)),
        content=puzzle.to_json(),
    )
