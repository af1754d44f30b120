"""Clubs with their seasons, and tournaments."""

from collections import Counter
from typing import Any

from benchmarks.year.filling.site import DAY, RIVAL, VETERAN, Site, name_of
from games.models.tournament import Entrant, Round, Score, Tournament
from leaderboards.models import League, LeagueTournament, Membership, Role, Season, SeasonPlace

_ROUNDS, _SEASON_DAYS, _MOST_CLUBS = 3, 91, 8


class Clubs:
    """The first is the veteran's. Clubs and their evenings are as large on any site."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._members: dict[int, list[int]] = {}
        self._joined: Counter[int] = Counter()

    def meet(self) -> None:
        site = self.site
        if not self._members:
            self._found(site.day * DAY, [VETERAN, RIVAL, *range(RIVAL + 1, RIVAL + 10)])
        for at in site.moments("clubs", 0.01):
            asked = [*site.players(site.random.randint(3, 25)), site.joined]
            self._found(
                at, [each for each in dict.fromkeys(asked) if self._joined[each] < _MOST_CLUBS]
            )
        for at in site.moments("evenings", 0.006):
            club = site.random.choice(list(self._members))
            self._hold(at, self._members[club][:12], club)
        if site.day % 7 == 6:
            self._hold(site.day * DAY, site.players(max(4, site.size.players // 600)), None)
        if site.day % 28 == 27:
            self._hold(site.day * DAY, self._members[1], 1)

    def _found(self, at: float, members: list[int]) -> None:
        site, add = self.site, self.site.rows.add
        club = add(League, key=site.key(), name=f"Club {site.key(6)}", invitation=site.key(24))
        self._members[club] = members
        self._joined.update(members)
        for player in members:
            role = Role.OWNER if player == members[0] else Role.MEMBER
            add(Membership, league_id=club, player_id=player, role=role, joined_at=site.at(at))
        # The last one is under way.
        for first in reversed(range(-_SEASON_DAYS + 10, site.day - _SEASON_DAYS, -_SEASON_DAYS)):
            last = first + _SEASON_DAYS - 1
            season = add(
                Season,
                league_id=club,
                key=site.key(),
                name=f"Season {site.key(4)}",
                first_day=str(site.date(first)),
                last_day=str(site.date(last)),
                frozen_at=site.at((last + 2) * DAY) if last < 0 else None,
            )
            for place, player in enumerate(members if last < 0 else [], start=1):
                facts = {"name": name_of(player), "place": place, "points": 500 - place}
                add(SeasonPlace, season_id=season, player_id=player, results=20, **facts)

    def _hold(self, at: float, players: list[int], club: int | None) -> None:
        """With no club, it is the site's weekly tournament."""
        site, add, key = self.site, self.site.rows.add, self.site.key(12)
        tournament = add(
            Tournament,
            key=key,
            series=key,
            name="Club evening" if club else "",
            director_id=players[0] if club else None,
            is_public=not club,
            starts_at=site.at(at),
            break_seconds=60,
            zone="UTC",
            ended_at=site.at(at + 1000 * _ROUNDS),
        )
        if club:
            add(LeagueTournament, tournament_id=tournament, league_id=club)
        entrants = {player: site.rows.next_id(Entrant) for player in players}
        points: Counter[int] = Counter()
        for number in range(_ROUNDS):
            points += self._play(tournament, number + 1, at + 1000 * number, entrants)
        for place, (player, total) in enumerate(points.most_common(), start=1):
            facts = {"place": place, "points": total, "has_played": True, "joined_at": site.at(at)}
            who = {"id": entrants[player], "player_id": player, "name": name_of(player)}
            add(Entrant, tournament_id=tournament, **who, **facts)

    def _play(
        self, tournament: int, number: int, at: float, entrants: dict[int, int]
    ) -> Counter[int]:
        site, game = self.site, self.site.game()
        round = site.rows.add(
            Round,
            tournament_id=tournament,
            number=number,
            game=game,
            seconds=900,
            deal_id=site.add_deal(game, at, is_raced=True),
            opens_at=site.at(at),
            closed_at=site.at(at + 900),
        )
        attempts = [(site.attempt(game), player) for player in entrants]
        attempts.sort(key=lambda each: (not each[0].is_won, each[0].ms))
        points: Counter[int] = Counter()
        for place, (attempt, player) in enumerate(attempts, start=1):
            points[player] = 1 + len(attempts) - place + attempt.is_won
            facts: dict[str, Any] = {"outcome": "won", "percent": 100}
            site.rows.add(
                Score,
                round_id=round,
                entrant_id=entrants[player],
                run_id=site.add_run(player, at, attempt, round_id=round),
                ms=attempt.ms,
                moves=attempt.moves,
                place=place,
                points=points[player],
                **facts if attempt.is_won else {"outcome": "unfinished", "percent": 40},
            )
        return points
