from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Player
from accounts.players import create_guest
from games.common import days
from games.models import Race, Run, Sighting
from games.models.curating import AuditEntry
from games.models.report import Report, Ruling
from games.moderation import reports, rulings
from games.runs import ranking
from leaderboards.models import Board, League, Membership
from tests.support.boards import make_account
from tests.support.deals import KNOWN, make_daily, make_result, start_run
from tests.support.hands import by_hand, by_script, play_out
from tests.support.rooms import LINE, race_of
from tests.support.staff import make_staff, signed_in

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon")

QUEUE = "/admin/games/queuedrun/"


@pytest.fixture
def daily(settings):
    settings.FAIR_PLAY = True
    return make_daily("penguin")


def page_of(subject):
    kind = "run" if isinstance(subject, Run) else "competitor"
    return f"/admin/games/{kind}/{subject.pk}/change/"


def rule(client, subject, action, reason="Looked into it", **more):
    form = {"action": action, "reason": reason, **more}
    return client.post(page_of(subject), form, follow=True)


def undo(client, subject, ruling=None):
    ruling = ruling or Ruling.objects.filter(undone_at=None).latest("pk")
    return client.post(page_of(subject), {"undo": ruling.pk}, follow=True)


def board(daily, viewer=None, **query):
    address = f"/api/v1/leaderboards/penguin/{daily.date}"
    entries = (viewer or Client()).get(address, query).json()["entries"]
    return [(entry["rank"], entry["name"]) for entry in entries]


def reported(run, about="run", note=""):
    reports.make(reporter=create_guest(), run=run, about=about, note=note)
    return run


def test_a_held_run_stays_stored_and_a_moderator_restores_it(moderator, daily):
    held = play_out(daily, by_script("penguin", 50))
    assert "Faster than hands can move" in moderator.get(QUEUE).text
    page = moderator.get(f"{QUEUE}{held.pk}/change/", follow=True).text
    assert "Chosen: 25" in page and "Safe foundation move: 28" in page
    assert board(daily) == []

    rule(moderator, held, "restore", "A known speed player")
    assert board(daily) == [(1, held.player.name)]
    assert not rulings.queue().exists()
    assert "done already" in rule(moderator, held, "restore").text
    entry = AuditEntry.objects.get()
    assert (entry.actor, entry.text) == (moderator.player, "Restored the run: A known speed player")

    undo(moderator, held)
    assert (board(daily), list(rulings.queue())) == ([], [held])


def test_ban_the_leader_and_delete_the_runner_up(
    moderator, admin_client, daily, time_machine, django_capture_on_commit_callbacks
):
    leader, second, third = (play_out(daily, by_hand("penguin", pace)) for pace in (3, 2, 1))
    league, member = League.objects.create(name="Family"), signed_in(third.player)
    for run in (leader, second, third):
        Membership.objects.create(league=league, player=run.player)
    assert len(board(daily, member, league=league.key)) == 3
    reported(second)
    rule(moderator, second, "restore")
    rule(moderator, leader.player, "ban", "Sells solutions")
    address = f"/admin/accounts/player/{second.player_id}/delete/"
    assert "Runs: 1" in admin_client.get(address).text
    with django_capture_on_commit_callbacks(execute=True):
        assert admin_client.post(address, {"post": "yes"}).status_code == 302
    time_machine.shift(timedelta(days=2))

    def replays():
        return [Client().get(f"/api/v1/runs/{r.key}").status_code for r in (leader, second, third)]

    assert (board(daily), replays()) == ([(1, third.player.name)], [404, 404, 200])
    assert board(daily, member, league=league.key) == board(daily)
    assert leader.player.name not in member.get(f"/api/v1/leagues/{league.key}").text
    assert "Banned the player: Sells solutions" in moderator.get("/admin/games/deed/").text
    assert list(rulings.queue()) == [third]

    rule(moderator, leader.player, "unban")
    assert board(daily) == [(1, leader.player.name), (2, third.player.name)]
    assert replays() == [200, 404, 200]


def test_hiding_answers_the_reports_and_undoing_it_opens_them_again(moderator, daily):
    run = reported(make_result(daily, 50_000), note="<b>bot</b>")
    assert "&lt;b&gt;bot" in moderator.get(page_of(run)).text
    rule(moderator, run, "hide")
    assert (board(daily), rulings.queue().count()) == ([], 0)
    undo(moderator, run)
    assert (board(daily), rulings.queue().count()) == ([(1, run.player.name)], 1)


