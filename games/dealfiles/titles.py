"""Tells a title from deals that no format reads, where either could stand."""

import re

from games.dealfiles.entries import Aside, Fault, RefusedFileError, quoted
from games.dealfiles.formats import BOARD, DECK

_SUITS = (
    "club|diamond|heart|spade|klöver|ruter|hjärter|klør|ruder|hjerter"
    # A symbol, and what is left of one that was read in the wrong encoding.
    r"|\w[♣♦♥♠]|[♣♦♥♠]\d|â™"
)
# Only ranks that are digits: prose is full of "as" and "th".
_TRACE_OF_A_CARD = re.compile(rf"\d\W?[cdhs]|[cdhs]\d|{_SUITS}", re.IGNORECASE)
_FEWEST_TRACES = 5
_NEARLY_A_NUMBER = re.compile(
    r"\bms\d|^\W*(?:[ms][a-z]?|[a-z]s)\W?\d\w*(?: \d+)*\W*$|^\W*(?:ms|microsoft)\b[\W\d]*\d\W*$",
    re.IGNORECASE,
)
_DATE_OR_TIME = re.compile(
    r"\b(20\d\d[-/.]\d\d?([-/.]\d\d?)?|\d\d?[-/.]\d\d?[-/.]20\d\d|\d\d?:\d\d(:\d\d)?"
    r"|\d\d?,? 20\d\d\b(?!\W+\d))\b"
)
_NEXT = r"(?:[\s,;|&]{1,5}(?:and |och |og )?#?\d+)"
# Numbers and no word; three in a row; two after a word for deals; or KlondikeSolver's `Game: 6330`.
_NUMBERS = re.compile(
    rf"^[\W\d]*\d\W*$|(?<!\d)\d+{_NEXT}{{2}}"
    rf"|\b(?:deal|game|number|seed|freecell|ms|microsoft|giv|spel|spil)\w{{0,3}}\W{{1,5}}\d+{_NEXT}\W*$",
    re.IGNORECASE,
)
_ONE_NUMBER = re.compile(r"\W*(game|deal|seed)\s?[:=]\s*#?\d+\W*$", re.IGNORECASE)
_CODE = re.compile(r"(?<![\w/.=-])(?=[A-Za-z]*\d)[A-Za-z\d]{40}")
_TOP_FIRST = re.compile(
    r"\b(top(most)?|exposed|playable|face.up|översta|øverste) (cards? |kort(et)? )?(comes? |is )?"
    r"(first|först|først)\b",
    re.IGNORECASE,
)
_LONGEST_TITLE = 1_000


def mistake(text: str) -> Fault:
    if _holds_numbers(text) or _ONE_NUMBER.match(text):
        return Fault(
            f"{quoted(text)} could be anyone's numbers, or cards in an unknown code; for "
            "Microsoft's deals, write ms before each, as in ms617, ms11982"
        )
    return Fault(
        f"{quoted(text)} is not a deck, a board or a Microsoft number; "
        f"write {DECK.example}, or ms617, or {BOARD.example}"
    )


def title_or_mistake(text: str, *, is_above_board: bool) -> Aside | Fault:
    """A board's title may well give its number, and a heading may number its columns."""
    if len(_TRACE_OF_A_CARD.findall(text)) >= _FEWEST_TRACES:
        return Fault(f"{quoted(text)} cannot be read as cards; write them as in 10H 9C AS")
    if is_above_board and _counts_columns(text):
        return Aside(f"{quoted(text)} was taken as the columns' numbers")
    names_a_deal = not is_above_board and (_NEARLY_A_NUMBER.search(text) or _ONE_NUMBER.match(text))
    if names_a_deal or len(text) > _LONGEST_TITLE or _holds_numbers(text) or _CODE.search(text):
        return mistake(text)
    return Aside(f"{quoted(text)} was taken as a title")


def check_order(text: str, line: int) -> None:
    """A title or a comment may say that the columns run the other way."""
    about_stock = re.search("stock|talon", text[:_LONGEST_TITLE], re.IGNORECASE)
    if _TOP_FIRST.search(text[:_LONGEST_TITLE]) and not about_stock:
        raise RefusedFileError(
            f"line {line} says that the top card comes first; write each column from its buried "
            "card to the one that can be played, and take that line out"
        )


def _holds_numbers(text: str) -> bool:
    return bool(_NUMBERS.search(_DATE_OR_TIME.sub("day", text[:_LONGEST_TITLE])))


def _counts_columns(text: str) -> bool:
    numbers = re.findall(r"\d+", text[:_LONGEST_TITLE])
    return len(numbers) > 3 and any(
        numbers == [str(first + at) for at in range(len(numbers))] for first in (0, 1)
    )
