"""A reason, in a form that can be stored and then put into any language."""

from typing import NamedTuple


class Reason(NamedTuple):
    """`code` picks the sentence. `cards` are the places in the deck that it names, in order.

    `ahead` is the index in the winning line of the later move that it tells of, or else 0.
    """

    code: str
    cards: tuple[int, ...] = ()
    ahead: int = 0
