"""Finds puzzles in fresh shuffles. Each kind of game has its own place to look."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count
from random import Random

from games.engine import Building, Variant, deal, parse_move, play_line, refusal
from games.engine.moves import DEAL_ROW
from games.tactics.careless import Game, random_line, to_the_last_row
from games.tactics.choices import choices, key_of
from games.tactics.judging import good_puzzle, is_a_fork, quick_search
from games.tactics.puzzle import Puzzle

_TRIES_A_DEAL, _MOVES_A_TRY, _MOVES_TO_A_CLASH = 8, 8, 60
_MOVES_TO_A_DEAD_END, _BEFORE_A_DEAD_END = 120, 12
# How often the face-down cards are dealt again, in each of the three places.
_AT_A_LOSS, _AT_A_CLASH, _AT_THE_LAST_ROW = 8, 40, 100
# If most answers were of one kind, a rule of thumb would solve the puzzles.
_MOST_OF_A_TELL, _KEPT_ANYWAY = 0.3, 0.05
# The share of a win that may be played first. A game with no stock is tightest at its start.
_FURTHEST_START = 0.7


def mine(variant: Variant, seed: str, tells: Counter[str] | None = None) -> Iterator[Puzzle | None]:
    """Yields puzzles for ever, at most one from a shuffle, and None after each look that failed.

    `tells` counts the kinds of answer so far. Pass the same one to keep several calls in balance.
    """
    places = _places_to_look(variant)
    tells = Counter() if tells is None else tells
    for number in count():
        chance = Random(f"{seed} {variant.slug} {number}")
        opening = deal(variant, tuple(chance.sample(variant.pack, len(variant.pack))))
        puzzle = None
        for game in places[number % len(places)](Game(opening).then(), chance):
            if puzzle := good_puzzle(*game):
                break
            yield None
        if puzzle and (tell := _tell(puzzle)) and tells[tell] > _MOST_OF_A_TELL * tells.total():
            puzzle = puzzle if chance.random() < _KEPT_ANYWAY else None
        if puzzle:
            tells[tell] += 1
        yield puzzle


def _tell(puzzle: Puzzle) -> str:
    """A kind of move that wins and never loses here, such as from the waste to a column."""

    def kinds(moves: Iterable[str]) -> set[str]:
        return {move.source[0] + move.target[0] for move in map(parse_move, moves)}

    return min(kinds(puzzle.wins) - kinds(puzzle.losses), default="")


def _places_to_look(variant: Variant) -> list[Callable[[Game, Random], Iterator[Game]]]:
    """The shuffles go to each of them in turn."""
    if not isinstance(variant, Building) or not variant.stock:
        is_limited = isinstance(variant, Building) and variant.lift == "sequence_by_cells"
        return [_before_a_dead_end] if is_limited else [_near_a_loss]
    if variant.stock.to == "waste":
        return [_at_a_clash if variant.stock.passes is None else _near_a_loss]
    # Searches of a game like Spider are too long to find where a line of it was lost.
    is_spider = variant.foundations == "sequences" and variant.build != "suit"
    return [_after_the_last_row] if is_spider else [_near_a_loss, _after_the_last_row]


def _before_a_dead_end(game: Game, chance: Random) -> Iterator[Game]:
    """Where cells limit what can be lifted, most moves can be taken back until they are full."""
    line = random_line(game, _MOVES_TO_A_DEAD_END, set(), chance)
    yield from reversed(line[-_BEFORE_A_DEAD_END:])


def _near_a_loss(game: Game, chance: Random) -> Iterator[Game]:
    """Winnable positions in which a random move lost."""
    if not (win := quick_search(game.position).moves):
        return
    if game.position.variant.stock:
        start = win[: int(len(win) * _FURTHEST_START * chance.random())]
        game = Game(play_line(game.position, start), game.moves + start).then()
    seen: set[Hashable] = set()
    for _ in range(_TRIES_A_DEAL):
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
    return quick_search(game.position).verdict == "won"
