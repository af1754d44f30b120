"""Finds puzzles in fresh shuffles. Each kind of game has its own place to look."""

from bisect import bisect
from collections.abc import Callable, Hashable, Iterator
from itertools import count
from random import Random

from games.engine import Variant, deal, refusal
from games.engine.moves import DEAL_ROW
from games.tactics.careless import Game, random_line, to_the_last_row
from games.tactics.choices import choices, key_of
from games.tactics.judging import good_puzzle, is_a_fork, quick_verdict
from games.tactics.puzzle import Puzzle

_TRIES_A_DEAL, _MOVES_A_TRY, _MOVES_TO_A_CLASH = 8, 8, 60
# How often the face-down cards are dealt again, in each of the three places.
_AT_A_LOSS, _AT_A_CLASH, _AT_THE_LAST_ROW = 8, 40, 100


def mine(variant: Variant, seed: str) -> Iterator[Puzzle | None]:
    """Yields puzzles for ever, at most one from a shuffle, and None after each look that failed."""
    look_in = _place_to_look(variant)
    for number in count():
        chance = Random(f"{seed} {variant.slug} {number}")
        opening = deal(variant, tuple(chance.sample(variant.pack, len(variant.pack))))
        for game in look_in(Game(opening).then(), chance):
            yield (puzzle := good_puzzle(*game))
            if puzzle:
                break
        yield None


def _place_to_look(variant: Variant) -> Callable[[Game, Random], Iterator[Game]]:
    if variant.stock and variant.stock.to == "columns":
        return _after_the_last_row
    return _at_a_clash if variant.stock and variant.stock.passes is None else _near_a_loss


def _near_a_loss(game: Game, chance: Random) -> Iterator[Game]:
    """Winnable positions in which a random move lost."""
    seen: set[Hashable] = set()
    for _ in range(_TRIES_A_DEAL if _is_won(game) else 0):
        line = random_line(game, _MOVES_A_TRY, seen, chance)
        if _is_won(line[-1]):
            game = line[-1]
            continue
        game = line[bisect(line, False, 1, len(line) - 1, key=lambda each: not _is_won(each)) - 1]
        seen.add(key_of(game.position))
        options = choices(game.position)
        if is_a_fork(game.position, options):
            yield game
            if len(game.position.face_down) > 1:
                yield from (game.redealt(chance) for _ in range(_AT_A_LOSS))
        chance.shuffle(options)
        fresh = (game.then(each.moves[0]) for each in options if key_of(each.after) not in seen)
        if (onward := next(filter(_is_won, fresh), None)) is None:
            return
        game = onward


def _at_a_clash(game: Game, chance: Random) -> Iterator[Game]:
    """Where the stock comes round for ever, a move seldom loses unless it rules another one out."""
    for each in random_line(game, _MOVES_TO_A_CLASH, set(), chance):
        options = choices(each.position)
        if is_a_fork(each.position, options) and any(
            all(refusal(other.after, one.moves[0]) for other in options if other is not one)
            for one in options
        ):
            yield from (each.redealt(chance) for _ in range(_AT_A_CLASH))
            return


def _after_the_last_row(game: Game, chance: Random) -> Iterator[Game]:
    """While rows are still to be dealt, no loss has a short proof."""
    before = to_the_last_row(game, chance)
    if before and _is_won(before):
        yield from (before.redealt(chance).then(DEAL_ROW) for _ in range(_AT_THE_LAST_ROW))


def _is_won(game: Game) -> bool:
    return quick_verdict(game.position) == "won"
