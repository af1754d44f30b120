"""Two changes at the same moment, on PostgreSQL. Each test fails if its lock is taken away."""

from datetime import date, timedelta
from functools import partial

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from accounts.guests.merging import merge
from accounts.players import create_guest
from games.curation import calendar
from games.dailies import contest
from games.deals import proving, review
from games.health import alerts
from games.models import Daily, Deal, Run
from games.models.race import Race, Seat
from games.moderation import rulings
from games.races import deals, ending, room_state, rooms
from games.runs import store
from leaderboards.boards import recount
from leaderboards.leagues import leagues, returning
from leaderboards.models import League, Result
from tests.support.boards import make_account
from tests.support.databases import overlap
from tests.support.deals import KNOWN, make_daily, make_result, start_run, win_run
from tests.support.rooms import GAME, gather, race_of, stock_pool
from tests.support.staff import OpenPage, make_pool, make_staff, signed_in

pytestmark = pytest.mark.usefixtures("postgres_db", "at_noon")

DAY = date(2027, 1, 20)
STALE = "Nothing was done: since your page was drawn"


def test_a_guest_who_signs_in_to_two_accounts_joins_only_the_first():
    guest, first, second = create_guest(), make_account(), make_account()
    make_result(make_daily("golf"), 50_000, player=guest)
    overlap(*(partial(merge, guest=guest, into=account) for account in (first, second)))
    assert Run.objects.get().player == first


def test_a_merge_does_not_delete_a_run_that_is_just_starting():
    daily, guest, account = make_daily("golf"), create_guest(), make_account()
    start_run(daily, account)
    run = contest.enter(player=guest, daily=daily)
    overlap(partial(store.start, run), partial(merge, guest=guest, into=account))
    assert account.runs.get(is_spare=True) == run


def test_an_old_page_does_not_approve_a_deal_that_is_being_rejected():
    [deal] = make_pool(1)
    page = OpenPage(signed_in(make_staff()), f"games/deal/{deal.pk}/change/")
    reject = partial(review.reject, deal=deal, note="Dull", by=None)
    assert STALE in overlap(reject, partial(page.send, "approve"))[1]
    assert Deal.objects.get().review == "rejected"


def test_an_old_page_does_not_undo_a_pin_that_is_being_made():
    make_daily("penguin", DAY)
    theirs, mine = make_pool(1, 2)
    page = OpenPage(signed_in(make_staff()), f"games/daily/on/penguin/{DAY}/")
    pin = partial(calendar.pin, deal=theirs, day=DAY, by=None)
    assert STALE in overlap(pin, partial(page.send, "pin", deal=mine.pk))[1]
    assert Daily.objects.get().deal == theirs


def test_a_day_that_is_being_started_gets_no_other_deal():
    daily, [other] = make_daily("penguin"), make_pool(1)
    pin = partial(calendar.pin, deal=other, day=daily.date, by=None)
    with pytest.raises(ValidationError, match="frozen"):
        overlap(partial(start_run, daily), pin)


def test_a_day_that_is_being_started_keeps_its_rejected_deal():
    daily = make_daily("penguin")
    reject = partial(review.reject, deal=daily.deal, note="Dull", by=None)
    assert overlap(partial(start_run, daily), reject)[1] == daily == Daily.objects.get()


@pytest.fixture
def undecided():
    deck = KNOWN["penguin"][0]
    return Deal.objects.create(game="penguin", deck=deck, rules_version=1, verdict="unknown")


def test_a_search_keeps_a_review_that_is_being_made(undecided):
    reject = partial(review.reject, deal=undecided, note="Dull", by=None)
    overlap(reject, partial(proving.solve_again, undecided, 600))
    assert Deal.objects.values_list("verdict", "review").get() == ("won", "rejected")


def test_an_import_keeps_a_review_that_is_being_made(undecided, tmp_path):
    (tmp_path / "deals").write_text(f"penguin {undecided.deck}")
    reject = partial(review.reject, deal=undecided, note="Dull", by=None)
    overlap(reject, partial(call_command, "import_deals", tmp_path / "deals"))
    assert Deal.objects.values_list("verdict", "review").get() == ("won", "rejected")


def test_an_import_does_not_add_a_deal_that_a_search_is_storing(undecided, tmp_path, capsys):
    (tmp_path / "deals").write_text(f"penguin {undecided.deck}")
    load = partial(call_command, "import_deals", tmp_path / "deals", "--json")
    overlap(partial(proving.solve_again, undecided, 600), load)
    assert '"duplicate"' in capsys.readouterr().out


