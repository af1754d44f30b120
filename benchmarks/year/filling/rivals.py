"""Duels with their ratings, and races."""

import json
from collections import Counter
from typing import Any

from django.conf import settings

from benchmarks.year.filling.site import DAY, Attempt, Site
from games.bots.strengths import STRENGTHS
from games.duels import stock
from games.models import Duel, Race
from games.models.duel import Side
from games.models.race import Room, Seat
from games.models.rating import DUELS_TO_ESTABLISH, Rating
from games.models.stock import BotRun, StockedDeal

_TRACE = {
    "times": json.dumps(list(range(3000, 150_001, 3000))),
    "percents": json.dumps(list(range(2, 101, 2))),
}
_BOTS_MS = 150_000


class Duels:
    """Half are between two players, and half against a bot. A deal is used for three."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._ratings: dict[tuple[int, str], dict[str, Any]] = {}
        self._dealt: Counter[str] = Counter()
        self._deals: dict[str, tuple[int, int]] = {}

    def play(self) -> None:
        site = self.site
        for at in site.moments("duels", 4 / 3):
            game, players = site.game(), site.players(site.random.randint(1, 2))
            if self._dealt[game] % 3 == 0:
                self._deals[game] = self._stock(game, at, times_dealt=5 if site.day > -30 else None)
            self._dealt[game] += 1
            (deal, bot), is_live = self._deals[game], len(players) == 2
            times = {"starts_at": site.at(at), "closed_at": site.at(at + 900)}
            kind = "live" if is_live else "bot"
            duel = site.rows.add(Duel, key=site.key(), deal_id=deal, kind=kind, **times)
            attempts = [site.attempt(game) for _ in players]
            runs = [
                site.add_run(player, at, attempt, duel_id=duel)
                for player, attempt in zip(players, attempts, strict=True)
            ]
            for own, player in enumerate(players):
                rival = {"rival_run_id": runs[1 - own]} if is_live else {}
                theirs = _winning_ms(attempts[1 - own]) if is_live else _BOTS_MS
                facts = {"run_id": runs[own], "bot_id": bot, "rival_ms": theirs, **rival}
                self._rate(player, game, at, _result(_winning_ms(attempts[own]), theirs), facts)

    def finish(self) -> None:
        for (player, game), rating in self._ratings.items():
            self.site.rows.add(Rating, player_id=player, game=game, early_mu=rating["mu"], **rating)
        for game in settings.GAMES * min(stock.SIZE, self.site.size.days):
            self._stock(game, 0, times_dealt=0)

    def _stock(self, game: str, at: float, times_dealt: int | None) -> tuple[int, int]:
        """Returns the deal, and one of its bots' runs."""
        add, deal = self.site.rows.add, self.site.add_deal(game, at, is_raced=True)
        if times_dealt is not None:
            add(StockedDeal, deal_id=deal, game=game, times_dealt=times_dealt)
        won = {"deal_id": deal, "is_won": True, "ms": _BOTS_MS, "moves": 90, **_TRACE}
        bots = [add(BotRun, strength=each, rating=800 + 175 * each, **won) for each in STRENGTHS]
        return deal, bots[3]

    def _rate(self, player: int, game: str, at: float, result: str, facts: dict[str, Any]) -> None:
        site = self.site
        if (player, game) not in self._ratings:
            new = {"id": site.rows.next_id(Rating), "mu": site.random.gauss(1500, 200), "duels": 0}
            self._ratings[player, game] = new | {"sigma": 80}
        rating, change = self._ratings[player, game], {"won": 8, "lost": -8}.get(result, 0)
        site.rows.add(
            Side,
            rating_id=rating["id"],
            was_provisional=rating["duels"] < DUELS_TO_ESTABLISH,
            rival_rating=1500,
            rival_sigma=80,
            result=result,
            rated_as=result,
            ended_at=site.at(at + 900),
            rating_before=round(rating["mu"]),
            rating_after=round(rating["mu"] + change),
            is_counted=True,
            change=change,
            **facts,
        )
        rating.update(mu=rating["mu"] + change, duels=rating["duels"] + 1, last_duel_at=site.at(at))


def _winning_ms(attempt: Attempt) -> int | None:
    return attempt.ms if attempt.is_won else None


def _result(own: int | None, theirs: int | None) -> str:
    if own == theirs:
        return "drawn"
    return "won" if (own or float("inf")) < (theirs or float("inf")) else "lost"


def race(site: Site) -> None:
    """Three in each. Only the last day's rooms are still there."""
    for at in site.moments("races", 0.5 / 3):
        game, players, room = site.game(), site.players(3), None
        if site.day == 0:
            room = site.rows.add(Room, key=site.key(12), game=game, expires_at=site.at(at + DAY))
            for player in players:
                times = dict.fromkeys(["joined_at", "present_until"], site.at(at))
                site.rows.add(Seat, room_id=room, player_id=player, **times)
        number, wins = site.rows.next_id(Race), []
        for player in players:
            attempt = site.attempt(game)
            run = site.add_run(player, at, attempt, race_id=number)
            wins += [(attempt.ms, attempt.moves, run)] * attempt.is_won
        site.rows.add(
            Race,
            id=number,
            room_id=room,
            deal_id=site.add_deal(game, at, is_raced=True),
            starts_at=site.at(at),
            ended_at=site.at(at + 900),
            wins=json.dumps(sorted(wins)),
            starters=len(players),
        )
