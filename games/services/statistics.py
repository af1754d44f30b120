"""A player's record in each variant, from free play and dailies together."""

from collections import defaultdict
from dataclasses import dataclass, field

from accounts.models import Player
from games.models import Run

RECENT_WINS = 50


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

    def add(self, is_won: bool, ms: int, moves: int) -> None:
        self.played += 1
        self.streak = self.streak + 1 if is_won else 0
        if is_won:
            self.won += 1
            self.total_ms += ms
            self.best_ms = ms if self.best_ms is None else min(ms, self.best_ms)
            self.fewest_moves = min(moves, self.fewest_moves or moves)
            self.best_streak = max(self.streak, self.best_streak)
            self.recent_ms = [*self.recent_ms, ms][-RECENT_WINS:]


def tallies(player: Player) -> dict[str, Tally]:
    games = list(
        player.free_games.values_list("received_at", "deal__game", "is_won", "ms", "moves")
    )
    dailies = player.runs.exclude(daily=None)
    runs = dailies.values_list("finished_at", "daily__game", "status", "ms", "moves")
    games += [
        (finished_at, game, status == Run.Status.WON, ms or 0, moves or 0)
        for finished_at, game, status, ms, moves in runs
        if finished_at
    ]
    found: dict[str, Tally] = defaultdict(Tally)
    for _, game, is_won, ms, moves in sorted(games, key=lambda row: row[0]):
        found[game].add(is_won, ms, moves)
    return dict(found)
