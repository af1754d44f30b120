"""Disguises a winning line, as someone who copies it might."""

from contextlib import suppress
from itertools import accumulate

from games.engine import Move, MoveError, is_won, legal_moves, parse_move, play, refusal
from games.engine.moves import pair
from games.engine.safety import is_safe

DETOURS = 4


def disguised(opening, line, chance):
    """Other cells and columns, swapped moves, early foundation moves and a few detours."""
    positions = accumulate(line, play, initial=opening)
    plan = [_intent(at, parse_move(move)) for at, move in zip(positions, line, strict=False)]
    plan = _swapped(opening, plan, chance)
    plan = _with_detours(opening, plan, chance)
    played = _carry_out(opening, plan, chance, sends_home=True) if chance.random() < 0.5 else None
    return [str(move) for move, _ in played or _carry_out(opening, plan, chance)]


def _intent(position, move):
    """A move by its cards: the one that is lifted, and the card or pile that it goes to."""
    piles = position.piles
    if move.is_pair:
        return "pair", piles[move.source][-1], piles[move.target][-1]
    if "s" in (move.source, move.target) and move.target != "f":
        return "turn", move, None
    card = piles[move.source][-move.cards]
    if move.target[0] == "t" and piles[move.target]:
        return "onto", card, piles[move.target][-1]
    return "to", card, move.target


def _move(position, intent, chance):
    kind, card, goal = intent
    if kind == "turn":
        return card
    piles = position.piles
    source = next(name for name, pile in piles.items() if card in pile)
    if kind == "to":
        free = [name for name in piles if name[0] == goal[0] and not piles[name]]
        is_fixed = goal[0] in "fw" or _deals_rows(position)
        targets = [goal] if is_fixed else free
    else:
        targets = [name for name, pile in piles.items() if pile[-1:] == (goal,)]
    if not targets:
        raise MoveError("There is no such place.")
    count = len(piles[source]) - piles[source].index(card)
    target = chance.choice(targets)
    return pair(source, target) if kind == "pair" and count == 1 else Move(source, target, count)


def _after(position, plan, chance):
    for intent in plan:
        position = play(position, _move(position, intent, chance))
    return position


def _carry_out(opening, plan, chance, sends_home=False):
    """The moves, each with the position before it, or None if the plan does not win."""
    position, played, early = opening, [], set()
    try:
        for intent in plan:
            move = None if intent[1] in early else _move(position, intent, chance)
            while move:
                played.append((move, position))
                position = play(position, move)
                if move := sends_home and _safe_move(position):
                    early.add(position.piles[move.source][-1])
    except MoveError:
        return None
    return played if is_won(position) else None


def _safe_move(position):
    homeward = (Move(name, "f") for name in position.piles if name[0] in "tcw")
    return next((m for m in homeward if not refusal(position, m) and is_safe(position, m)), None)


def _deals_rows(position):
    """While rows are still to be dealt, one column is not like another."""
    return "w" not in position.piles and position.piles.get("s")


def _layout(position):
    letters = None if _deals_rows(position) else 1
    return sorted((name[:letters], pile) for name, pile in position.piles.items())


def _swapped(opening, plan, chance):
    plan = list(plan)
    for _ in range(3):
        position = opening
        for at in range(len(plan) - 1):
            one, other = plan[at : at + 2]
            with suppress(MoveError):
                if chance.random() < 0.5 and _layout(_after(position, [other, one], chance)) == (
                    _layout(_after(position, [one, other], chance))
                ):
                    plan[at : at + 2] = other, one
            position = _after(position, [plan[at]], chance)
    return plan


def _with_detours(opening, plan, chance):
    """Adds moves that the win does not need. Some are taken back by a later move."""
    played, left = _carry_out(opening, plan, chance), DETOURS
    for _ in range(5 * DETOURS):
        at = chance.randrange(len(plan))
        position = played[at][1]
        move = chance.choice(legal_moves(position))
        detour = _intent(position, move)
        if not left or detour == plan[at] or move.target == "f" or move.is_pair:
            continue
        later, back = at + chance.randrange(4), []
        after, reverse = play(position, move), Move(move.target, move.source, move.cards)
        if not refusal(after, reverse) and chance.random() < 0.7:
            back = [_intent(after, reverse)]
        longer = [*plan[:at], detour, *plan[at:later], *back, *plan[later:]]
        if (again := _carry_out(opening, longer, chance)) and len(again) == len(longer):
            plan, played, left = longer, again, left - 1
    return plan
