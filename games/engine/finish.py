"""Finds the moves that finish a game once it is decided."""

from typing import cast

from games.engine.building import BuildingPosition, is_tangled
from games.engine.legality import is_won, play, refusal
from games.engine.moves import TURN_STOCK, TURN_WASTE, Move
from games.engine.position import Position
from games.engine.variant import Building


def finishing_moves(position: Position) -> list[Move] | None:
    """The foundation moves that win from here, or None while the game still takes a decision.

    No card may be face down, except in a stock whose every card can always be reached.
    """
    stock = position.variant.stock
    can_cycle = stock is not None and (stock.to, stock.draw, stock.passes) == ("waste", 1, None)
    if len(position.face_down) > (len(position.piles["s"]) if can_cycle else 0):
        return [] if is_won(position) else None
    if isinstance(position.variant, Building) and is_tangled(cast(BuildingPosition, position)):
        return None

    homeward = [Move(name, "f") for name in position.piles if name[0] != "f"]
    moves: list[Move] = []
    idle_turns = 0
    while not is_won(position):
        move = next((move for move in homeward if not refusal(position, move)), None)
        if move:
            idle_turns = 0
        elif can_cycle and idle_turns <= len(position.piles["s"] + position.piles["w"]):
            move = TURN_STOCK if position.piles["s"] else TURN_WASTE
            idle_turns += 1
        if move is None or refusal(position, move):
            return None
        position = play(position, move)
        moves.append(move)
    return moves
