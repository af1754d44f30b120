"""Turns waiting players' tickets into duels. Any web process may run a round, at any time."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.duels import rivals, settling, stock
from games.duels.pairing import LIVE_WAIT, Seeker, pair
from games.models import Duel, Run
from games.models.duel import Side, Ticket
from games.models.rating import Rating
from games.models.stock import BotRun
from games.ratings.scale import winners_edge

# Time to read who the rival is, and to open the run's socket.
COUNTDOWN = timedelta(seconds=1)
# Nobody is waiting for the answer to an older ticket: its process has stopped.
TICKET_LASTS = LIVE_WAIT + timedelta(seconds=5)


def open_sides(player_ids: Collection[int]) -> QuerySet[Side]:
    """These players' sides of the duels that they are playing and have not yet lost."""
    playing = stock.being_played().filter(player__in=player_ids)
    return Side.objects.filter(run__in=playing, result=Side.Result.OPEN)


def run_round() -> None:
    """Starts the duels that can start now. A ticket for which there is no deal is dropped."""
    now = timezone.now()
    # Most rounds find only players who must wait on, and then take no lock.
    if not any(pair(_Round(Ticket.objects.all(), now).seekers, now)):
        return
    with transaction.atomic():
        locked = Ticket.objects.select_for_update(of=["self"]).order_by("pk")
        _Round(locked, timezone.now()).start()


@dataclass
class _Match:
    kind: Duel.Kind
    deal_id: int
    seekers: Sequence[Seeker]
    recording: Side | None = None
    duel: Duel = field(default_factory=Duel)


class _Round:
    def __init__(self, tickets: QuerySet[Ticket], now: datetime) -> None:
        self._now = now
        rows = list(tickets.values_list("player", "game", "asked_at", "player__is_banned"))
        stored = Rating.objects.filter(player__in=[row[0] for row in rows])
        known = {(rating.player_id, rating.game): rating for rating in stored}
        self._ratings: dict[int, Rating] = {}
        self.seekers: list[Seeker] = []
        for player_id, game, asked_at, is_banned in rows:
            own = known.get((player_id, game)) or Rating(player_id=player_id, game=game)
            self._ratings[player_id] = own
            self.seekers.append(
                Seeker(
                    player_id, game, asked_at, own.value, own.sigma, own.is_provisional, is_banned
                )
            )

    def start(self) -> None:
        # A second tab's ticket can arrive just after the first one's duel was made.
        done = set(open_sides(self._ratings).values_list("run__player", flat=True))
        done |= {one.player_id for one in self.seekers if self._now - one.asked_at > TICKET_LASTS}
        pairs, alone = pair([one for one in self.seekers if one.player_id not in done], self._now)
        done |= {one.player_id for group in (*pairs, alone) for one in group}

        matches: list[_Match] = []
        in_need: defaultdict[str, list[Sequence[Seeker]]] = defaultdict(list)
        for both in pairs:
            in_need[both[0].game].append(both)
        for seeker in alone:
            if (recording := rivals.take_recording(seeker)) and recording.run.duel:
                deal_id = recording.run.duel.deal_id
                matches.append(_Match(Duel.Kind.RECORDED, deal_id, [seeker], recording))
                _note_dealt(matches[-1:])
            else:
                in_need[seeker.game].append([seeker])
        on_fresh_deals = [
            _Match(Duel.Kind.LIVE if len(group) == 2 else Duel.Kind.BOT, deal_id, group)
            for game, groups in in_need.items()
            for group, deal_id in zip(groups, stock.take(game, len(groups)), strict=False)
        ]
        _note_dealt(on_fresh_deals)
        self._store(matches + on_fresh_deals)
        Ticket.objects.filter(player__in=done).delete()

    def _store(self, matches: list[_Match]) -> None:
        starts_at = timezone.now() + COUNTDOWN
        bots = defaultdict(list)
        for bot in BotRun.objects.filter(deal__in=[m.deal_id for m in matches]).defer(*_TRACE):
            bots[bot.deal_id].append(bot)
        runs: dict[Seeker, Run] = {}
        for match in matches:
            match.duel = duel = Duel(deal_id=match.deal_id, kind=match.kind, starts_at=starts_at)
            for one in match.seekers:
                runs[one] = Run(player_id=one.player_id, duel=duel, started_at=starts_at)
        ratings = [self._ratings[one.player_id] for one in runs]
        Rating.objects.bulk_create(rating for rating in ratings if rating.pk is None)
        Duel.objects.bulk_create(match.duel for match in matches)
        Run.objects.bulk_create(runs.values())
        sides = Side.objects.bulk_create(
            self._side(match, one, runs, bots[match.deal_id])
            for match in matches
            for one in match.seekers
        )
        settling.deadline.schedule_each(dict(map(settling.first_deadline, sides)))

    def _side(
        self, match: _Match, own: Seeker, runs: dict[Seeker, Run], bots: list[BotRun]
    ) -> Side:
        rating = self._ratings[own.player_id]
        side = Side(
            run=runs[own],
            rating=rating,
            was_provisional=own.is_provisional,
            rating_before=own.rating,
        )
        if recording := match.recording:
            side.rival_run, side.rival_ms = recording.run, recording.run.winning_ms
            side.rival_rating, side.rival_sigma = recording.rating_before, rivals.RECORDED_SIGMA
            side.rival_edge = winners_edge(recording.rating_before, recording.rival_rating)
        elif match.kind == Duel.Kind.BOT:
            side.bot = bot = rivals.nearest_bot(bots, own.rating)
            side.rival_rating, side.rival_sigma, side.rival_ms = bot.rating, 0, bot.winning_ms
        else:
            [other] = (one for one in match.seekers if one != own)
            side.rival_run, side.was_rival_provisional = runs[other], other.is_provisional
            side.rival_rating, side.rival_sigma = other.rating, other.sigma
            if own.is_provisional:
                side.bot = rivals.nearest_bot(bots, rating.mu)
        return side


_TRACE = "times", "percents"


def _note_dealt(matches: list[_Match]) -> None:
    """Retires what a provisional player is dealt, since they may be another's throw-away guest."""
    is_trusted = {
        match.deal_id: not any(one.is_provisional or one.is_banned for one in match.seekers)
        for match in matches
    }
    stock.retire(*(deal_id for deal_id, trusted in is_trusted.items() if not trusted))
    for size in (1, 2):
        kept = [m.deal_id for m in matches if is_trusted[m.deal_id] and len(m.seekers) == size]
        stock.note_dealt(kept, size)
