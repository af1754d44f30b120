"""What players do alone: dailies, free games and puzzles."""

import json
from collections import Counter, defaultdict
from functools import cache
from typing import Any

from django.conf import settings

from benchmarks.year.filling.site import DAY, VETERAN, Site
from games import engine
from games.copies import events
from games.models import Daily, FreeGame, Hint, MedalTimes
from games.models.analysis import Analysis
from games.models.challenge import Challenge
from games.models.copying import ShownLine
from games.models.puzzle import DayPuzzle, Mistake, PuzzleRecord, PuzzleTry, Rush, StoredPuzzle
from games.models.run import OpenedReplay
from tests.support import puzzles
from tests.support.deals import KNOWN
from tests.support.positions import dealt

_CONTENTS = {game: json.dumps(puzzle.to_json()) for game, puzzle in puzzles.KNOWN.items()}
# As long as a real one. It is never read.
_REPORT = json.dumps({"verdicts": ["winnable"] * 200})
_UNFINISHED = dict.fromkeys(["finished_at", "ms", "moves"]) | {"status": "playing", "timing": ""}


class Dailies:
    def __init__(self, site: Site) -> None:
        self.site = site
        self._dailies: dict[tuple[int, str], tuple[int, int]] = {}
        for day in range(site.day, 31):
            for game in settings.GAMES:
                deal = site.add_deal(game, (day - 31) * DAY)
                site.rows.add(MedalTimes, deal_id=deal, gold=90_000, silver=140_000, bronze=240_000)
                daily = site.rows.add(Daily, game=game, date=str(site.date(day)), deal_id=deal)
                self._dailies[day, game] = daily, deal
        for game in settings.GAMES * 20:
            site.add_deal(game, 0)

    def play(self) -> list[tuple[int, int]]:
        """Returns the day's wins, as run and player. The veteran's last day is left to play."""
        site, wins = self.site, []
        taken = {(VETERAN, game) for game in settings.GAMES if site.day == 0}
        for at in site.moments("dailies", 7):
            player = site.player()
            for _ in range(100):
                if (player, game := site.game()) not in taken:
                    break
            else:
                continue
            taken.add((player, game))
            (daily, deal), attempt = self._dailies[site.day, game], site.attempt(game)
            facts: dict[str, Any] = {"daily_id": daily, "timing": "on_time"}
            facts |= {"assisted": site.chance(0.1), "is_believable": site.chance(0.1)}
            if not attempt.is_won and site.chance(0.3):
                site.add_run(player, at, attempt, **facts | _UNFINISHED)
                continue
            if attempt.is_won and site.chance(0.004):
                facts |= {"review": "hidden" if site.chance(0.2) else "cleared", "signs": "regular"}
            run = site.add_run(player, at, attempt, **facts)
            if attempt.is_won:
                wins.append((run, player))
            self._look_back(run, player, game, deal, at)
        return wins

    def _look_back(self, run: int, player: int, game: str, deal: int, at: float) -> None:
        """What follows from some runs. The clean-up has removed the old ones of some kinds."""
        site, add = self.site, self.site.rows.add
        if site.chance(0.04):
            add(Analysis, run_id=run, report=_REPORT, percent=100)
        if game in _CONTENTS and site.chance(0.1):
            solved_at = site.at(at + 900) if site.chance(0.3) else None
            facts = {"game": game, "step": 9, "content": _CONTENTS[game], "solved_at": solved_at}
            add(Mistake, key=site.key(), player_id=player, run_id=run, played="s-w", **facts)
        if site.day > -30 and site.chance(0.1):
            add(OpenedReplay, player_id=player, deal_id=deal, run_id=run, opened_at=site.at(at))
        if site.day == 0 and site.chance(0.3):
            add(Hint, player_id=player, deal_id=deal, verdict="unknown", asked_at=site.at(at))
            times = dict.fromkeys(["shown_at", "last_shown_at"], site.at(at))
            add(ShownLine, deal_id=deal, source="hints", digest=site.key(), **times | _shown(game))


@cache
def _shown(game: str) -> dict[str, str]:
    deck, proof = KNOWN[game]
    line = events.of_line(dealt(game, deck), proof[: len(proof) // 4])
    return {"events": json.dumps(line), "outline": f"{events.outline(line):x}"}


class FreePlay:
    def __init__(self, site: Site) -> None:
        self.site = site
        self._deals = {
            game: [
                site.add_deal(game, site.day * DAY, is_public=True, times_served=number % 40)
                for number in range(max(5, site.size.players // 100))
            ]
            for game in settings.GAMES
        }

    def play(self) -> None:
        site = self.site
        for at in site.moments("unwinnable deals", 0.1):
            site.add_deal(site.game(), at, is_won=False)
        for at in site.moments("free games", 3):
            game, player, key = site.game(), site.player(), site.key(32)
            attempt, deal = site.attempt(game), site.random.choice(self._deals[game])
            site.rows.add(
                FreeGame,
                key=key,
                player_id=player,
                deal_id=deal,
                line=site.line(game, attempt),
                log=attempt.log,
                is_won=attempt.is_won,
                assisted=False,
                ms=attempt.ms,
                moves=attempt.moves,
                received_at=site.at(at),
                is_searched=True,
            )
            if attempt.is_won and site.chance(0.1):
                who = {"sender_id": player, "friend_id": site.player()}
                site.rows.add(Challenge, key=key, deal_id=deal, taken_at=site.at(at), **who)


class Puzzles:
    def __init__(self, site: Site) -> None:
        self.site = site
        self._stock: dict[str, list[int]] = defaultdict(list)
        self._tries: Counter[tuple[int, str]] = Counter()
        self._tried_at: dict[tuple[int, str], str] = {}
        for game, content in _CONTENTS.items():
            for number in range(max(40, site.size.players // 25)):
                use = "offline" if number < 30 and number % 2 else "rated"
                puzzle = site.rows.add(
                    StoredPuzzle,
                    key=site.key(),
                    game=game,
                    rules_digest=engine.get_variant(game).digest,
                    use=use,
                    digest=site.key(32),
                    deal_digest=site.key(32),
                    content=content,
                    rating=site.random.gauss(1200, 300),
                )
                self._stock[game] += [puzzle] * (use == "rated")

    def play(self) -> None:
        site = self.site
        of_the_day = site.random.choice(self._stock["penguin"])
        site.rows.add(DayPuzzle, date=str(site.date(site.day)), puzzle_id=of_the_day)
        for at in site.moments("puzzle tries", 4):
            player, game = site.player(), site.game()
            game = game if game in _CONTENTS else "penguin"
            if (tried := self._tries[player, game]) < len(self._stock[game]) * 3 // 4:
                self._tries[player, game] += 1
                self._tried_at[player, game] = when = site.at(at)
                facts = {"is_solved": site.chance(0.6), "change": 5, "tried_at": when}
                puzzle = self._stock[game][tried]
                site.rows.add(PuzzleTry, player_id=player, puzzle_id=puzzle, move="s-w", **facts)

    def finish(self) -> None:
        site = self.site
        for (player, game), tries in self._tries.items():
            when, best = self._tried_at[player, game], site.random.randint(1, 30) * (tries >= 5)
            site.rows.add(
                PuzzleRecord,
                player_id=player,
                game=game,
                mu=site.random.gauss(1200, 250),
                tries=tries,
                solved=tries * 3 // 5,
                seen=tries,
                tried_at=when,
                best_rush=best,
                best_rush_at=when if best else None,
            )
            if best and game == "penguin" and player != VETERAN:
                site.rows.add(Rush, player_id=player, key=site.key(), game=game, ends_at=when)