def test_a_removed_name_cannot_be_taken_again_but_can_be_put_back(moderator, daily, client):
    player = Player.objects.create(username="rude", name="Rude Word")
    run = reported(make_result(daily, 50_000, player=player), "name")
    version = Board.objects.get().version
    rule(moderator, run, "rename", name="")
    player.refresh_from_db()
    assert board(daily) == [(1, player.name)] != [(1, "Rude Word")]
    assert Board.objects.get().version > version and not rulings.queue().exists()
    assert player.name in moderator.get("/admin/games/competitor/?q=rude").text

    client.force_login(player)
    again = client.patch("/api/v1/me", {"name": "rude_word"}, "application/json")
    assert (again.status_code, "moderator" in again.json()["detail"]) == (400, True)

    squatter = Player.objects.create(username="squatter", name="Rude Word")
    assert "Another player has the name" in undo(moderator, player).text
    squatter.delete()
    undo(moderator, player)
    assert (board(daily), rulings.queue().count()) == ([(1, "Rude Word")], 1)
    rule(moderator, player, "keep_name")
    assert not rulings.queue().exists()


def test_only_the_latest_ruling_on_a_matter_can_be_undone(moderator, daily):
    run = make_result(daily, 50_000)
    for action in ("hide", "restore", "ban"):
        rule(moderator, run, action)
    hidden, restored, _ = Ruling.objects.order_by("pk")
    assert "must be undone first" in undo(moderator, run, hidden).text
    undo(moderator, run, restored)
    assert Run.objects.get().review == "hidden"
    assert "undone already" in undo(moderator, run, restored).text


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"action": "ban", "reason": " "}, "Give a reason"),
        ({"action": "ban", "reason": "a\x00"}, "Null characters"),
        ({"action": "rename", "reason": "Rude", "name": "<i>"}, "A name cannot contain"),
        ({"action": "hide", "reason": "Rude"}, "still being played"),
        ({"action": "fine", "reason": "Rude"}, "valid choice"),
        ({"undo": "9" * 30}, "valid choice"),
    ],
)
def test_a_decision_that_cannot_be_made_says_why(moderator, daily, form, cause):
    assert cause in moderator.post(page_of(start_run(daily)), form).text
    assert not Ruling.objects.exists() and not AuditEntry.objects.exists()


def test_a_moderator_cannot_act_on_a_superuser_or_on_themselves(moderator, daily, admin_user):
    for player in (admin_user, moderator.player):
        run = play_out(daily, by_script("penguin"), player)
        for action in ("restore", "hide", "rename", "ban"):
            assert "cannot act on" in rule(moderator, run, action).text
    assert not Ruling.objects.exists()


def test_several_runs_are_decided_at_once(moderator, daily):
    chosen = [play_out(daily, by_script("penguin")).pk for _ in range(3)][:2]
    form = {"action": "restore", "_selected_action": chosen}
    assert "Give a reason" in moderator.post(QUEUE, form, follow=True).text
    assert "Restored 2 runs" in moderator.post(QUEUE, form | {"reason": "Fine"}, follow=True).text
    assert (len(board(daily)), rulings.queue().count(), AuditEntry.objects.count()) == (2, 1, 2)


def test_watching_an_open_daily_warns_first_and_then_unranks_the_moderator(moderator, daily):
    run = play_out(daily, by_script("penguin"))
    watch, deck = f"/admin/games/run/{run.pk}/watch/", KNOWN["penguin"][0]
    for address in (page_of(run), watch):
        page = moderator.get(address).text
        assert deck not in page and "t5-c1" not in page
    assert "will be unranked" in page and not Sighting.objects.exists()

    assert deck in moderator.post(watch, follow=True).text
    own = play_out(daily, by_hand("penguin"), moderator.player)
    assert ranking.why_unranked(own.pk) == "seen"
    assert AuditEntry.objects.get().text == "Watched the replay"


def test_a_moderator_who_has_played_watches_for_nothing(moderator, daily):
    play_out(daily, by_hand("penguin"), moderator.player)
    run = play_out(daily, by_script("penguin"))
    assert KNOWN["penguin"][0] in moderator.get(f"/admin/games/run/{run.pk}/watch/").text
    assert not Sighting.objects.exists()


def test_a_script_in_a_race_is_held_and_watched_only_after_it(moderator, daily, time_machine):
    script, rival = race_of(2, time_machine)
    script.play(LINE)
    watch = f"/admin/games/run/{script.run.pk}/watch/"
    assert "a race" in moderator.get(QUEUE).text and ("held", None) in rival.standings()
    assert script.run.deal.deck not in moderator.post(watch, follow=True).text

    time_machine.shift(timedelta(seconds=30))
    rival.play(LINE)
    rule(moderator, script.run, "restore")
    assert rival.standings() == [("won", 1), ("won", 2)]
    assert script.run.deal.deck in moderator.get(watch).text


