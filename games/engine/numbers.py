"""The deals that Microsoft's FreeCell gives by number."""

from games.engine.cards import RANKS, SUITS, Deck

LAST_NUMBER = 2**31 - 1


def microsoft_deck(number: int) -> Deck:
    left = [rank + suit for rank in RANKS for suit in SUITS]
    state, dealt = number, []
    while left:
        state = (214013 * state + 2531011) & LAST_NUMBER
        drawn = (state >> 16) % len(left)
        left[drawn], left[-1] = left[-1], left[drawn]
        dealt.append(left.pop())
    return tuple(dealt)
