"""Lays out the chart of both players' progress in a duel, in a box of 1000 by 100."""

from dataclasses import dataclass

from games.replays.ghosts import Trace

_WIDTH, _HEIGHT = 1000, 100


@dataclass(frozen=True)
class Chart:
    own: str
    rival: str
    ms: int


def duel_chart(own: Trace, rival: Trace | None) -> Chart:
    # The time after a player's last move is left out, as one who walks off is ended an hour later.
    ms = max(1000, *(trace.times[-1] if trace.times else 0 for trace in (own, rival or own)))
    return Chart(_path(own, ms), _path(rival, ms) if rival else "", ms)


def _path(trace: Trace, span_ms: int) -> str:
    def x(ms: int) -> int:
        return min(_WIDTH, round(_WIDTH * ms / span_ms))

    steps = zip(trace.times, trace.percents, strict=True)
    return f"M0 {_HEIGHT}{''.join(f'H{x(ms)}V{_HEIGHT - up}' for ms, up in steps)}H{x(trace.ms)}"