def test_an_old_page_does_not_restore_a_run_that_is_being_hidden():
    moderator, run = make_staff("Moderator"), make_result(make_daily("golf"), 50_000)
    page = OpenPage(signed_in(moderator), f"games/run/{run.pk}/change/")
    hide = partial(rulings.review, moderator=moderator, run=run, action="hide", reason="A bot")
    assert STALE in overlap(hide, partial(page.send, action="restore", reason="Fine"))[1]
    assert Run.objects.get().review == "hidden"


def test_a_player_is_banned_once():
    who = {"moderator": make_staff("Moderator"), "player": create_guest()}
    ban = partial(rulings.set_ban, **who, action="ban", reason="A bot")
    with pytest.raises(ValidationError, match="done already"):
        overlap(ban, ban)


def test_two_rooms_get_different_deals():
    stock_pool(races=2)
    claim = transaction.atomic(lambda: deals.claim(GAME))
    first, second = overlap(claim, claim)
    assert first.pk != second.pk


def test_a_rooms_last_seat_goes_to_one_player():
    key = gather(room_state.MOST_PLAYERS - 1)[0].key
    with pytest.raises(rooms.NotNowError, match="full"):
        overlap(*(partial(rooms.join, key=key, player=create_guest()) for _ in range(2)))


def test_a_race_ends_once(time_machine):
    race_of(2, time_machine)
    time_machine.shift(room_state.LONGEST_RACE)

    def end():
        ending.end_if_due(Race.objects.get().pk)
        return Race.objects.get().ended_at

    first, second = overlap(end, end)
    assert first and first == second


def test_renewing_presence_passes_over_a_seat_that_is_being_changed():
    gather(2)
    busy, free = Seat.objects.all()
    long_ago = timezone.now() - timedelta(hours=1)
    Seat.objects.update(present_until=long_ago)
    overlap(
        partial(Seat.objects.filter(pk=busy.pk).update, is_ready=True),
        partial(rooms.keep_present, [busy.pk, free.pk]),
    )
    assert Seat.objects.get(present_until__gt=long_ago) == free


def test_two_web_processes_mail_one_warning(settings, time_machine, mailoutbox):
    settings.GAMES = ["penguin"]
    make_staff(email="curator@example.org")
    alerts.check_site()
    time_machine.shift(timedelta(hours=1))
    overlap(alerts.check_site, alerts.check_site, before='UPDATE "games_alarm"')
    assert len(mailoutbox) == 1


def test_two_wins_are_both_among_the_leaders():
    daily = make_daily("golf")
    make_result(daily, 900_000, moves=300)
    overlap(partial(make_result, daily, 40_000, 60), partial(make_result, daily, 200_000, 150))
    assert Result.objects.count() == 3
    assert not recount.differences()


def test_a_player_who_is_deleted_while_winning_leaves_the_board():
    run = start_run(make_daily("golf"))
    overlap(partial(win_run, run), transaction.atomic(run.player.delete))
    assert not Result.objects.exists()
    assert not recount.differences()


def test_a_leagues_last_seat_goes_to_one_player(monkeypatch):
    monkeypatch.setattr(leagues, "MOST_MEMBERS", 2)
    league = leagues.create(player=create_guest(), name="Pair")
    with pytest.raises(ValidationError, match="full"):
        overlap(*(partial(leagues.join, player=create_guest(), league=league) for _ in range(2)))


def test_a_name_in_a_league_goes_to_one_player():
    league = leagues.create(player=create_guest(), name="Pair")
    join = partial(leagues.join, league=league, member_name="Bo")
    with pytest.raises(ValidationError, match="already called"):
        overlap(*(partial(join, player=create_guest()) for _ in range(2)))


def test_a_link_to_a_lost_place_works_for_one_player():
    owner, lost = create_guest(), create_guest()
    league = leagues.create(player=owner, name="Pair")
    leagues.join(player=lost, league=league)
    link = returning.make_link(player=owner, league=league, member_id=lost.membership_set.get().pk)
    with pytest.raises(Http404, match="used"):
        overlap(*(partial(returning.use, player=create_guest(), link=link) for _ in range(2)))


def test_a_player_gets_no_league_beyond_the_limit(monkeypatch):
    monkeypatch.setattr(leagues, "MOST_LEAGUES", 1)
    create = partial(leagues.create, player=create_guest(), name="Mine")
    with pytest.raises(ValidationError, match="at most"):
        overlap(create, create)


@pytest.mark.parametrize("is_deleted", [False, True], ids=["leaves", "is-deleted"])
def test_a_league_closes_when_its_last_two_members_go(is_deleted):
    owner, member = create_guest(), create_guest()
    league = leagues.create(player=owner, name="Pair")
    leagues.join(player=member, league=league)
    leave = partial(leagues.leave, league=league)
    overlap(
        partial(leave, player=owner), member.delete if is_deleted else partial(leave, player=member)
    )
    assert not League.objects.exists()
