"""A small site with a row in every table, for a release's backup."""

from datetime import timedelta

import time_machine
from allauth.account.models import EmailAddress, EmailConfirmation
from allauth.mfa.models import Authenticator
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session
from django.test import Client, override_settings
from django.test.utils import setup_test_environment
from django.utils import timezone

from accounts.guests import transfers
from accounts.players import create_guest
from games.challenges import taking, tries
from games.common import days
from games.copies import shown
from games.curation import calendar
from games.freeplay import results
from games.importing import jobs, worker
from games.models import Hint, MedalTimes, Run
from games.models.analysis import Analysis
from games.models.calibration import Calibration
from games.models.copying import Survey
from games.models.curating import Order
from games.models.due import DueWork
from games.models.duel import Ticket
from games.models.health import Alarm, BackupState, FailedTask, Heartbeat
from games.models.reminder import Reminder, StartReminder
from games.models.report import Report, Ruling
from games.models.run import OpenedReplay
from games.models.site_details import SiteDetails
from games.moderation import labels, reports, rulings
from games.puzzles import of_the_day
from games.reminders import keys
from games.replays import analysis_worker
from leaderboards.leagues import leagues, returning, season_points
from leaderboards.models import CarriedResult, FreezeStart, SeasonPlace, StaleRun, StaleScore
from leaderboards.seasons import scoring
from tests.operations.backups import known
from tests.support import accounts, duels, puzzles, rooms, tournaments
from tests.support.deal_files import read
from tests.support.deals import FREE, deciding_line, make_daily, make_free_deal, start_run
from tests.support.ended_runs import end_run
from tests.support.staff import make_staff, make_unproved


def fill():
    setup_test_environment()
    traveller = time_machine.travel(known.MADE_AT)
    clock = traveller.start()
    browsers = {name: Client() for name in known.COOKIES}
    guest, account = (
        accounts.as_guest(browsers[name], name) for name in (known.GUEST, known.ACCOUNT)
    )
    winning = _play(guest, account)
    _race(clock)
    _duel(guest, account)
    _solve_puzzles(guest)
    _invite(account, winning)
    clock.shift(timedelta(days=1))
    # Signing up after the board has closed stores rows that nothing else does.
    assert accounts.sign_up(browsers[known.ACCOUNT], known.EMAIL, known.PASSWORD).status_code == 200
    account.refresh_from_db()
    _run_club(browsers[known.ACCOUNT], account, guest, winning)
    _add_credentials(guest, account)
    staff = make_staff()
    browsers["curator"].force_login(staff)
    _curate(staff)
    _moderate(moderator := make_staff("Moderator"), winning, account)
    _hold_tournament(clock, moderator)
    _note_health()
    scoring.catch_up()
    StaleScore.objects.create(player_id=guest.pk, date=known.MADE_AT.date())
    FreezeStart.objects.create(date=known.MADE_AT.date())
    create_guest().delete()
    for name, browser in browsers.items():
        Session.objects.filter(pk=browser.session.session_key).update(
            session_key=known.COOKIES[name]
        )
    models = apps.get_models(include_auto_created=True)
    empty = [model._meta.label for model in models if not model._base_manager.exists()]
    assert not empty, f"{__file__} must add a row to {empty}"


def _play(guest, account):
    daily, line = make_daily("penguin"), deciding_line("penguin")
    MedalTimes.objects.create(deal=daily.deal, gold=60_000, silver=120_000, bronze=240_000)
    winning = end_run(start_run(daily, guest), line)
    end_run(start_run(daily, account), line, [2000 * (at + 1) for at in range(len(line))])
    analysis = Analysis.objects.create(run=winning)
    while analysis.report is None:
        analysis_worker.take_turn(analysis.pk, analysis.turn)
        analysis.refresh_from_db()
    deal = make_free_deal("golf")
    results.record(
        player=guest, key="a" * 32, deal=deal, moves=FREE["golf"][1], ms=60_000, assisted=False
    )
    Hint.objects.create(player=guest, deal=deal, line="", verdict="won", solution=deal.proof)
    with override_settings(FAIR_PLAY=True):
        shown.note_solution(daily.deal)
    Survey.objects.create(deal=daily.deal, wins=[])
    OpenedReplay.objects.create(player=account, deal=daily.deal, run=winning)
    return winning


