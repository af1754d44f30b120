"""A player's record in each variant, from free play and dailies together."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from django.db.models import F

from accounts.models import Player
from games.engine.history import RESTART, UNDO
from games.models import Run
from games.models.run import read_steps

RECENT_WINS = 50
# A time below this cannot be real, even with automatic moves. `statistics.js` has the same figure.
IMPOSSIBLE_MS_A_MOVE = 20
# A win faster than the first figure is checked for a stopped clock: that many moves at one time.
_SUSPECT_MS_A_MOVE, _MOVES_IN_NO_TIME = 1000, 6
_MOST_SUSPECTS = 200


@dataclass
class Tally:
    played: int = 0
    won: int = 0
    total_ms: int = 0
    best_ms: int | None = None
    fewest_moves: int | None = None
    streak: int = 0
    best_streak: int = 0
    recent_ms: list[int] = field(default_factory=list)
    # The uncoached wins with a real time. Only those are in `total_ms`, `best_ms` and `recent_ms`.
    timed: int = 0

    def add(self, is_won: bool, ms: int | None, moves: int) -> None:
        self.played += 1
        self.streak = self.streak + 1 if is_won else 0
        if is_won:
            self.won += 1
            self.fewest_moves = min(moves, self.fewest_moves or moves)
            self.best_streak = max(self.streak, self.best_streak)
        if is_won and ms is not None:
            self.timed += 1
            self.total_ms += ms
            self.best_ms = ms if self.best_ms is None else min(ms, self.best_ms)
            self.recent_ms = [*self.recent_ms, ms][-RECENT_WINS:]


# The class keeps its released name, which the API's description shows.
Totals = Tally


def totals(player: Player) -> dict[str, Totals]:
    stalled = _with_stalled_clock(player)
    free = player.free_games.values_list(
        "pk", "received_at", "deal__game", "is_won", "ms", "moves", "coached"
    )
    games = []
    for pk, received_at, game, is_won, ms, moves, coached in free:
        is_true = pk not in stalled and ms >= moves * IMPOSSIBLE_MS_A_MOVE
        games.append((received_at, game, is_won, ms if is_true and not coached else None, moves))
    dailies = player.runs.exclude(daily=None)
    runs = dailies.values_list("finished_at", "daily__game", "status", "ms", "moves")
    games += [
        (finished_at, game, status == Run.Status.WON, ms or 0, moves or 0)
        for finished_at, game, status, ms, moves in runs
        if finished_at
    ]
    found: dict[str, Totals] = defaultdict(Totals)
    for _, game, is_won, time, moves in sorted(games, key=lambda row: row[0]):
        found[game].add(is_won, time, moves)
    return dict(found)


def _with_stalled_clock(player: Player) -> set[int]:
    quick = player.free_games.filter(is_won=True, ms__lt=F("moves") * _SUSPECT_MS_A_MOVE)
    logs = quick.order_by("ms").values_list("pk", "log")[:_MOST_SUSPECTS]
    return {pk for pk, log in logs if _has_stalled(log)}


def _has_stalled(log: str) -> bool:
    """Whether many moves have one time. Undos and foundation moves may, so they are left out."""
    times = Counter(
        ms for ms, text in read_steps(log) if text not in (UNDO, RESTART) and "-f" not in text
    )
    return max(times.values(), default=0) >= _MOVES_IN_NO_TIME
