"""Refuses a file whose text says that its cards are in another order than they were read in.

Such text never chooses a layout. It only stops a reading that it contradicts.
"""

import re
from typing import NamedTuple

from games.dealfiles.entries import Entry, Finding, RefusedFileError
from games.dealfiles.layouts import COLUMNS, LAYOUTS

_LONGEST_LINE = 2_000
_TOP = r"(?:top(?:most)?|exposed|playable|movable|accessible|free|face.up|översta|øverste)"
_LEFT = r"(?:first|först|først|left-?most|(?:on|to|at) the left|till vänster|til venstre)"
_TOP_FIRST = re.compile(
    rf"\b{_TOP}[ -](cards? |kort(et)? |of (the |each )?(pile|column) )?(comes? |is |= ?)?"
    rf"(listed )?{_LEFT}\b"
    rf"|\b{_LEFT}( cards?)?( (in|of|on) \w+ \w+)?( is | = ?)(the |on )?{_TOP}\b"
    # The top of a column on the screen is its buried card.
    r"(?! of| row)"
    rf"|\b(from|starts? with|starting with|begins? with) (the |its )?{_TOP} card"
    r"|\b(buried|hidden|face.down) cards? (comes? |is |are )?(last|on the right)\b"
    r"|\b(columns?|piles?) (are |is )?(reversed|in reverse)"
)
_LAST_FIRST = re.compile(
    r"\blast (card )?(is )?((drawn|dealt|turned) first|on top)"
    r"|\b(top|next)( card)? (comes |is )?last\b"
    r"|\bbottom( card)? (comes |is )?first|\bbottom.to.top|\breversed\b|\bin reverse|reverse order"
    r"|\bfrom the (bottom|end|right)\b(?! of (?!(the|its) (stock|talon|pile|line|list|deck)))"
)
_BY_ROWS = re.compile(r"\b(row by row|(by|in|as) rows|rows,? as|radvis|rækkevis)\b")
_ADVICE = re.compile(r"\b(play|move|take|clear|remove|uncover|build) (the|a|each|every|its)\b")
# A quick filter, so that lines of only cards skip the patterns above.
_ANY_CLAIM = re.compile(
    r"first|f[öø]rst|last|left|v[äe]nst|from|with|right|revers|bottom|row|vis\b"
)


class _Held(NamedTuple):
    """The kinds of deal in the file, which decide what its text can contradict."""

    columns: bool
    boards: bool
    square: bool


def check_stated_order(lines: list[str], findings: list[Finding], has_square: bool) -> None:
    formats = [(line, it.format) for line, it in findings if isinstance(it, Entry)]
    names = {name for _, name in formats}
    boards = {name for name in names if name.endswith(tuple(LAYOUTS))}
    decks = (line for line, name in formats if name.startswith(("Deck", "Table", "JSON")))
    held = _Held(
        columns=any(name.endswith(COLUMNS) for name in boards),
        boards=bool(boards),
        square=has_square,
    )
    checked = set()
    # In a file of decks, only lines above the first count. Later ones may be notes on one deal.
    for number, line in enumerate(lines if boards else lines[: next(decks, 1) - 1], 1):
        if line in checked:
            continue
        checked.add(line)
        if _ANY_CLAIM.search(text := line[:_LONGEST_LINE].lower()) and (
            claim := _contradiction(text, held)
        ):
            raise RefusedFileError(f"line {number} says that {claim}, and take those words out")


def _contradiction(text: str, held: _Held) -> str | None:
    if held.square and _BY_ROWS.search(text) and not re.search("column|kolumn|kolonne", text):
        return (
            "something goes by rows, and a square board could be rows or columns; if its lines "
            'are rows, begin them with "Row 1:" and so on'
        )
    for clause in re.split("[;.]", text):
        if _ADVICE.search(clause):
            continue
        if "stock" in clause or "talon" in clause:
            if held.boards and _LAST_FIRST.search(clause):
                return "the stock is drawn from its end; write it in drawing order"
        elif held.columns and _TOP_FIRST.search(clause):
            return (
                "the top card comes first; write each column from its buried card to the one "
                "that can be played"
            )
        elif (
            not held.boards and re.search("card|deck|order", clause) and _LAST_FIRST.search(clause)
        ):
            return "the deck is dealt from its end; write it in dealing order"
    return None
