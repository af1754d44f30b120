"""A tournament as the API and its socket describe it. Nothing here holds a card."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from django.db.models import F, Q
from django.utils import timezone
from ninja import Field, Schema

from accounts.models import Player
from games.models import Run
from games.models.tournament import Entrant, Round, Score, Tournament
from games.tournaments import access, weekly

TABLE_ROWS = 50


class TournamentRound(Schema):
    number: int
    game: str
    grade: int | None = Field(description="The one asked for, and from the countdown the deal's.")
    seconds: int
    opens_at: datetime | None = Field(description="Null until its countdown begins.")
    closes_at: datetime | None
    is_closed: bool
    is_void: bool
    own_deal: Literal["proving", "proved", "lost", "unknown", "reserved", "late"] | None = Field(
        description="For a deal of the director's. With the last four, the site deals instead."
    )


class RoundResult(Schema):
    outcome: Literal["won", "held", "unfinished", "idle", "hidden"]
    percent: int
    ms: int
    points: int
    knew_deal: bool


class TournamentStanding(Schema):
    entrant: int
    place: int
    name: str | None = Field(description="Null for a deleted player, or a hidden one in public.")
    points: int
    wins: int
    win_ms: int
    last: RoundResult | None = Field(description="In the latest round that counts.")


class OwnEntry(TournamentStanding):
    has_left: bool
    is_removed: bool


class HeldWin(Schema):
    run: str
    round: int
    name: str
    ms: int
    moves: int


class RemovedEntrant(Schema):
    entrant: int
    name: str


class DirectorsDesk(Schema):
    held: list[HeldWin]
    removed: list[RemovedEntrant]


class TournamentView(Schema):
    id: str
    name: str = Field(description="Empty for the site's weekly tournament.")
    status: Literal["waiting", "playing", "ended"]
    socket: str
    now: datetime
    starts_at: datetime
    next_at: datetime | None = Field(description="Of the next round, until its countdown begins.")
    ended_at: datetime | None
    break_seconds: int
    is_paused: bool
    is_cancelled: bool
    is_public: bool
    repeats_weekly: bool
    later: str | None = Field(description="The id of the latest week, if this is an earlier one.")
    version: int
    rounds: list[TournamentRound]
    size: int
    standings: list[TournamentStanding]
    me: OwnEntry | None = None
    directing: DirectorsDesk | None = Field(default=None, description="For its directors.")


class Snapshot:
    """Reads a tournament once, for any number of viewers. `rows` keeps only the table's top."""

    def __init__(self, tournament: Tournament, rows: int | None = None) -> None:
        self.tournament = tournament
        self.rounds = list(tournament.rounds.annotate(dealt_grade=F("deal__grade")))
        listed = tournament.entrants.listed()
        ordered = listed.annotate(is_hidden=F("player__is_hidden")).order_by("place", "pk")
        self.listed = list(ordered[:rows])
        self.size = listed.count() if len(self.listed) == rows else len(self.listed)
        self._hidden = {each.pk for each in self.listed if each.is_hidden and tournament.is_public}
        self._of_player: dict[int | None, Entrant] = {}
        self._last: dict[int, Score] = {}
        self._take(self.listed)
        if rows is None:
            self._take(list(tournament.entrants.filter(Q(is_removed=True) | Q(is_banned=True))))

    def add(self, player: Player) -> None:
        """Reads a player's entry, which may be below the rows that were kept."""
        self._take(list(self.tournament.entrants.filter(player=player)))

    def _take(self, entrants: Sequence[Entrant]) -> None:
        self._of_player |= {each.player_id: each for each in entrants if not each.is_spare}
        counted = [round for round in self.rounds if round.closed_at and not round.is_void]
        if counted and entrants:
            scores = counted[-1].scores.filter(entrant__in=[each.pk for each in entrants])
            self._last |= {score.entrant_id: score for score in scores}

    def shared(self) -> TournamentView:
        tournament, now = self.tournament, timezone.now()
        has_begun = any(round.opens_at and round.opens_at <= now for round in self.rounds)
        later = weekly.latest_after(tournament) if tournament.ended_at else None
        copied = (
            *("name", "starts_at", "next_at", "ended_at", "break_seconds", "version"),
            *("is_paused", "is_cancelled", "is_public", "repeats_weekly"),
        )
        return TournamentView(
            id=tournament.key,
            status="ended" if tournament.ended_at else "playing" if has_begun else "waiting",
            socket=f"/ws/tournaments/{tournament.key}",
            now=now,
            later=later.key if later else None,
            rounds=[_describe_round(round, round.dealt_grade) for round in self.rounds],
            size=self.size,
            standings=[self._standing(entrant) for entrant in self.listed],
            **{name: getattr(tournament, name) for name in copied},
        )

    def entry_of(self, player_id: int | None) -> Entrant | None:
        return self._of_player.get(player_id) if player_id else None

    def me(self, player_id: int | None) -> OwnEntry | None:
        if (entrant := self.entry_of(player_id)) is None:
            return None
        return OwnEntry(
            **dict(self._standing(entrant)) | {"name": entrant.name},
            has_left=entrant.has_left,
            is_removed=entrant.is_removed or entrant.is_banned,
        )

    def desk(self) -> DirectorsDesk:
        runs = Run.objects.filter(round__in=self.rounds, review=Run.Review.HELD)
        rows = runs.order_by("pk").values_list(
            "round_score__entrant", "key", "round__number", "ms", "moves"
        )
        listed = {entrant.pk: entrant.name for entrant in self.listed}
        return DirectorsDesk(
            held=[
                HeldWin(run=key, round=number, name=listed[entrant], ms=ms or 0, moves=moves or 0)
                for entrant, key, number, ms, moves in rows
                if entrant in listed
            ],
            removed=[
                RemovedEntrant(entrant=each.pk, name=each.name)
                for each in self._of_player.values()
                if each.is_removed and each.player_id
            ],
        )

    def name_of(self, entrant: Entrant) -> str | None:
        """A hidden player chose to give their name at a private door, but not to the public."""
        return None if entrant.pk in self._hidden else entrant.name or None

    def _standing(self, entrant: Entrant) -> TournamentStanding:
        last = self._last.get(entrant.pk)
        return TournamentStanding(
            entrant=entrant.pk,
            place=entrant.place,
            name=self.name_of(entrant),
            points=entrant.points,
            wins=entrant.wins,
            win_ms=entrant.win_ms,
            last=RoundResult.from_orm(last) if last else None,
        )


def describe(tournament_id: int, player: Player | None, is_brief: bool = False) -> TournamentView:
    """A director always gets the whole table."""
    tournament = Tournament.objects.get(pk=tournament_id)
    is_director = access.may_direct(player, tournament)
    snapshot = Snapshot(tournament, TABLE_ROWS if is_brief and not is_director else None)
    view = snapshot.shared()
    if player:
        snapshot.add(player)
        view.me = snapshot.me(player.pk)
    view.directing = snapshot.desk() if is_director else None
    return view


def _describe_round(round: Round, dealt_grade: int | None) -> TournamentRound:
    state = round.given_fault or ("proved" if round.deal_id else "proving")
    return TournamentRound.model_validate(
        {
            "number": round.number,
            "game": round.game,
            "grade": dealt_grade if round.opens_at else round.grade,
            "seconds": round.seconds,
            "opens_at": round.opens_at,
            "closes_at": round.closes_at if round.opens_at else None,
            "is_closed": round.closed_at is not None,
            "is_void": round.is_void,
            "own_deal": state if round.given_deck else None,
        }
    )
