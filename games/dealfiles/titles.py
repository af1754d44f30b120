"""Classifies a line that no format reads as a title or a mistake."""

import re

from games.dealfiles.entries import Aside, Fault, quoted
from games.dealfiles.formats import BOARD, DECK

_SUITS = (
    "club|diamond|heart|spade|klöver|ruter|hjärter|klør|ruder|hjerter"
    # A symbol, and what is left of one that was read in the wrong encoding.
    r"|\w[♣♦♥♠]|[♣♦♥♠]\d|â™"
)
# Only ranks that are digits, since "as" and "th" are common in ordinary text.
_TRACE_OF_A_CARD = re.compile(rf"\d\W?[cdhs]|[cdhs]\d|{_SUITS}", re.IGNORECASE)
_FEWEST_TRACES = 5
_NEARLY_A_NUMBER = re.compile(
    r"\bms\d|^\W*(?:[ms][a-z]?|[a-z]s)\W?\d\w*(?: \d+)*\W*$"
    r"|^\W*(?:ms|microsoft)\b(?: deal| game)?[\W\d]*\d\W*$",
    re.IGNORECASE,
)
_DATE_OR_TIME = re.compile(
    r"\b(20\d\d[-/.]\d\d?([-/.]\d\d?)?|\d\d?[-/.]\d\d?[-/.]20\d\d|\d\d?:\d\d(:\d\d)?"
    r"|\d\d?,? 20\d\d\b(?!\W+\d))\b"
)
# Above a board, `Game 11,982` is one number and `Christmas 2026, 2027` two years.
_NO_LIST = re.compile(
    r"\b(?:game|deal|number|seed) #?\d{1,3}(?:[, ]\d{3})+\b|(?<=[a-z] )20\d\d, 20\d\d$", re.I
)
_AND = r"(?:and|or|och|og|eller)"
_SIGN = r"(?:#|n[or]\.? ?)?"
_GAP = rf"[\s,;|&]{{1,5}}(?:{_AND} )?{_SIGN}"
_DEALS = r"\b(?:deal|game|number|seed|freecell|ms|microsoft|giv|spel|spil)\w{0,3}\W{1,5}"
# Numbers and no word; three in a row, but not "Grades 1, 2, 3"; two long ones; or several after a
# word for deals.
_NUMBERS = re.compile(
    rf"^[\W\d]*\d\W*$|\d\d{_GAP}\d+{_GAP}\d|\d{_GAP}\d+{_GAP}\d\d|\d{_GAP}\d\d+{_GAP}\d"
    rf"|(?<![\d-])\d{{3,}} ?(?:,|{_AND}|&) ?{_SIGN}\d{{3,}}\b|{_DEALS}\d+(?:{_GAP}\d+)+\W*$",
    re.IGNORECASE,
)
_ONE_NUMBER = re.compile(r"\W*(game|deal|seed)\s?[:=]\s*#?\d+\W*$", re.IGNORECASE)
# `617 - hard` or `Game #617`. One such line may be a title, but several are a list.
_LISTED_NUMBER = re.compile(r"\W*((deal|game|seed|freecell|giv|spel|spil)\W{0,3})?\d+\b", re.I)
_CODE = re.compile(r"(?<![\w/.=-])(?=[A-Za-z]*\d)[A-Za-z\d]{40}")
_COLUMN_NAME = re.compile(r"\d+|\b[A-Z]\b")
_LONGEST_TITLE = 1_000


def mistake(text: str) -> Fault:
    if _holds_numbers(text) or _LISTED_NUMBER.match(_undated(text)):
        return Fault(
            f"{quoted(text)} could be anyone's numbers, or cards in an unknown code; for "
            "Microsoft's deals, write ms before each, as in ms617, ms11982"
        )
    return Fault(
        f"{quoted(text)} is not a deck, a board or a Microsoft number; "
        f"write {DECK.example}, or ms617, or {BOARD.example}"
    )


def title_or_mistake(text: str, *, is_above_board: bool) -> Aside | Fault:
    """Classifies a line. Above a board, it may give the board's number or number its columns."""
    if is_above_board and counts_columns(text):
        return Aside(f"{quoted(text)} was taken as the columns' names")
    if len(_TRACE_OF_A_CARD.findall(text)) >= _FEWEST_TRACES:
        return Fault(f"{quoted(text)} cannot be read as cards; write them as in 10H 9C AS")
    names_a_deal = not is_above_board and (_NEARLY_A_NUMBER.search(text) or _ONE_NUMBER.match(text))
    is_list = _holds_numbers(_NO_LIST.sub("one", text) if is_above_board else text)
    if names_a_deal or len(text) > _LONGEST_TITLE or is_list or _CODE.search(text):
        return mistake(text)
    return Aside(f"{quoted(text)} was taken as a title")


def are_listed_numbers(lines: list[str]) -> bool:
    return sum(bool(_LISTED_NUMBER.match(_undated(line))) for line in lines) > 1


def _holds_numbers(text: str) -> bool:
    return bool(_NUMBERS.search(_undated(text)))


def _undated(text: str) -> str:
    return _DATE_OR_TIME.sub("day", text[:_LONGEST_TITLE])


def counts_columns(text: str) -> bool:
    """Whether a line numbers columns, as in `1 2 3 4`, `Column 0, Column 1, …` or `A B C D`."""
    names = _COLUMN_NAME.findall(text[:_LONGEST_TITLE])
    in_order = "0 1 2 3 4 5 6 7 8 9 10 ", "1 2 3 4 5 6 7 8 9 10 ", "A B C D E F G H I J "
    return len(names) > 3 and any(each.startswith(" ".join(names) + " ") for each in in_order)
