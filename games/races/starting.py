"""Starting a race in a room, and calling time on it."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Player
from games.models import Race, Run
from games.models.race import Seat
from games.races import deals, ending, room_state, rooms

COUNTDOWN = timedelta(seconds=5)
LAST_CALL = timedelta(minutes=1)
LAST_CALL_FOR_THE_ABSENT = timedelta(seconds=15)


class NoFreshDealError(Exception):
    def __init__(self) -> None:
        super().__init__(_("A fresh deal is being proved. It usually takes under a minute."))


def start(*, key: str, player: Player) -> Race:
    """Starts the countdown of a race, with a run for each player who is present."""
    with rooms.locked(key, player) as room:
        if not room.may_start(player.pk):
            rooms.require_host_between_races(room, player)
            raise rooms.NotNowError(_("A race needs at least two players."))
        if room.bot:
            bot = deals.claim_with_bot(room.game, room.bot)
            deal = bot.deal if bot else None
        else:
            bot, deal = None, deals.claim(room.game)
        if deal is None:
            raise NoFreshDealError
        limits.spend("races", player.pk)  # after the claim, so that waiting for a deal is free
        starts_at = timezone.now() + COUNTDOWN
        race = Race.objects.create(room_id=room.pk, deal=deal, bot=bot, starts_at=starts_at)
        ending.deadline.schedule(race.pk, room_state.closes_at(race))
        Run.objects.bulk_create(
            Run(player_id=seat.player_id, race=race, started_at=starts_at) for seat in room.present
        )
        Seat.objects.filter(room=room.pk).update(is_ready=False)
        rooms.renew(room)
    return race


def call_time(*, key: str, player: Player) -> None:
    """Sets a near deadline for those who are still playing, so that nobody holds up a rematch."""
    with rooms.locked(key, player) as room:
        rooms.require_seat(room, player)
        race = room.running
        if race is None or race.is_last_call:
            return
        if not room.may_call_time(player.pk):
            raise rooms.NotNowError(
                _("Those who are not playing can call time after a win, or after five minutes.")
            )
        notice = LAST_CALL if room.is_anyone_at_the_table else LAST_CALL_FOR_THE_ABSENT
        ends_at = min(race.closes_at, timezone.now() + notice)
        Race.objects.filter(pk=race.pk).update(last_call_ends_at=ends_at)
        ending.deadline.schedule(race.pk, ends_at)
