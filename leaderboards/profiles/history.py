"""A player's history of dailies, as their profile shows it."""

import datetime
from collections import defaultdict

from django.conf import settings
from django.db.models import IntegerField, QuerySet
from django.db.models.functions import Coalesce
from pydantic import BaseModel, Field

from accounts.models import Player
from games.common import days
from games.medals import awards
from games.medals.times import MEDALS, Medal
from games.models import Daily, Run
from games.models.run import GAME_COLUMNS
from leaderboards.boards import ranks
from leaderboards.profiles import streaks
from leaderboards.profiles.months import days_of
from leaderboards.profiles.outcomes import Outcome, outcomes
from leaderboards.profiles.streaks import Streak
from leaderboards.seasons import months

CHARTED_WINS = 120


class Best(BaseModel):
    ms: int
    moves: int
    assisted: bool
    date: datetime.date
    run: str


class GameRecord(BaseModel):
    game: str
    won: int
    streak: Streak
    best: Best | None = Field(description="The fastest without a hint, if there is one without.")
    medals: awards.Haul = awards.Haul()


class Profile(BaseModel):
    name: str | None = Field(default=None, description="Null until the caller has played.")
    is_guest: bool = True
    won: int = Field(default=0, description="Dailies begun on their own day, and won.")
    streak: Streak = Streak()
    games: list[GameRecord] = Field(default=[], description="The variants with such a win.")
    medals: awards.Haul = Field(default=awards.Haul(), description="Those of these wins.")
    archive_medals: awards.Haul = awards.Haul()


class CalendarDay(BaseModel):
    date: datetime.date
    won: list[str] = Field(default=[], description="The variants whose win counts for a streak.")
    won_in_archive: list[str] = []
    medal: Medal | None = Field(default=None, description="The best of all these wins.")
    has_deal: bool = False
    is_excused: bool = Field(default=False, description="Voided, so it breaks no streak.")
    is_frozen: bool = Field(default=False, description="Missed, and a freeze saved the streak.")
    is_made_up: bool = Field(default=False, description="Won in the archive within its month.")


class Mark(BaseModel):
    date: datetime.date
    game: str
    percentile: int
    total: int = Field(default=0, description="The winners on that board.")


class RecentRuns(BaseModel):
    runs: list[Outcome]
    has_more: bool


def profile(player: Player | None) -> Profile:
    if player is None:
        return Profile()
    won: dict[str, set[datetime.date]] = defaultdict(set)
    best: dict[str, Best] = {}
    wins = streaks.counted_wins(player).order_by("assisted", "ms", "moves")
    columns = "daily__game", "daily__date", "ms", "moves", "assisted", "key", "review", "is_spare"
    for game, day, ms, moves, assisted, key, review, is_spare in wins.values_list(*columns):
        won[game].add(day)
        # A spare run may have been played with the deal already known.
        if game not in best and not is_spare and review not in Run.WITHHELD:
            best[game] = Best(ms=ms, moves=moves, assisted=assisted, date=day, run=key)
    by_game = streaks.by_game(player, [game for game in settings.GAMES if game in won])
    medals = medals_by_game(player)
    in_archive = awards.hauls(player.runs.filter(timing=Run.Timing.ARCHIVE), by="timing")
    return Profile(
        name=player.name,
        is_guest=player.is_guest,
        won=sum(map(len, won.values())),
        streak=streaks.overall(player),
        games=[
            GameRecord(
                game=game,
                won=len(won[game]),
                streak=streak,
                best=best.get(game),
                medals=medals.get(game, awards.Haul()),
            )
            for game, streak in by_game.items()
        ],
        medals=awards.added_up(medals.values()),
        archive_medals=awards.added_up(in_archive.values()),
    )


def medals_by_game(player: Player) -> dict[str, awards.Haul]:
    """Leaves out the archive, where the solution is open to everyone."""
    return awards.hauls(streaks.counted_wins(player), by="daily__game")


def calendar(player: Player | None, month: datetime.date, game: str | None) -> list[CalendarDay]:
    """The days of that month which have begun."""
    found = {day: CalendarDay(date=day) for day in days_of(month) if day <= days.today()}
    dailies = Daily.objects.filter(date__in=list(found))
    dailies = dailies.filter(game=game) if game else dailies
    for day, void_reason in dailies.values_list("date", "void_reason"):
        found[day].has_deal = True
        found[day].is_excused |= bool(void_reason)
    wins = _runs(player, game).filter(daily__in=dailies, status=Run.Status.WON)
    for day, slug, timing in sorted(set(wins.values_list("daily__date", "daily__game", "timing"))):
        games = found[day].won_in_archive if timing == Run.Timing.ARCHIVE else found[day].won
        if slug not in games:
            games.append(slug)
    for day, haul in awards.hauls(wins, by="daily__date").items():
        found[day].medal = next(medal for medal in MEDALS if getattr(haul, medal))
    completed = months.of(player, month).completed
    frozen = streaks.frozen_days(player) if player else set()
    for day, entry in found.items():
        entry.is_frozen = day in frozen
        entry.is_made_up = day in completed and bool(entry.won_in_archive) and not entry.won
    return list(found.values())


def percentiles(player: Player | None, game: str | None) -> list[Mark]:
    """The latest ranked wins, oldest first."""
    runs = player.runs.all() if player else Run.objects.none()
    ranked = runs.filter(result__isnull=False, daily__game__in=[game] if game else settings.GAMES)
    latest = ranked.order_by("-finished_at", "-pk").values_list("daily__date", "pk", "daily__game")
    wins = sorted(latest[:CHARTED_WINS])
    places = ranks.places(pk for _, pk, _ in wins)
    return [
        Mark(date=day, game=slug, percentile=places[pk].percentile, total=places[pk].total)
        for day, pk, slug in wins
        if pk in places
    ]


def recent_runs(
    player: Player | None, game: str | None, offset: int, limit: int, with_duels: bool = True
) -> RecentRuns:
    ended = _runs(player, game).exclude(finished_at=None).order_by("-finished_at", "-pk")
    if not with_duels:
        # SQLite takes a bare `duel=None` for a rare thing, and would begin with all such runs.
        ended = ended.alias(any_duel=Coalesce("duel", 0, output_field=IntegerField())).filter(
            any_duel=0
        )
    found = outcomes(ended[offset : offset + limit + 1])
    return RecentRuns(runs=found[:limit], has_more=len(found) > limit)


def _runs(player: Player | None, game: str | None) -> QuerySet[Run]:
    if player is None:
        return Run.objects.none()
    games = [game] if game else settings.GAMES
    return player.runs.alias(game=Coalesce(*GAME_COLUMNS)).filter(game__in=games)
