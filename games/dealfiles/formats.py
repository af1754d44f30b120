"""A reader for each format that a file may hold outside a table.

A reader takes the lines and an index. It returns what it found and the next index, or None if the
line is not in its format.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from games.dealfiles import cards, microsoft, objects
from games.dealfiles.board_lines import COLUMN, STOCK, BoardLine, labelled_line
from games.dealfiles.entries import Aside, Fault
from games.dealfiles.fields import DIGITS, variant_named
from games.dealfiles.shapes import is_stock_size

Fields = dict[str, str]
Taken = tuple[Iterable[Fields | BoardLine | Fault | Aside], int] | None

# No column of a deal is this long, and no deck with a card or two missing is this short.
SHORTEST_DECK = 20
_LIST_MARK = re.compile(
    r"\s*(?:[-*•]|(?:deal |deck )?#?\d{1,5}[.):]|#\d{1,5}|de(?:al|ck) ?:)\s+(?=\S)", re.IGNORECASE
)
# The longest first, as "Klondike, draw 3" begins like "Klondike".
_LEADING_NAMES = [
    re.compile(
        rf"""[\s"]*([a-z][\w-]{{2,31}}(?:,? \(?\w{{1,10}}\)?){{{more}}})[\s,;:"]+(?![\s♣♦♥♠] )""",
        re.I,
    )
    for more in (2, 1, 0)
]
_PILE = re.compile(r"\s*(\d{1,2}):(.*)")
_PILES = 13
_STOCK_PILE = 8
_TALLEST_COLUMN = 11
_SOLVERS_REMARK = re.compile(
    r"\s*(Minimum Moves Needed:|Minimal solution in|Solved in|(Impossible|Unknown)\. Max|Took \d)"
)


class Format(NamedTuple):
    name: str
    example: str
    read: Callable[[list[str], int], Taken]


def _json(lines: list[str], at: int) -> Taken:
    if objects.starts_object(lines[at]):
        end = objects.end_of_object(lines, at)
        return objects.read_objects("".join(lines[at:end])), end
    return objects.read_list(lines, at)


def _numbered_piles(lines: list[str], at: int) -> Taken:
    """KlondikeSolver's diagram: the waste, seven columns, the stock and four foundations."""
    piles: list[list[str]] = []
    end = at
    while end < len(lines) and len(piles) < _PILES:
        if (pile := _PILE.match(lines[end])) and int(pile[1]) == len(piles):
            piles.append(cards.words_of(pile[2]))
        elif not piles or lines[end].strip():
            break
        end += 1
    if len(piles) <= _STOCK_PILE or (piles[0] and len(piles[_STOCK_PILE]) <= _TALLEST_COLUMN):
        return None
    waste, *columns, stock = piles[: _STOCK_PILE + 1]
    home = [card for pile in piles[_STOCK_PILE + 1 :] for card in pile]
    while end < len(lines) and _SOLVERS_REMARK.match(lines[end]):
        end += 1
    text = objects.board_text([column[::-1] for column in columns], stock, waste, home)
    return [{"deck": text, "layout": "piles, top card first"}], end


def _digits(lines: list[str], at: int) -> Taken:
    named, rest = _without_name(lines[at])
    return ([named | {"deck": rest}], at + 1) if DIGITS.fullmatch(rest) else None


def _numbers(lines: list[str], at: int) -> Taken:
    named, rest = _without_name(lines[at])
    numbers = microsoft.split_numbers(rest)
    # `FreeCell #24` is a title.
    if not numbers or (named and numbers[0].lstrip("#").isdecimal()):
        return None
    return [named | {"deck": found} for found in numbers], at + 1


def _deck(lines: list[str], at: int) -> Taken:
    named, rest = _without_name(lines[at])
    if len(rest) < 2 * SHORTEST_DECK or _is_one_pile(lines[at]):
        return None
    words = cards.words_of(rest)
    # So many short words are a deck, even if none of them is a card.
    is_short = sum(len(word) <= 3 for word in words) >= max(SHORTEST_DECK, 0.8 * len(words))
    if is_short or sum(map(cards.is_card, words)) >= SHORTEST_DECK:
        return [named | {"deck": rest}], at + 1
    return None


def _board_line(lines: list[str], at: int) -> Taken:
    text = lines[at].partition(" # ")[0]
    if labelled := labelled_line(at + 1, text):
        return [labelled], at + 1
    words = words_on(text)
    count = sum(map(cards.is_card, words))
    if count > len(words) / 2 or (count and all(len(word.strip("<>")) <= 3 for word in words)):
        return [BoardLine(at + 1, COLUMN, words, text)], at + 1
    return None


def words_on(text: str) -> list[str]:
    """A line's cards, without what may stand before or after them."""
    return cards.words_of(_without_name(text)[1])


def _is_one_pile(text: str) -> bool:
    """Whether a line starts with a label, and is a stock or too short to be a whole board."""
    if (labelled := labelled_line(0, text)) is None:
        return False
    size = len(labelled.words)
    return size < len(microsoft.PACK) or (labelled.pile == STOCK and is_stock_size(size))


def _without_name(text: str) -> tuple[Fields, str]:
    """The game that a line names, and the rest without a list's mark or a comment."""
    if mark := _LIST_MARK.match(text):
        text = text[mark.end() :]
    text = text.partition(" # ")[0]
    for pattern in _LEADING_NAMES:
        if (name := pattern.match(text)) and variant_named(name[1]):
            return {"game": name[1]}, text[name.end() :]
    return {}, text


DECK = Format("Deck", "penguin 6S 4S QC 9H …", _deck)
BOARD = Format("Board", "JD KD 2S 4C 3S 6D 6S, a line for each column or row", _board_line)
# The first format that reads a line gets it, so the strictest come first.
FORMATS = (
    Format("JSON", '{"game": "golf", "deck": "8C 3S …"}', _json),
    Format("KlondikeSolver's diagram", " 2: 5S -3H", _numbered_piles),
    Format("KlondikeSolver's digits", "071044052…", _digits),
    Format("Microsoft number", "ms617", _numbers),
    DECK,
    BOARD,
)
