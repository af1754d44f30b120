"""Says what a line does to the cards, in a form that a disguise does not change.

An event is one card and where it went. It names no pile, so every cell and empty column is the
same. It has no time, so the order of moves and the timing of foundation moves change nothing.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence

from games import engine
from games.engine import Building, Move, Position
from games.engine.history import RESTART, UNDO

Event = int

# A card is its place in the deck. These stand beside the cards, as places to go to.
_PLACES = 256
_PARKED, _STRAIGHT_HOME = _PLACES - 1, _PLACES - 2
_LONGEST_DETOUR = 30
_OUTLINE_BITS = 811  # a prime, and far from any multiple of `_PLACES`


def of_line(opening: Position, line: Iterable[str]) -> list[Event]:
    """The events of a legal line, each once, in order. A move there and back is none."""
    # Each event, with the card or place that it left.
    trail: list[tuple[Event, int | None]] = []
    for position, move in walk(opening, line):
        if (event := of_move(position, move)) is None:
            continue
        if (away := _taken_back(trail, event)) is None:
            trail.append((event, _origin(position, move)))
        else:
            del trail[away]
    found: dict[Event, None] = {}
    moved: set[int] = set()
    for event, _ in trail:
        if not (is_homeward(event) and event // _PLACES in moved):
            found[event] = None
        moved.add(event // _PLACES)
    return list(found)


def _origin(position: Position, move: Move) -> int | None:
    """What a moved card lay on, if it could be put back there."""
    if move.source[0] not in "tc" or not isinstance(position.variant, Building):
        return None
    under = position.piles[move.source][: -move.cards]
    return under[-1] if under else _PARKED


def _taken_back(trail: list[tuple[Event, int | None]], event: Event) -> int | None:
    """Where the card left this place, if it now comes back and nothing has used the place since."""
    card, place = divmod(event, _PLACES)
    for at in reversed(range(max(0, len(trail) - _LONGEST_DETOUR), len(trail))):
        earlier, origin = trail[at]
        if earlier // _PLACES == card:
            return at if origin == place else None
        if place in divmod(earlier, _PLACES):
            return None
    return None


def walk(position: Position, line: Iterable[str]) -> Iterator[tuple[Position, Move]]:
    """Each move of a line, with the position that it is made in."""
    for move in map(engine.parse_move, line):
        yield position, move
        position = engine.play(position, move)


def of_move(position: Position, move: Move) -> Event | None:
    """None for a turn of the stock, and for a move that only changes a cell or an empty column."""
    piles = position.piles
    if move.is_pair:
        one, other = sorted((piles[move.source][-1], piles[move.target][-1]))
        return one * _PLACES + other
    if "s" in (move.source, move.target):
        return None
    card = piles[move.source][-move.cards]
    if not isinstance(position.variant, Building):
        # Every card goes to the same pile, so what differs is the turn of the stock that it takes.
        return None if move.target == "f" else card * _PLACES + len(piles.get("s", ()))
    if move.target == "f":
        return card * _PLACES + _STRAIGHT_HOME
    if piles[move.target]:
        return card * _PLACES + piles[move.target][-1]
    was_parked = move.source[0] in "tc" and len(piles[move.source]) == move.cards
    return None if was_parked else card * _PLACES + _PARKED


def is_homeward(event: Event) -> bool:
    return event % _PLACES == _STRAIGHT_HOME


def chosen(events: Iterable[Event]) -> list[Event]:
    """Without the moves to the foundations, whose order depends on the player's settings."""
    return [event for event in events if not is_homeward(event)]


def digest(events: Iterable[Event], salt: int = 0) -> str:
    """The same for lines that do the same to the cards in the same order."""
    return hashlib.blake2b(f"{salt} {chosen(events)}".encode(), digest_size=8).hexdigest()


def outline(events: Iterable[Event]) -> int:
    """A bit for each event. Lines that share many events share many bits."""
    return sum({1 << event % _OUTLINE_BITS for event in events})


def furthest_line(opening: Position, steps: Sequence[str]) -> list[str]:
    """The moves in force when a game had come furthest. An undo or a restart may have followed."""
    positions, line = [opening], list[str]()
    best, most = list[str](), -1
    for step, following in zip(steps, [*steps[1:], UNDO], strict=False):
        if step == RESTART:
            del positions[1:], line[:]
        elif step == UNDO:
            del positions[-1], line[-1]
        else:
            positions.append(engine.play(positions[-1], step))
            line.append(step)
            if following in (UNDO, RESTART) and (reached := engine.progress(positions[-1])) >= most:
                best, most = line.copy(), reached
    return best
