"""Opens and closes the rounds on time, whether or not anybody is looking.

A round is *called* when its countdown begins. From then on its times are fixed, so it opens with
no further work, and players connect beforehand.
"""

import threading
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.common import due
from games.models import Run
from games.models.tournament import Round, Tournament
from games.runs.ending import give_up
from games.tournaments import access, deals, results, weekly

_COUNTDOWN = timedelta(seconds=10)
# A large field gets longer, since each entrant must fetch a run and connect.
_FOR_EACH_ENTRANT = timedelta(milliseconds=60)
# The field may have grown since the last look.
_LAST_LOOK = timedelta(seconds=35)
# For a round that could not be called in time.
_SHORT_COUNTDOWN = timedelta(seconds=3)
# A tournament that has stood still for this long is ended.
_ABANDONED = timedelta(days=1)
# No signal says that the last player was banned or deleted, and a signal can be lost.
_LOOK_AGAIN = timedelta(seconds=5)

# The due work and the sockets notice the limit together, and would each do the whole job.
_timing_out = threading.Lock()


def countdown(tournament: Tournament) -> timedelta:
    return max(_COUNTDOWN, _FOR_EACH_ENTRANT * tournament.entrants.expected().count())


def current(tournament: Tournament) -> Round | None:
    """The round that is open, or in its countdown."""
    return tournament.rounds.filter(closed_at=None).exclude(opens_at=None).first()


def advance(tournament_id: int) -> None:
    """Does whatever is due, and books the next look. Safe to call at any time, in any process."""
    if (tournament := Tournament.objects.filter(pk=tournament_id).first()) is None:
        return
    if (round := current(tournament)) and _is_over(round):
        # If this process stops halfway, another takes over sooner than after a failure.
        job.schedule(tournament_id, timezone.now() + 2 * _LOOK_AGAIN)
        _close(round)
    with transaction.atomic():
        tournament = access.lock(tournament_id)
        if look_at := None if tournament.ended_at else _move_on(tournament, timezone.now()):
            job.schedule(tournament_id, look_at)
        else:
            job.cancel(tournament_id)


job = due.Job("advance_tournament", advance, late_limit=None)


def wake(tournament_id: int) -> None:
    job.schedule(tournament_id, timezone.now())


def time_out(round: Round, at: datetime) -> None:
    playing = round.runs.filter(status=Run.Status.PLAYING)
    with _timing_out:
        for run_id in list(playing.values_list("pk", flat=True)):
            give_up(run_id, at, "timed_out")


def has_everyone_ended(round: Round) -> bool:
    own_run = round.scores.filter(entrant=OuterRef("pk"))
    expected = round.tournament.entrants.expected()
    if round.is_given and round.given_by_id:
        expected = expected.filter(~Q(player=round.given_by_id) | Exists(own_run))
    is_done = Exists(own_run.exclude(run__status=Run.Status.PLAYING))
    return not expected.exclude(is_done).exists() and round.scores.exists()


def _is_over(round: Round) -> bool:
    assert round.opens_at is not None
    now = timezone.now()
    if round.is_void or now >= round.closes_at:
        return True
    return now >= round.opens_at and has_everyone_ended(round)


def _close(round: Round) -> None:
    now = timezone.now()
    if round.is_void or now >= round.closes_at:
        time_out(round, min(now, round.closes_at))
    else:
        for score in round.scores.exclude(entrant__in=round.tournament.entrants.expected()):
            if score.run_id:
                give_up(score.run_id, now, "timed_out")
    measured = results.measure(round)
    with access.changing(round.tournament_id) as tournament:
        round.refresh_from_db()
        # Someone may have come in meanwhile, or another process may have been first.
        is_whole = set(round.scores.values_list("pk", flat=True)) == {each.pk for each in measured}
        if round.closed_at or not is_whole or not _is_over(round):
            return
        round.closed_at = min(timezone.now(), round.closes_at)
        round.save(update_fields=["closed_at"])
        results.store(round, measured)
        results.recount(tournament)
        # After an outage the later rounds move, rather than pass unplayed.
        after_break = round.closed_at + timedelta(seconds=tournament.break_seconds)
        tournament.next_at = max(after_break, timezone.now() + _SHORT_COUNTDOWN)


def _move_on(tournament: Tournament, now: datetime) -> datetime | None:
    """Calls the next round or ends the tournament, if it is time. Returns when to look again."""
    waiting = tournament.rounds.filter(closed_at=None, opens_at=None)
    round, next_at = current(tournament), tournament.next_at or now
    is_abandoned = round is None and now > next_at + _ABANDONED
    dropped = waiting if is_abandoned else waiting.exclude(game__in=settings.GAMES)
    if dropped.update(is_void=True, closed_at=now):
        _announce(tournament)
    coming = list(waiting)
    if round:
        deals.prepare(coming, deals.AHEAD)
        return min(round.closes_at, now + _LOOK_AGAIN)
    if not coming:
        _end(tournament, now)
        return None
    call_at = next_at - countdown(tournament)
    is_due = now >= call_at and not tournament.is_paused
    if is_due and deals.insist(coming[0], next_at, now):
        coming[0].opens_at = next_at if next_at > now else now + _SHORT_COUNTDOWN
        coming[0].save(update_fields=["opens_at"])
        tournament.next_at = None
        _announce(tournament)
        return _move_on(tournament, now)
    if deals.prepare(coming, next_at - now) or is_due:
        moments = [now + deals.ASK_AGAIN, call_at]
    else:
        moments = [next_at - deals.AHEAD, next_at - _LAST_LOOK, call_at]
        moments.append(next_at + _ABANDONED + _LOOK_AGAIN)
    return min(moment for moment in moments if moment > now)


def _end(tournament: Tournament, now: datetime) -> None:
    tournament.ended_at, tournament.next_at, tournament.is_paused = now, None, False
    _announce(tournament)
    if later := weekly.repeat(tournament):
        wake(later.pk)


def _announce(tournament: Tournament) -> None:
    tournament.version += 1
    tournament.save()
