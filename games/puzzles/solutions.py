"""Turns a puzzle into what a browser is sent: the question before a try, the solution after it."""

from collections.abc import Sequence
from typing import Any, Literal

from django.core.exceptions import ValidationError

from games import reasons
from games.engine import Move, MoveError, Position, parse_move, play
from games.tactics.puzzle import Puzzle

Verdict = Literal["right", "wrong", "idle"]

# How many moves of the win follow a right one, to show its point.
SHOWN_OF_WIN = 5


def question(puzzle: Puzzle) -> dict[str, Any]:
    """Without the moves that led here, which may answer another puzzle of the same deal."""
    position = puzzle.position
    return {
        "game": puzzle.game,
        "deck": " ".join(position.deck),
        "piles": position.piles,
        "face_down": sorted(position.face_down),
        "redeals": position.redeals,
    }


def judge(puzzle: Puzzle, move: str | None) -> tuple[str, Verdict]:
    """The move as it is stored, and its verdict. No move asks for the answer, which is a miss."""
    if move is None:
        return "", "wrong"
    try:
        move = str(parse_move(move))
        play(puzzle.position, move)
    except MoveError as error:
        raise ValidationError(f"{move[:20]!r} cannot be played here: {error}") from None
    return move, "right" if move in puzzle.wins else "idle" if move in puzzle.idle else "wrong"


def solution(puzzle: Puzzle, shown_of_win: int = SHOWN_OF_WIN) -> dict[str, Any]:
    """What follows each legal move, in the active language. The shortest win comes first."""
    position = puzzle.position
    wins = sorted(puzzle.wins.items(), key=lambda win: len(win[1]))
    return {
        "wins": {move: _win(position, move, line, shown_of_win) for move, line in wins},
        "idle": puzzle.idle,
        "losses": {move: _loss(puzzle, move) for move in puzzle.losses},
    }


def _win(position: Position, move: str, line: Sequence[str], shown: int) -> dict[str, Any]:
    reason = reasons.of_move(position, _moves(move, line), _every_card(position))
    return _sequel(position, line[:shown], reason)


def _loss(puzzle: Puzzle, move: str) -> dict[str, Any]:
    position = puzzle.position
    if refutation := puzzle.losses[move]:
        proof = reasons.of_refutation(play(position, move), refutation)
        sequel = _sequel(position, [str(each) for each in refutation.line], proof)
        # The sentence names two or three cards, and the rest of the knot shows why it is true.
        return sequel | {"cards": sorted(refutation.knot.cards)} if refutation.knot else sequel
    # A player's own mistake may have no short proof. It is then explained as in the analysis.
    win = _moves(*min(puzzle.wins.items(), key=lambda win: len(win[1])))
    reason = reasons.of_mistake(position, parse_move(move), win, _every_card(position))
    return _sequel(position, [], reason) if reason else {"line": [], "reason": "", "cards": []}


def _moves(first: str, rest: Sequence[str]) -> list[Move]:
    return [parse_move(each) for each in (first, *rest)]


def _every_card(position: Position) -> set[int]:
    return set(range(len(position.deck)))


def _sequel(position: Position, line: Sequence[str], reason: reasons.Reason) -> dict[str, Any]:
    return {"line": line, "reason": reasons.sentence(reason, position.deck), "cards": reason.cards}
