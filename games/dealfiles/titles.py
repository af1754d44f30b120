"""Tells a title from a deal that is too damaged to be read, where either could stand."""

import re

from games.dealfiles.entries import Aside, Fault, quoted

_SUITS = (
    "club|diamond|heart|spade|klöver|ruter|hjärter|klør|ruder|hjerter"
    # A symbol, and what is left of one that was read in the wrong encoding.
    r"|\w[♣♦♥♠]|[♣♦♥♠]\d|â™"
)
# Only ranks that are digits: prose is full of "as" and "th".
_TRACE_OF_A_CARD = re.compile(rf"\d\W?[cdhs]|[cdhs]\d|{_SUITS}", re.IGNORECASE)
_FEWEST_TRACES = 5
_NEARLY_A_NUMBER = re.compile(
    r"\bms\d|^\W*(?:[ms][a-z]?|[a-z]s)\W?\d\w*(?: \d+)*\W*$", re.IGNORECASE
)


def mistake(text: str) -> Fault:
    return Fault(f"{quoted(text)} is not a deck, a board or a Microsoft number")


def title_or_mistake(text: str, *, is_above_board: bool) -> Aside | Fault:
    """A board's title may well give its number."""
    if len(_TRACE_OF_A_CARD.findall(text)) >= _FEWEST_TRACES:
        return Fault(f"{quoted(text)} cannot be read as cards; write them as in 10H 9C AS")
    if not is_above_board and _NEARLY_A_NUMBER.search(text):
        return mistake(text)
    return Aside(f"{quoted(text)} was taken as a title")
