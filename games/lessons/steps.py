"""The steps of a first lesson. The engine finds every move that does what a step asks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from games.engine import Move, Position, is_won, legal_moves, play, stock
from games.engine.guess import guess
from games.engine.history import UNDO
from games.engine.moves import DEAL_ROW
from games.lessons.layout import UnfitError

Goal = Callable[[Position, Move], bool]
Gesture = Literal["", "tap", "drag", "pair", "stock", "undo"]
Place = Literal["anywhere", "foundation", "cell", "card", "gap"]

_LONGEST_WIN = 40


class Ask(NamedTuple):
    """What the learner is asked for. With no goal, it is to undo."""

    text: str
    goal: Goal | None
    gesture: Gesture = ""
    lit: tuple[str, ...] = ()  # piles; the browser lights up the cards that the text names


class Task(NamedTuple):
    text: str
    gesture: Gesture
    answers: tuple[str, ...]
    lit: tuple[str, ...] = ()


@dataclass(frozen=True)
class Step:
    """A position, and a move or two to make in it. A step with no answers is played to a win."""

    name: str
    title: str
    position: Position
    tasks: tuple[Task, ...]
    done: str


def step(name: str, title: str, position: Position, *asks: Ask, done: str) -> Step:
    """Raises `UnfitError` unless each task can be done, however the one before it was."""
    tasks, reached = [], [position]
    for text, goal, gesture, lit in asks:
        if goal is None:
            tasks.append(Task(text, gesture, (UNDO,)))
            if any(map(is_won, reached)):
                raise UnfitError(f"{name}: a win cannot be undone")
            continue
        ways = [[move for move in legal_moves(each) if goal(each, move)] for each in reached]
        if not all(ways):
            raise UnfitError(f"{name}: no move does it")
        answers = dict.fromkeys(str(move) for moves in ways for move in moves)
        tasks.append(Task(text, gesture, tuple(answers), lit))
        reached = [
            play(each, move) for each, moves in zip(reached, ways, strict=True) for move in moves
        ]
    return Step(name, title, position, tuple(tasks), done)


def last_step(title: str, position: Position, text: str, *, done: str) -> Step:
    """Raises `UnfitError` unless the position is so plain that guesses win it."""
    line = [position]
    while not is_won(line[-1]):
        move = guess(line[-1], line)
        if move is None or len(line) > _LONGEST_WIN:
            raise UnfitError("win: guesses do not find it")
        line.append(play(line[-1], move))
    return Step("win", title, position, (Task(text, "", ()),), done)


def sign(card: str) -> str:
    """A card or a rank in a text. The browser draws `[4S]` as 4♠."""
    return f"[{card}]"


def any_move(position: Position, move: Move) -> bool:
    return True


def finishes_a_suit(position: Position, move: Move) -> bool:
    return play(position, move).piles["f"] != position.piles["f"]


def turns_stock(position: Position, move: Move) -> bool:
    return move in (*stock.MOVES, DEAL_ROW)


def moves(card: str, to: Place = "anywhere") -> Goal:
    """The goal of moving this card, alone, in a pair or with those on it."""

    def goal(position: Position, move: Move) -> bool:
        # With two packs, the card's twin may lie on a foundation.
        if turns_stock(position, move) or move.source[0] == "f":
            return False
        sources = (move.source, move.target) if move.is_pair else (move.source,)
        is_moved = any(position.cards(pile)[-move.cards] == card for pile in sources)
        return is_moved and to in ("anywhere", _place(position, move.target))

    return goal


def _place(position: Position, target: str) -> Place:
    if target[0] == "t":
        return "card" if position.piles[target] else "gap"
    return "cell" if target[0] == "c" else "foundation"