def test_a_ruling_on_an_ended_race_moves_its_win(moderator, time_machine):
    first, second = race_of(2, time_machine)
    time_machine.shift(timedelta(seconds=90))
    first.play(LINE)
    time_machine.shift(timedelta(seconds=30))
    second.play(LINE)

    def wins():
        return [player["wins"] for player in second.view()["players"]]

    assert wins() == [1, 0]
    rule(moderator, first.run, "hide")
    assert wins() == [0, 0] and second.standings() == [("held", None), ("won", 2)]
    undo(moderator, first.run)
    assert wins() == [1, 0]


def test_a_held_win_gets_its_place_in_an_ended_race_and_undo_takes_it_back(
    moderator, daily, time_machine
):
    script, rival = race_of(2, time_machine)
    script.play(LINE)
    time_machine.shift(timedelta(seconds=90))
    rival.play(LINE)

    def results():
        wins = [player["wins"] for player in rival.view()["players"]]
        return [run for *_, run in Race.objects.get().wins], wins

    assert results() == ([rival.run.pk], [0, 1])
    rule(moderator, script.run, "restore")
    assert results() == ([script.run.pk, rival.run.pk], [1, 0])
    undo(moderator, script.run)
    assert results() == ([rival.run.pk], [0, 1])


def test_any_run_is_found_by_name_link_or_filter(moderator, daily):
    wanted = make_result(daily, 50_000)
    other = make_result(make_daily("golf", days.today() - timedelta(days=9)), 50_000)
    link, name = f"https://example.org/sv/replays/{wanted.key}/", wanted.player.name
    blanks = {"game": "", "day": "", "status": "", "review": "", "q": ""}
    for query in (
        {"q": link},
        {"q": name},
        {"game": "penguin"},
        {"player": wanted.player_id},
        blanks | {"day": days.today(), "status": "won"},
    ):
        page = moderator.get("/admin/games/run/", query).text
        assert page_of(wanted) in page and page_of(other) not in page


def test_a_moderator_gets_no_accounts_no_deals_and_no_secret_by_filtering(moderator, daily):
    player = make_result(daily, 50_000).player
    for address in (
        "accounts/player/",
        f"accounts/player/{player.pk}/password/",
        f"accounts/player/{player.pk}/delete/",
        f"games/competitor/{player.pk}/delete/",
        "auth/group/",
        "games/deal/",
        "games/daily/",
    ):
        assert moderator.get(f"/admin/{address}").status_code == 403, address
    for address in (
        "competitor/?password__startswith=md5",
        "competitor/?email__contains=a",
        "run/?log__contains=t5-c1",
        "run/?player=%00",
        "run/?daily__deal__deck__startswith=5H",
    ):
        assert moderator.get(f"/admin/games/{address}").status_code == 400, address
    assert player.username not in moderator.get(page_of(player)).text


@pytest.mark.parametrize("has_role", [True, False], ids=["a curator", "no role"])
def test_other_staff_can_neither_look_nor_decide(has_role, moderator, daily):
    other = signed_in(make_staff() if has_role else make_account(is_staff=True))
    run = reported(make_result(daily, 50_000))
    rule(moderator, run, "hide")
    ruling = f"/admin/games/ruling/{Ruling.objects.get().pk}/change/"
    lists = [QUEUE, *(f"/admin/games/{name}/" for name in ("run", "competitor", "ruling"))]
    pages = [page_of(run), page_of(run.player), ruling, f"/admin/games/run/{run.pk}/watch/"]
    for address in lists + pages:
        assert moderator.get(address, follow=True).status_code == 200, address
        assert other.get(address).status_code == 403, address
        assert other.post(address, {"action": "ban", "reason": "No"}).status_code == 403, address


def test_the_queue_has_held_runs_first_at_a_fixed_cost(moderator, daily, count_queries):
    held = play_out(daily, by_script("penguin"))
    few = count_queries(moderator, QUEUE)
    others = [reported(make_result(daily, 50_000), about) for about in Report.About.values * 3]
    assert list(moderator.get(QUEUE).context["cl"].result_list) == [held, *reversed(others)]
    assert count_queries(moderator, QUEUE) == few


def test_next_in_the_queue_passes_every_run_that_is_left_for_later(moderator, daily):
    held = play_out(daily, by_script("penguin"))
    older, newer = (reported(make_result(daily, 50_000)) for _ in range(2))
    following = [moderator.get(page_of(run)).context["next_run"] for run in (held, newer, older)]
    assert following == [newer.pk, older.pk, held.pk]
