"""The ordinary bot's games of a deal, which set its medal times and show how fair it is."""

from functools import lru_cache

from games.bots.playing import UntimedGame, play_untimed
from games.bots.strengths import ORDINARY
from games.engine import Deck, Position, Variant, deal

# A deal with hidden cards that is won less often is a lottery.
LEAST_FAIR_PERCENT = 30

_GAMES = 12
_MOST_STEPS = 6000  # in all games together, which bounds the work in Spider


def games_of(opening: Position) -> list[UntimedGame]:
    """The same deal always gets the same games."""
    return _games(opening.variant, opening.deck)


def percent_won(opening: Position) -> int:
    """How often careful play wins, with undo and without seeing a face-down card."""
    games = games_of(opening)
    return round(100 * sum(game.finish is not None for game in games) / len(games))


@lru_cache(maxsize=1)  # a daily's deal is asked for twice running
def _games(variant: Variant, deck: Deck) -> list[UntimedGame]:
    opening, games = deal(variant, deck), list[UntimedGame]()
    while len(games) < _GAMES and sum(len(game.steps) for game in games) < _MOST_STEPS:
        games.append(play_untimed(opening, ORDINARY, f"medals {len(games)}"))
    return games
