"""Lists the pairs of a Pyramid position, and detects positions that cannot be won."""

from typing import NamedTuple

import numpy as np

from games.engine.cards import KING
from games.solver.jit import helper
from games.solver.kernels.bits import highest, lowest, size
from games.solver.kernels.clearing.tableau import free_among
from games.solver.kernels.running import Numbers, Records

# A choice: two cards, and the time after they have left.
CHOICE = np.dtype([(name, np.int64) for name in ("cards", "time")])
MOST_PAIRS = 6 * 4 * 4


class Deal(NamedTuple):
    """Cards are numbered through the tableau, up the waste, then down the stock.

    Time is `passes made × period + the cards of the talon, left or not, before the stock`.
    """

    covers: Numbers
    partners: Numbers
    of_rank: Numbers
    ranks: Numbers
    period: int
    passes: int
    is_stock_face_up: bool


@helper
def find_partners(deal: Deal) -> None:
    """Fill in each card's possible partners. A card cannot pair with one that covers it."""
    for number in range(KING + 1):
        deal.of_rank[number] = 0
    for card in range(len(deal.ranks)):
        deal.of_rank[deal.ranks[card]] |= 1 << card
    for card in range(len(deal.ranks)):
        deal.partners[card] = deal.of_rank[KING - deal.ranks[card]]
    for card in range(len(deal.covers)):
        deal.partners[card] &= ~deal.covers[card]
        for cover in range(card):
            deal.partners[cover] &= ~((deal.covers[card] >> cover & 1) << card)


@helper
def lacks_partners(deal: Deal, left: int, number: int) -> bool:
    """Whether some of the tableau's cards of a rank have too few partners between them."""
    in_tableau = left & deal.of_rank[number] & (1 << len(deal.covers)) - 1
    some = in_tableau
    while some:
        partners, cards = 0, some
        while cards:
            partners |= deal.partners[lowest(cards)]
            cards &= cards - 1
        if size(partners & left) < size(some):
            return True
        some = (some - 1) & in_tableau
    return False


@helper
def _offer(
    deal: Deal, left: int, one: int, others: int, time: int, choices: Records, end: int
) -> int:
    """Push the pairs of `one` with each of `others`, and return the new end of the stack."""
    others &= deal.partners[one]
    first, place = len(deal.covers), time % deal.period
    while others:
        cards = 1 << one | others & -others
        others &= others - 1
        # The time goes back to just after the waste's new top, which is the same position.
        waste = (left ^ cards) >> first & (1 << place) - 1
        choices[end].cards, choices[end].time = cards, time - place + highest(waste) + 1
        end += 1
    return end


@helper
def list_choices(deal: Deal, left: int, time: int, choices: Records, end: int) -> int:
    """Push every pair, the soonest first, and return the new end of the stack."""
    first, start = len(deal.covers), end
    free = free_among(left & (1 << first) - 1, left, deal.covers)
    cards = free
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        both_ranks = left & (deal.of_rank[deal.ranks[card]] | deal.of_rank[KING - deal.ranks[card]])
        if size(both_ranks) == 2 and both_ranks & cards & deal.partners[card]:
            # The last two of their ranks can only leave together, and waiting gains nothing.
            return _offer(deal, left, card, cards, time, choices, start)
        end = _offer(deal, left, card, cards, time, choices, end)

    talon, place = left >> first, time % deal.period
    buried = (1 << max(place - 1, 0)) - 1
    pass_start = time - place
    for cards in (talon & ~buried, talon & buried):
        if pass_start == deal.passes * deal.period:
            break
        while cards:
            at = lowest(cards)
            cards &= cards - 1
            shows = max(pass_start + at + (not deal.is_stock_face_up), time)
            end = _offer(deal, left, first + at, free, shows, choices, end)
            later = left & -(2 << first + at)
            if deal.is_stock_face_up:
                end = _offer(
                    deal, left, first + at, later & -later, pass_start + at + 1, choices, end
                )
        pass_start += deal.period
    return end
