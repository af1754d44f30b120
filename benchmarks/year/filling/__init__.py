"""Fills an empty site on SQLite with a modelled year, one day after another."""

from datetime import timedelta
from itertools import accumulate
from random import Random

from django.db import transaction
from django.db.models import Max
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from benchmarks.board_filling import score_all
from benchmarks.year.filling import clubs, players, rivals, solo
from benchmarks.year.filling.site import RIVAL, VETERAN, Site, Size
from games.common import days
from games.models import Daily, Run
from games.models.report import LabelReport, Report
from games.models.tournament import Entrant
from leaderboards.boards import results
from leaderboards.models import League
from tests.support.accounts import send
from tests.support.deals import deciding_line, start_run
from tests.support.ended_runs import end_run
from tests.support.puzzles import make_mistake, rush_of
from tests.support.tournaments import plan

# Moderators keep up, so as many wait on any site that is large enough.
_WAITING = 60
_RUNS_AT_ONCE = 50_000


@transaction.atomic
def fill(size: Size) -> None:
    site = Site(size)
    dailies, free_play, puzzles = solo.Dailies(site), solo.FreePlay(site), solo.Puzzles(site)
    duels, evenings = rivals.Duels(site), clubs.Clubs(site)
    for site.day in range(1 - size.days, 1):
        players.join(site)
        players.moderate(site, dailies.play())
        free_play.play()
        puzzles.play()
        duels.play()
        rivals.race(site)
        evenings.meet()
        site.rows.flush()
    puzzles.finish()
    duels.finish()
    site.rows.flush()
    _fill_queues(min(_WAITING, size.players // 4))
    for first in range(0, Run.objects.aggregate(last=Max("pk"))["last"] + 1, _RUNS_AT_ONCE):
        results.sync(Run.objects.filter(pk__gte=first, pk__lt=first + _RUNS_AT_ONCE))
    _begin_the_veterans_day()
    score_all()


def win(run: Run) -> None:
    """By the known line, at a pace that could be a person's."""
    line, luck = deciding_line(run.deal.game), Random(1)
    run.started_at = timezone.now() - timedelta(minutes=10)
    run.save(update_fields=["started_at"])
    end_run(run, line, list(accumulate(luck.randint(500, 5000) for _ in line)))


def _fill_queues(count: int) -> None:
    wins = Run.objects.filter(status=Run.Status.WON, daily__isnull=False).order_by("-pk")
    latest = list(wins.values_list("pk", flat=True)[:count])
    for review, ids in ((Run.Review.HELD, latest[::3]), (Run.Review.FLAGGED, latest[1::3])):
        Run.objects.filter(pk__in=ids).update(review=review, signs="regular")
    Report.objects.bulk_create(
        Report(run_id=run, reporter_id=RIVAL, about=Report.About.NAME) for run in latest[2::3]
    )
    LabelReport.objects.bulk_create(
        LabelReport(kind="entrant", subject=entrant.pk, name=entrant.name, reporter_id=RIVAL)
        for entrant in Entrant.objects.order_by("-pk")[: count // 3]
    )


def _begin_the_veterans_day() -> None:
    """They have won today's Penguin, are in the middle of Golf and a rush, and wait for friends."""
    veteran, today = Player.objects.get(pk=VETERAN), Daily.objects.filter(date=days.today())
    win(start_run(today.get(game="penguin"), veteran))
    start_run(today.get(game="golf"), veteran)
    rush_of(veteran, score=1)
    make_mistake(veteran)
    browser = Client(SERVER_NAME="localhost")
    browser.force_login(veteran)
    send(browser, "POST rooms", game="golf")
    plan(browser, hours=30, club=League.objects.get(pk=1).key)