def _race(clock):
    for member in rooms.race_of(2, clock):
        member.play(rooms.LINE)


def _duel(guest, account):
    duels.stock_up(2)
    for side, ms in zip(duels.meet(guest, account), [90_000, 80_000], strict=True):
        duels.win(side, ms)
    Ticket.objects.create(player=guest, game=duels.GAME)


def _solve_puzzles(guest):
    puzzles.stock_up(8)
    of_the_day.puzzle_of(days.today())
    puzzles.rush_of(guest, score=1)
    puzzles.make_mistake(guest)


def _invite(friend, run):
    taking.take(friend=friend, win=tries.win_for(friend, run.key))
    keys.site_key()
    never = timezone.now() + timedelta(days=36_500)
    Reminder.objects.create(player=friend, endpoint="nowhere", hour=19, zone="UTC", due_at=never)


def _run_club(browser, owner, guest, win):
    league = leagues.create(player=owner, name=known.LEAGUE)
    leagues.join(player=guest, league=league)
    member = league.membership_set.get(player=guest)
    returning.make_link(player=owner, league=league, member_id=member.pk)
    CarriedResult.objects.create(member=member, run=win)
    tournaments.plan(browser, hours=24, club=league.key)
    day = win.daily.date
    season = league.seasons.create(name="Vinter", first_day=day, last_day=day)
    SeasonPlace.objects.bulk_create(season_points.count(season))
    league.seasons.update(frozen_at=timezone.now())


def _hold_tournament(clock, moderator):
    evening = tournaments.Evening(clock, "Åsa Bo")
    evening.wait(30)
    evening.win("Åsa", 90_000), evening.give_up("Bo", 3)
    evening.wait(6)
    clock.move_to(timezone.now(), tick=True)
    entrant = evening.row.entrants.get(name="Bo")
    labels.report(reporter=moderator, kind="entrant", row=entrant)
    labels.rename(moderator=moderator, kind="entrant", row=entrant, name="Bosse")
    StartReminder.objects.create(entrant=entrant, endpoint="nowhere")


def _add_credentials(guest, account):
    transfers.make_code(guest)
    address = EmailAddress.objects.get_or_create(user=account, email=known.EMAIL)[0]
    EmailConfirmation.create(address)
    passkey = {"name": "Phone", "credential": {"id": "AQID", "clientExtensionResults": {}}}
    Authenticator.objects.create(user=account, type=Authenticator.Type.WEBAUTHN, data=passkey)


def _curate(curator):
    curator.user_permissions.add(Permission.objects.get(codename="view_player"))
    findings = read(f"deck,note\nms1,{known.NOTE}\nms11982,\nnothing,\n")
    batch = jobs.preview(name="classics.csv", findings=findings, by=curator)
    jobs.confirm(batch=batch, by=curator)
    worker.take_turn(batch.pk, 0, seconds=600)
    later = days.today() + timedelta(days=40)
    calendar.set_title(game="penguin", day=later, title="Midvinter", by=curator)
    undecided = make_unproved(verdict="unknown")
    Order.objects.create(kind=Order.Kind.SOLVE, game="penguin", deal=undecided, seconds=60)
    LogEntry.objects.log_actions(curator.pk, [undecided], CHANGE, "Looked at it")


def _moderate(moderator, run, reporter):
    reports.make(reporter=reporter, run=run, about=Report.About.RUN, note="Very steady")
    Run.objects.filter(pk=run.pk).update(review=Run.Review.FLAGGED)
    run.refresh_from_db()
    rulings.review(moderator=moderator, run=run, action=Ruling.Action.RESTORE, reason="Honest")


def _note_health():
    Heartbeat.objects.get_or_create(
        process=Heartbeat.Process.BEAT, defaults={"seen_at": timezone.now()}
    )
    FailedTask.objects.create(task="games.tasks.keep_supplied", error="MemoryError")
    Calibration.objects.create(rules_digest="0" * 16, scores=[1.5])
    BackupState.objects.create(pk=1)
    SiteDetails.objects.create(pk=1, contact="desk@example.org", privacy={"sv": "Inget säljs."})
    Alarm.objects.create(key="worker", mail_at=timezone.now())
    DueWork.objects.create(job="none", subject=1, due_at=timezone.now() + timedelta(days=36_500))
    StaleRun.objects.create(run_id=Run.objects.earliest("pk").pk)
