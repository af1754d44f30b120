"""Finds what a losing move takes away that a win from the same position makes use of."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product, takewhile
from typing import cast

from games.engine import Building, Move, Position
from games.engine.building import BuildingPosition, base_rank
from games.engine.cards import KING, rank, suit
from games.engine.moves import TURN_STOCK
from games.reasons.plan import REACH, Plan, Step, steps_of
from games.reasons.reason import Reason


def missed(mistake: Step, win: Sequence[Move]) -> Iterator[Reason]:
    """The best first. They may name any card, so the caller must leave out the unseen."""
    steps = list(steps_of(mistake.before, win))
    if mistake.is_stock:
        return _by_turning(mistake, steps)
    if isinstance(mistake.before.variant, Building):
        return _by_building(mistake, steps)
    return _by_clearing(mistake, steps)


def _by_turning(mistake: Step, win: Plan) -> Iterator[Reason]:
    sooner = list(takewhile(lambda step: not step.is_stock, win))
    waste = mistake.before.piles.get("w", ())[-1:] if mistake.move == TURN_STOCK else ()
    for step in sooner:
        if waste and waste[0] in step.cards:
            yield Reason("buries_playable" if step is sooner[0] else "buries_needed", waste)
    for step in sooner[:1]:
        yield Reason("turns_too_soon", step.cards[:1])


def _by_building(mistake: Step, win: Plan) -> Iterator[Reason]:
    move, _, (card, *_), onto, before, after = mistake
    # What the win does while the card is still where it was.
    sooner = list(takewhile(lambda step: step.cards[:1] != (card,), win))
    if move.target == "f":
        for step in takewhile(lambda step: step.move.target != "f" or card not in step.cards, win):
            if step.onto == card:
                yield Reason("home_too_soon", (card, step.cards[0]))
    elif move.target[0] == "c":
        yield from _by_filling_a_cell(mistake, sooner[:REACH])
    elif onto is not None:
        yield from _by_covering(mistake, [step for step in sooner if not step.is_stock])
    elif not _free(after, "t"):
        for step in sooner:
            if step.move.target in before.variant.tableau and step.onto is None:
                yield Reason("takes_column", step.cards[:1])
    rules = before.variant.stock
    if move.source == "w" and rules and rules.draw > 1 and rules.passes != before.redeals + 1:
        yield Reason("shifts_stock", (card,))
    for step in win[len(sooner) : REACH][:1]:
        if step.onto is not None and step.onto != onto:
            yield Reason("wrong_place", (card, step.onto))
    if onto is not None:
        yield from _tangles(mistake)


def _tangles(mistake: Step) -> Iterator[Reason]:
    """A moved card that comes to lie over one of its suit that must go home before it."""
    position = cast(BuildingPosition, mistake.before)
    deck, base = position.deck, base_rank(position)
    if position.variant.foundations == "sequences":
        return
    for under, over in product(reversed(position.piles[mistake.move.target]), mistake.cards):
        lower, upper = ((rank(deck[at]) - base) % KING for at in (under, over))
        if suit(deck[under]) == suit(deck[over]) and lower < upper:
            yield Reason("tangles", (over, under))


def _by_filling_a_cell(mistake: Step, sooner: Plan) -> Iterator[Reason]:
    card = mistake.cards[0]
    filling = [step for step in sooner if step.move.target[0] == "c"]
    if filling and not _free(mistake.after, "c"):
        yield Reason("takes_cell", filling[0].cards)
    for step in sooner:
        if step.onto == card:
            yield Reason("takes_parent", (card, step.cards[0]))
    if any(not _free(step.after, "c") for step in filling):
        yield Reason("needs_cells")


def _by_covering(mistake: Step, sooner: Plan) -> Iterator[Reason]:
    pile = mistake.before.piles[mistake.move.target]
    variant = cast(Building, mistake.before.variant)
    for step in sooner:
        card = step.cards[0]
        if card in pile and step.move.target == "f":
            yield Reason("covers_home", (card,))
        elif step.onto is not None and step.onto in pile:
            code = "takes_place" if step.onto == mistake.onto else "covers_place"
            yield Reason(code, (step.onto, card))
        # In other games, the card could simply take the new ones along.
        elif card in pile and (variant.cells or variant.lift == "suit_sequence"):
            yield Reason("covers_mover", (card,))


def _free(position: Position, kind: str) -> int:
    """How many cells or columns are empty."""
    return sum(name[0] == kind and not pile for name, pile in position.piles.items())


def _by_clearing(mistake: Step, win: Plan) -> Iterator[Reason]:
    if mistake.move.is_pair:
        for step in win:
            shared = [at for at in step.cards if at in mistake.cards]
            if len(shared) == 1:
                yield Reason("takes_partner", (*shared, *(set(step.cards) - set(shared))))
    elif mistake.move.target == "w":
        card = mistake.cards[0]
        for step, following in pairwise(win):
            if step.cards == (card,) and not following.is_stock:
                yield Reason("takes_link", (card, following.cards[0]))
        if win and not win[0].is_stock:
            yield Reason("wrong_card", (win[0].cards[0], card))
        yield Reason("spent_early", (card,))
