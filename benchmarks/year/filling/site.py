"""The site that is being filled: its clock, its players, and how it makes deals and runs."""

import random
from bisect import bisect
from collections.abc import Iterator
from datetime import UTC, date, timedelta
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import timezone

from benchmarks.year.filling.rows import Rows
from games import engine
from games.common import days
from games.engine import rule_file
from games.models import Deal, ProvedDeal, Run
from tests.support.deals import KNOWN, deciding_line

DAY = 24 * 3600
# The first players. The veteran is who is measured.
STAFF, VETERAN, RIVAL = 1, 2, 3
_PACES = 200


class Size(NamedTuple):
    players: int
    days: int = 365
    # Of everything that is played.
    veterans_share: float = 0.0035


class Attempt(NamedTuple):
    is_won: bool
    ms: int
    moves: int
    log: str
    finish: str


class Site:
    """Times are in seconds from today's first moment, and `day` counts up to 0."""

    def __init__(self, size: Size) -> None:
        self.size, self.rows, self.random = size, Rows(), random.Random(1)
        self.day, self.joined = 1 - size.days, 0
        midnight = days.ends_at(days.today() - timedelta(days=1))
        self.now = (timezone.now() - midnight).total_seconds()
        self._midnight = midnight.astimezone(UTC).replace(tzinfo=None)
        self._owed: dict[str, float] = {}
        self._games = list(accumulate(1 / n**1.5 for n in range(1, len(settings.GAMES) + 1)))

    def date(self, day: int) -> date:
        return days.today() + timedelta(days=day)

    def at(self, seconds: float) -> str:
        return str(self._midnight + timedelta(seconds=seconds))

    def moments(self, what: str, per_player: float) -> Iterator[float]:
        """When it happens on this day. The last day is three times as busy as the first."""
        share = (1.5 + (self.day - 0.5) / self.size.days) / self.size.days
        owed = self._owed.get(what, 0.5) + per_player * self.size.players * share
        count, self._owed[what] = int(owed), owed % 1
        length = DAY if self.day else self.now - 3600
        return (self.day * DAY + length * (n + 0.5) / count for n in range(count))

    def key(self, length: int = 16) -> str:
        return f"{self.random.getrandbits(4 * length):0{length}x}"

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def player(self) -> int:
        """A quarter of the play is by those who joined lately. Of the rest, the old do most."""
        luck, share = self.random.random(), self.size.veterans_share
        if luck < 2 * share:
            return VETERAN if luck < share else RIVAL
        others = self.joined - RIVAL
        if luck > 0.75:
            return self.joined - int(self.random.random() * others * min(1, 3 / self.size.days))
        return RIVAL + 1 + int(others * self.random.random() ** 2)

    def players(self, count: int, first: tuple[int, ...] = ()) -> list[int]:
        """Different ones, as far as there are so many."""
        found = dict.fromkeys(first)
        while len(found) < min(count, max(2, self.joined // 2)):
            found[self.player()] = None
        return list(found)

    def game(self) -> str:
        """The first variant has about half of the play."""
        return str(settings.GAMES[bisect(self._games, self.random.random() * self._games[-1])])

    def add_deal(self, game: str, at: float, is_won: bool = True, **proved: Any) -> int:
        """All have their variant's known deck, so that every log is a legal one."""
        deal = self.rows.add(
            Deal,
            layout_digest=self.key(32),
            verdict="won" if is_won else "lost",
            created_at=self.at(at),
            **_deal_of(game),
        )
        if is_won:
            proof, grade = KNOWN[game][1], self.random.randint(1, 5)
            facts = {"proof": " ".join(proof), "par": len(proof), "grade": grade, **proved}
            self.rows.add(ProvedDeal, deal_ptr_id=deal, is_lottery=False, **facts)
        return deal

    def attempt(self, game: str, is_won: bool | None = None) -> Attempt:
        is_won = self.chance(0.6) if is_won is None else is_won
        log, ms, last, moves, finish = _line(game, self.random.randrange(_PACES), is_won)
        ms += int(self.random.random() * 3000)
        return Attempt(is_won, ms, moves, f"{log}{ms}:{last} ", finish)

    def line(self, game: str, attempt: Attempt) -> str:
        return " ".join(KNOWN[game][1][: attempt.moves])

    def add_run(self, player: int, at: float, attempt: Attempt, **more: Any) -> int:
        facts = {
            "status": "won" if attempt.is_won else "given_up",
            "finished_at": self.at(at + attempt.ms / 1000),
            "seq": attempt.log.count(" "),
            "ms": attempt.ms,
            "moves": attempt.moves,
            "line_digest": self.key() if attempt.is_won else "",
            "is_searched": True,
        }
        texts = {"key": self.key(), "log": attempt.log, "finish": attempt.finish}
        return self.rows.add(Run, player_id=player, started_at=self.at(at), **texts, **facts | more)


def name_of(player: int) -> str:
    return {STAFF: "Keeper", VETERAN: "Owner"}.get(player) or f"Player {player * 7919 % 1_000_003}"


@cache
def _deal_of(game: str) -> dict[str, Any]:
    variant = engine.get_variant(game)
    rules = {"rules": rule_file.to_text(variant), "rules_digest": variant.digest}
    return {"game": game, "deck": KNOWN[game][0], "rules_version": 1, **rules}


_deciding_line = cache(deciding_line)


@cache
def _line(game: str, pace: int, is_won: bool) -> tuple[str, int, str, int, str]:
    """The known line, or half of it, with one move in ten undone and made again."""
    line, proof, luck = _deciding_line(game), KNOWN[game][1], random.Random(pace)
    played = line if is_won else line[: len(line) // 2]
    usual_ms, ms, log = 2000 * luck.lognormvariate(0, 0.45), 0, ""
    for number, move in enumerate(played[:-1], start=1):
        for step in [move] if number % 10 else [move, "undo", move]:
            ms += int(usual_ms * (0.2 + 1.6 * luck.random()))
            log += f"{ms}:{step} "
    finish = proof[len(line) :] if is_won else []
    return log, ms, played[-1], len(played) + len(finish), " ".join(finish)
