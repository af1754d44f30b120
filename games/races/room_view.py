"""Describes a room to one viewer, for both the API and the socket. It shows no cards."""

from datetime import datetime

from django.utils import timezone
from pydantic import BaseModel, Field

from games.bots import strengths
from games.engine import get_variant
from games.models.stock import bot_name
from games.races import rooms
from games.races.progress import RaceProgress
from games.races.room_state import BOT, RaceState, RoomState, Standing


class RoomPlayer(BaseModel):
    name: str
    is_me: bool
    is_host: bool
    is_present: bool
    is_ready: bool
    wins: int = Field(description="Races won in this room.")


class RoomBot(BaseModel):
    name: str
    strength: int
    rating: int


class Racer(BaseModel):
    name: str
    is_bot: bool = False
    is_me: bool
    is_present: bool
    run: str = Field(description="The run's id, for its replay and analysis. A bot has none.")
    status: Standing = Field(description="`held` is a win that waits for review, without a place.")
    progress: int = Field(description="From 0 at the deal to 100 when won.")
    place: int | None
    ms: int | None
    moves: int | None


class RoomRace(BaseModel):
    game: str = Field(description="The room may have changed its game since.")
    starts_at: datetime
    closes_at: datetime = Field(description="When runs that are still going are timed out.")
    ended_at: datetime | None
    is_last_call: bool
    racers: list[Racer]
    starters: int = Field(description="How many raced, with those who are no longer listed.")
    has_winner: bool = Field(description="Also if the winner is no longer listed.")
    socket: str | None = Field(description="The path of the viewer's run, while they are playing.")
    may_call_time: bool
    may_see_cards: bool = Field(description="Whether ended runs are open to the viewer.")


class RoomView(BaseModel):
    id: str
    game: str
    rules_digest: str = Field(description="Of the running race's rules, or else of the game's.")
    socket: str = Field(description="The path of the room's WebSocket.")
    now: datetime
    expires_at: datetime
    players: list[RoomPlayer]
    bot: RoomBot | None = None
    may_start: bool = Field(description="Whether the viewer can start a race now.")
    race: RoomRace | None = Field(description="The latest race.")


def look_up(key: str, viewer_id: int | None) -> RoomView:
    room, progress = rooms.find(key), RaceProgress()
    progress.follow([room])
    return describe(room, progress, viewer_id)


def describe(room: RoomState, progress: RaceProgress, viewer_id: int | None) -> RoomView:
    host, running = room.host, room.race if room.race and not room.race.ended_at else None
    players = [
        RoomPlayer(
            name=seat.name,
            is_me=seat.player_id == viewer_id,
            is_host=seat is host,
            is_present=seat.is_present,
            is_ready=seat.is_ready,
            wins=seat.wins,
        )
        for seat in room.seats
    ]
    return RoomView(
        id=room.key,
        game=room.game,
        rules_digest=running.rules_digest if running else get_variant(room.game).digest,
        socket=f"/ws/rooms/{room.key}",
        now=timezone.now(),
        expires_at=room.expires_at,
        players=players,
        bot=describe_bot(room.game, room.bot) if room.bot else None,
        may_start=room.may_start(viewer_id),
        race=_describe_race(room, room.race, progress, viewer_id) if room.race else None,
    )


def describe_bot(game: str, strength: int) -> RoomBot:
    return RoomBot(
        name=bot_name(strength), strength=strength, rating=strengths.rating(game, strength)
    )


def _describe_race(
    room: RoomState, race: RaceState, progress: RaceProgress, viewer_id: int | None
) -> RoomRace:
    present = {seat.player_id for seat in room.present} | {BOT}
    racers = [
        Racer(
            name=run.name,
            is_bot=run.pk == BOT,
            is_me=run.player_id == viewer_id,
            is_present=run.player_id in present,
            run=run.key,
            status=run.standing,
            progress=progress.percent(run),
            place=race.place_of(run),
            ms=run.ms,
            moves=run.moves,
        )
        for run in race.runs
    ]
    own, is_racing = race.run_of(viewer_id), room.is_racing(viewer_id)
    return RoomRace(
        game=race.game,
        starters=race.starters,
        has_winner=bool(race.wins),
        starts_at=race.starts_at,
        closes_at=race.closes_at,
        ended_at=race.ended_at,
        is_last_call=race.is_last_call,
        racers=racers,
        socket=f"/ws/runs/{own.key}" if own and is_racing else None,
        may_call_time=room.may_call_time(viewer_id),
        may_see_cards=race.ended_at is not None or (own is not None and not is_racing),
    )
