"""Turning the stock and the waste, which both families do alike."""

from dataclasses import replace

from games.engine.moves import TURN_STOCK, TURN_WASTE, Move
from games.engine.position import Layout, Position, V_co

MOVES = (TURN_STOCK, TURN_WASTE)


def refusal(position: Position, move: Move) -> str | None:
    rules, piles = position.variant.stock, position.piles
    if rules is None or rules.to != "waste":
        return "no_such_move"
    if move == TURN_STOCK:
        return None if piles["s"] else "stock_empty"
    if piles["s"]:
        return "stock_not_empty"
    if rules.passes is not None and position.redeals + 1 >= rules.passes:
        return "no_pass_left"
    return None if piles["w"] else "waste_empty"


def apply(position: Position, move: Move) -> Position:
    rules, stock, waste = position.variant.stock, position.piles["s"], position.piles["w"]
    assert rules is not None
    if move == TURN_STOCK:
        turned = stock[-rules.draw :][::-1]
        piles = {"s": stock[: -rules.draw], "w": waste + turned}
        return show_top(position.with_piles(piles).turn_up(turned))
    return show_top(
        replace(
            position.with_piles({"s": waste[::-1], "w": ()}),
            face_down=position.face_down.union(waste),
            redeals=position.redeals + 1,
        )
    )


def show_top(position: Layout[V_co]) -> Layout[V_co]:
    rules = position.variant.stock
    return position.turn_up(position.piles["s"][-1:]) if rules and rules.top_face_up else position
