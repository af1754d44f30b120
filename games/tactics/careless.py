"""Plays carelessly, which leads to the tight positions that make puzzles."""

from collections.abc import Hashable, Set
from dataclasses import replace
from random import Random
from typing import NamedTuple, Self

from games.engine import Move, Position, legal_moves, play, refusal
from games.engine.guess import score
from games.engine.moves import DEAL_ROW
from games.tactics.choices import key_of, safe_move

_MOST_MOVES_A_ROW = 20


class Game(NamedTuple):
    position: Position
    moves: tuple[Move, ...] = ()

    def then(self, move: Move | None = None) -> Self:
        """After a move, and the safe moves that the table would then play by itself."""
        position, moves = self
        while move := move or safe_move(position):
            position, moves, move = play(position, move), (*moves, move), None
        return type(self)(position, moves)

    def redealt(self, chance: Random) -> Self:
        """The same moves on another deal, in which the face-down cards have changed places.

        No move's legality has rested on those cards, so the line stays legal.
        """
        deck, places = list(self.position.deck), sorted(self.position.face_down)
        for at, other in zip(places, chance.sample(places, len(places)), strict=True):
            deck[at] = self.position.deck[other]
        return self._replace(position=replace(self.position, deck=tuple(deck)))


def random_line(game: Game, length: int, avoided: Set[Hashable], chance: Random) -> list[Game]:
    """The game, and then after each of some random moves. No position comes twice."""
    line, passed = [game], {key_of(game.position), *avoided}
    while len(line) <= length:
        onward = map(line[-1].then, _shuffled_moves(line[-1], chance))
        fresh = next((each for each in onward if key_of(each.position) not in passed), None)
        if fresh is None:
            break
        passed.add(key_of(fresh.position))
        line.append(fresh)
    return line


def to_the_last_row(game: Game, chance: Random) -> Game | None:
    """Plays until one row is left to deal, making any move that looks good. None if it sticks."""
    while True:
        for _ in range(_MOST_MOVES_A_ROW):
            now = score(game.position)
            moves = (move for move in _shuffled_moves(game, chance) if move != DEAL_ROW)
            better = (each for each in map(game.then, moves) if score(each.position) > now)
            onward = next((each for each in better if not refusal(each.position, DEAL_ROW)), None)
            if onward is None:
                break
            game = onward
        if refusal(game.position, DEAL_ROW):
            return None
        if len(game.position.piles["s"]) <= len(game.position.variant.tableau):
            return game
        game = game.then(DEAL_ROW)


def _shuffled_moves(game: Game, chance: Random) -> list[Move]:
    moves = legal_moves(game.position)
    chance.shuffle(moves)
    return moves
