"""Reads the present state of any number of rooms, in four queries."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from django.conf import settings
from django.db.models import F, Max, Q
from django.utils import timezone

from games.duels import traces
from games.models import Race, Run
from games.models.race import Room, Seat
from games.models.stock import BotRun

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8
LONGEST_RACE = timedelta(hours=1)
# Until somebody wins, time cannot be called on those who are playing for this long.
UNHURRIED = timedelta(minutes=5)
# Stands for the run's and the player's id of a bot, which has neither.
BOT = 0

Phase = Literal["countdown", "early", "late", "overdue"]
Standing = Literal["playing", "won", "held", "given_up", "timed_out"]
# A win's time, moves and run, which is also the order of the places.
Win = tuple[int, int, int]


@dataclass(frozen=True)
class SeatState:
    pk: int
    player_id: int
    name: str
    is_ready: bool
    wins: int
    present_until: datetime = field(compare=False)
    is_present: bool


@dataclass(frozen=True)
class RunState:
    pk: int
    key: str
    player_id: int
    name: str
    seq: int
    ms: int | None
    moves: int | None
    standing: Standing
    # Only a bot's progress is known without replaying a log.
    bot_percent: int = 0


@dataclass(frozen=True)
class RaceState:
    pk: int
    starts_at: datetime
    closes_at: datetime
    ended_at: datetime | None
    is_last_call: bool
    phase: Phase
    runs: tuple[RunState, ...]
    game: str = ""
    rules_digest: str = ""
    stored_wins: tuple[Win, ...] = ()
    starters: int = 0

    @property
    def playing(self) -> list[RunState]:
        """The people who are playing. A race does not wait for its bot."""
        return [run for run in self.runs if run.standing == "playing" and run.pk != BOT]

    @property
    def placed(self) -> list[RunState]:
        won = (run for run in self.runs if run.standing == "won")
        return sorted(won, key=lambda run: (run.ms, run.moves, run.pk))

    @property
    def wins(self) -> list[Win]:
        """The wins in order of place, including stored ones whose runs have since been removed."""
        now = {(run.ms or 0, run.moves or 0, run.pk) for run in self.placed}
        return sorted(now.union(self.stored_wins))

    def place_of(self, run: RunState) -> int | None:
        if run.standing != "won":
            return None
        return 1 + [pk for _ms, _moves, pk in self.wins].index(run.pk)

    @property
    def is_due_to_end(self) -> bool:
        return self.ended_at is None and (self.phase == "overdue" or not self.playing)

    def run_of(self, player_id: int | None) -> RunState | None:
        return next((run for run in self.runs if run.player_id == player_id), None)


@dataclass(frozen=True)
class RoomState:
    """Two states are equal when a viewer could not tell them apart."""

    pk: int
    key: str
    game: str
    expires_at: datetime
    seats: tuple[SeatState, ...]
    race: RaceState | None
    bot: int | None = None

    @property
    def present(self) -> list[SeatState]:
        return [seat for seat in self.seats if seat.is_present]

    @property
    def host(self) -> SeatState | None:
        """The present player who joined first, so that a room never waits for an absent host."""
        return next(iter(self.present), None)

    @property
    def running(self) -> RaceState | None:
        return self.race if self.race and self.race.ended_at is None else None

    @property
    def is_anyone_at_the_table(self) -> bool:
        return any(self.is_racing(seat.player_id) for seat in self.present)

    def seat_of(self, player_id: int | None) -> SeatState | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    def is_racing(self, player_id: int | None) -> bool:
        return bool(self.running and self.running.run_of(player_id) in self.running.playing)

    def may_start(self, player_id: int | None) -> bool:
        """The host may. In case the host is idle, so may the ready if they are half the room."""
        seat, present = self.seat_of(player_id), self.present
        if seat is None or self.running or len(present) + bool(self.bot) < FEWEST_PLAYERS:
            return False
        ready = [other for other in present if other.is_ready]
        is_quorum = len(ready) >= max(FEWEST_PLAYERS, len(present) / 2)
        return seat == self.host or (is_quorum and seat in ready)

    def may_call_time(self, player_id: int | None) -> bool:
        race = self.running
        if not race or race.is_last_call or race.phase == "countdown":
            return False
        if self.is_racing(player_id) or not self.seat_of(player_id):
            return False
        return bool(race.placed) or race.phase != "early" or not self.is_anyone_at_the_table


def read(keys: Collection[str]) -> dict[str, RoomState]:
    """The rooms by key, leaving out expired rooms and banned players."""
    now = timezone.now()
    live = Room.objects.filter(key__in=keys, expires_at__gt=now, game__in=settings.GAMES)
    live = live.annotate(latest=Max("races"))
    rooms = list(live.values_list("pk", "key", "game", "expires_at", "bot", "latest"))
    races = read_races([room[-1] for room in rooms if room[-1]])
    # After the races, so that one that has just ended is not shown without its winner's point.
    seats = _seats([room[0] for room in rooms], now)
    return {
        key: RoomState(pk, key, game, expires_at, tuple(seats[pk]), races.get(latest), bot)
        for pk, key, game, expires_at, bot, latest in rooms
    }


def read_races(race_ids: Collection[int]) -> dict[int, RaceState]:
    now = timezone.now()
    chosen = Race.objects.filter(pk__in=race_ids).select_related("bot")
    races = list(chosen.annotate(game=F("deal__game"), rules_digest=F("deal__rules_digest")))
    listed = Run.objects.filter(Q(is_spare=False) | Q(keeps_rank=True), player__is_banned=False)
    rows = (
        listed.filter(race__in=race_ids)
        .order_by("pk")
        .values_list(
            "race", "status", "review", "pk", "key", "player", "player__name", "seq", "ms", "moves"
        )
    )
    allowed_ms = {
        race.pk: (closes_at(race) - race.starts_at) // timedelta(milliseconds=1) for race in races
    }
    runs = defaultdict(list)
    for race_id, status, review, pk, key, player_id, name, seq, ms, moves in rows:
        is_overtime = (ms or 0) >= allowed_ms.get(race_id, 0)
        standing = _standing(status, review, is_overtime)
        runs[race_id].append(RunState(pk, key, player_id, name, seq, ms, moves, standing))
    for race in races:
        if race.bot:
            # Once the people are done, the bot's game is played out at once.
            is_waited_for = any(run.standing == "playing" for run in runs[race.pk])
            clock_ms = (now - race.starts_at) // timedelta(milliseconds=1)
            until = min(clock_ms, allowed_ms[race.pk]) if is_waited_for else allowed_ms[race.pk]
            runs[race.pk].append(_bot_state(race.bot, until, allowed_ms[race.pk]))
    return {
        race.pk: _race_state(race, race.game, race.rules_digest, tuple(runs[race.pk]), now)
        for race in races
    }


def _bot_state(bot: BotRun, clock_ms: int, allowed_ms: int) -> RunState:
    percent, name = traces.of_bot(bot).percent_at(clock_ms), str(bot)
    if clock_ms >= bot.ms:
        standing: Standing = "won" if bot.is_won else "given_up"
        return RunState(BOT, "", BOT, name, 0, bot.ms, bot.moves, standing, percent)
    standing = "timed_out" if clock_ms >= allowed_ms else "playing"
    return RunState(BOT, "", BOT, name, 0, None, None, standing, percent)


def _seats(room_ids: list[int], now: datetime) -> dict[int, list[SeatState]]:
    taken = Seat.objects.filter(room__in=room_ids, player__is_banned=False)
    rows = taken.order_by("joined_at", "pk").values_list(
        "room", "pk", "player", "player__name", "is_ready", "wins", "present_until"
    )
    seats = defaultdict(list)
    for room_id, pk, player_id, name, is_ready, wins, until in rows:
        seats[room_id].append(SeatState(pk, player_id, name, is_ready, wins, until, until > now))
    return seats


def closes_at(race: Race) -> datetime:
    return race.last_call_ends_at or race.starts_at + LONGEST_RACE


def _race_state(
    race: Race, game: str, rules_digest: str, runs: tuple[RunState, ...], now: datetime
) -> RaceState:
    phase: Phase
    if now < race.starts_at:
        phase = "countdown"
    elif now >= closes_at(race):
        phase = "overdue"
    else:
        phase = "early" if now < race.starts_at + UNHURRIED else "late"
    is_last_call = race.last_call_ends_at is not None
    return RaceState(
        *(race.pk, race.starts_at, closes_at(race), race.ended_at, is_last_call, phase, runs),
        game=game,
        rules_digest=rules_digest,
        stored_wins=tuple(map(tuple, race.wins or ())),
        starters=race.starters or len(runs),
    )


def _standing(status: str, review: str, is_overtime: bool) -> Standing:
    if status == Run.Status.PLAYING:
        return "playing"
    if status == Run.Status.WON:
        return "held" if review in Run.WITHHELD else "won"
    return "timed_out" if is_overtime else "given_up"
