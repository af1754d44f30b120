"""Simulates players of known strength through the real pairing and rating code.

The players are a model: a run's time is drawn so that strengths predict results on the Elo scale.
"""

import math
import statistics
from collections import deque
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random
from typing import Any, NamedTuple

import numpy as np

from benchmarks.sites import set_up_django

BOT_RATINGS = range(1020, 2141, 160)
_POINTS_A_UNIT = 400 / math.log(10)
# A run that is this much worse than an ordinary player's is no win: one in four of theirs.
_GIVES_UP_BELOW = 1500 - 0.33 * _POINTS_A_UNIT
_ASKED_AT, _NOW = datetime(2027, 1, 1, tzinfo=UTC), datetime(2027, 1, 2, tzinfo=UTC)


class Figures(NamedTuple):
    rank_correlation: float
    # The mean of rating minus strength, and the spread around it.
    bias: float
    error: float


@dataclass(eq=False)
class _Player:
    strength: float
    rating: Any


@dataclass
class _Recording:
    attempt: Any
    rating: int
    edge: int
    players: list[_Player]


class Site:
    """In each round every player has one duel. `crowd` of them ask at the same moment."""

    def __init__(self, seed: int, crowd: int, mean: float = 1500, players: int = 200) -> None:
        self._random, self._crowd, self._mean = Random(seed), crowd, mean
        self.players = [self._newcomer() for _ in range(players)]
        # The oldest go, as they do on a site after 30 days.
        self._recordings: deque[_Recording] = deque(maxlen=2 * players)

    def play(self, rounds: int, turnover: float = 0) -> Figures:
        """After each round, the share `turnover` of the players is replaced by newcomers."""
        from games.duels.pairing import Seeker, pair  # needs Django

        for _ in range(rounds):
            self._random.shuffle(self.players)
            for first in range(0, len(self.players), self._crowd):
                asking = self.players[first : first + self._crowd]
                seekers = [
                    Seeker(n, "", _ASKED_AT, own.value, own.sigma, own.is_provisional)
                    for n, own in enumerate(player.rating for player in asking)
                ]
                pairs, alone = pair(seekers, _NOW)
                for both in pairs:
                    self._duel([asking[one.player_id] for one in both])
                for one in alone:
                    if not self._meet_recording(asking[one.player_id], one):
                        self._duel([asking[one.player_id]])
            leaving = round(turnover * len(self.players))
            self.players[:leaving] = [self._newcomer() for _ in range(leaving)]
        return self._figures()

    def _newcomer(self) -> _Player:
        from games.models.rating import Rating

        return _Player(self._random.gauss(self._mean, 250), Rating())

    def _attempt(self, strength: float) -> Any:
        from games.duels.outcome import Attempt

        # The difference of two Gumbel draws is logistic, as the scale assumes.
        form = strength - _POINTS_A_UNIT * math.log(self._random.expovariate(1))
        return Attempt(
            True, round(1e6 * math.exp(-form / 1000)) if form > _GIVES_UP_BELOW else None
        )

    def _meet_recording(self, player: _Player, seeker: Any) -> bool:
        from games.duels import rivals, stock
        from games.duels.outcome import decide
        from games.models.duel import Side
        from games.ratings import changes

        def gap(recording: _Recording) -> int:
            return int(abs(recording.rating - seeker.rating))

        found = min((r for r in self._recordings if player not in r.players), key=gap, default=None)
        if found is None or gap(found) > rivals.reach(seeker):
            return False
        found.players.append(player)
        if seeker.is_provisional or len(found.players) == stock.MOST_TIMES_DEALT:
            self._recordings.remove(found)
        side = Side(was_provisional=seeker.is_provisional, rival_sigma=rivals.RECORDED_SIGMA)
        side.rival_rating, side.rival_edge = found.rating, found.edge
        result = decide(self._attempt(player.strength), found.attempt, 0)
        changes.apply(player.rating, side, changes.effect_of(side, result, ""))
        return True

    def _duel(self, players: list[_Player]) -> None:
        from games.duels.outcome import decide
        from games.models.duel import Side
        from games.models.stock import BotRun
        from games.ratings import changes, scale

        attempts = [self._attempt(player.strength) for player in players]
        before = [(p.rating.value, p.rating.sigma, p.rating.is_provisional) for p in players]
        bots = {rating: self._attempt(rating) for rating in BOT_RATINGS}
        for n, (player, own) in enumerate(zip(players, attempts, strict=True)):
            rating, is_live = player.rating, len(players) == 2
            aim = rating.mu if is_live else rating.value
            bot = min(bots, key=lambda each: abs(each - aim))
            side = Side(was_provisional=rating.is_provisional)
            rival = before[1 - n] if is_live else (bot, 0, False)
            side.rival_rating, side.rival_sigma, side.was_rival_provisional = rival
            if not is_live or side.was_provisional:
                side.bot = BotRun(rating=bot)
            result = decide(own, attempts[1 - n] if is_live else bots[bot], 0)
            changes.apply(rating, side, changes.effect_of(side, result, decide(own, bots[bot], 0)))
            is_kept = result == "won" or (result == "drawn" and self._random.random() < 0.5)
            if is_kept and not any(is_provisional for *_, is_provisional in before):
                edge = scale.winners_edge(before[n][0], side.rival_rating)
                self._recordings.append(_Recording(own, before[n][0], edge, players.copy()))

    def _figures(self) -> Figures:
        known = [player for player in self.players if not player.rating.is_provisional]
        strengths, ratings = [p.strength for p in known], [p.rating.mu for p in known]
        ranks = [np.argsort(np.argsort(values)) for values in (strengths, ratings)]
        misses = [rating - strength for rating, strength in zip(ratings, strengths, strict=True)]
        correlation = statistics.correlation(*(each.tolist() for each in ranks))
        return Figures(correlation, statistics.mean(misses), statistics.stdev(misses))


def main() -> None:
    set_up_django()
    print("Asking at once | Rank correlation after 30 duels | Bias after 30, 300 and 1,000")
    for crowd in (1, 2, 200):
        found = sorted(Site(seed, crowd).play(30).rank_correlation for seed in range(100, 120))
        # Newcomers are weaker than their first rating, which would inflate a scale with no anchor.
        site = Site(0, crowd, mean=1300)
        biases = [f"{site.play(rounds, turnover=0.01).bias:+.0f}" for rounds in (30, 270, 700)]
        spread = f"{statistics.median(found):.3f} ({found[0]:.3f}–{found[-1]:.3f})"
        print(f"{crowd} | {spread} | {', '.join(biases)}", flush=True)


if __name__ == "__main__":
    main()
