"""Who has won a duel. It does no I/O, and is passed the time."""

from typing import NamedTuple

from games.models.duel import Side

Result = Side.Result


class Attempt(NamedTuple):
    """A bot's or a recorded attempt is over from the start, though its player is not told so."""

    is_over: bool
    winning_ms: int | None


def decide(own: Attempt, rival: Attempt, clock_ms: float) -> Result:
    mine, theirs = own.winning_ms, rival.winning_ms
    if mine is not None:
        if mine == theirs:
            return Result.DRAWN
        return Result.WON if theirs is None or mine < theirs else Result.LOST
    if theirs is not None and (own.is_over or clock_ms > theirs):
        return Result.LOST
    return Result.DRAWN if own.is_over and rival.is_over else Result.OPEN
