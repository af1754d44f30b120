"""Who becomes staff, what a ban or a role keeps from them, and how the admin names things."""

import io

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Player
from games.models.curating import AuditEntry
from games.models.report import Ruling
from tests.support.accounts import EMAIL, make_account
from tests.support.deals import make_daily, make_result
from tests.support.rooms import race_of
from tests.support.staff import OpenPage, make_staff

pytestmark = pytest.mark.usefixtures("db", "at_noon")

PASSWORDS = dict.fromkeys(["password1", "password2"], "open sesame 42")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def run():
    return make_result(make_daily("penguin"), 50_000)


def rule(client, run, action):
    return OpenPage(client, f"games/run/{run.pk}/change/").send(action=action, reason="Looked")


@pytest.mark.parametrize(
    "given", [{"username": "boss", "email": EMAIL.upper()}, {"username": EMAIL, "email": ""}]
)
def test_createsuperuser_refuses_a_players_address(given):
    make_account()
    with pytest.raises(CommandError, match=r"kabale appoint .* superuser"):
        call_command("createsuperuser", interactive=False, **given)
    assert not Player.objects.filter(is_superuser=True).exists()


def test_createsuperuser_offers_to_promote_the_player(monkeypatch):
    make_account()
    answers = iter(["boss", EMAIL, "y"])
    monkeypatch.setattr("builtins.input", lambda question: next(answers))
    call_command("createsuperuser", stdin=Terminal(), stdout=io.StringIO())
    assert Player.objects.values_list("email", "is_staff", "is_superuser").get() == (EMAIL, 1, 1)


def test_the_players_form_refuses_a_players_address_and_links_to_them(admin_client, admin_user):
    make_account()
    offer = f'{Player.objects.get(email=EMAIL).pk}/change/">Give them access instead'
    add = OpenPage(admin_client, "accounts/player/add/")
    assert offer in add.send(username=EMAIL.title(), **PASSWORDS)
    own = OpenPage(admin_client, f"accounts/player/{admin_user.pk}/change/")
    assert offer in own.send(username="admin", email=EMAIL, is_staff="on", is_superuser="on")
    assert Player.objects.count() == 2 and Player.objects.filter(email=EMAIL).count() == 1


def test_an_old_players_form_does_not_give_access_back(admin_client):
    curator = make_staff()
    page = OpenPage(admin_client, f"accounts/player/{curator.pk}/change/")
    call_command("appoint", "curator", "curator", "--remove", stdout=io.StringIO())
    assert "Nothing was saved" in page.send(username="curator", is_staff="on")
    assert not Player.objects.get(pk=curator.pk).is_staff


def test_a_banned_moderator_can_neither_ban_nor_look(moderator, run):
    page = OpenPage(moderator, f"games/competitor/{run.player_id}/change/")
    Player.objects.filter(pk=moderator.player.pk).update(is_banned=True)
    assert "You are banned" in page.send(action="ban", reason="Spite")
    assert not Ruling.objects.exists()
    assert moderator.get("/admin/games/queuedrun/").status_code == 403
    assert moderator.post("/admin/logout/").status_code in (200, 302)


@pytest.mark.parametrize("path", ["games/deal/", "games/dealimport/export/", "accounts/player/"])
def test_a_refusal_has_a_way_back(moderator, path):
    answer = moderator.get(f"/admin/{path}")
    assert answer.status_code == 403 and 'href="/admin/">Back to the desk' in answer.text


def test_no_export_holds_the_deck_of_a_running_race(curator, time_machine):
    racer, _ = race_of(2, time_machine)
    deal, other = racer.run.deal, make_daily("golf").deal
    printed, remarks = io.StringIO(), io.StringIO()
    call_command("export_deals", stdout=printed, stderr=remarks)
    ticked = {"action": "export_json", "_selected_action": [deal.pk, other.pk]}
    for text in (
        printed.getvalue(),
        curator.post("/admin/games/deal/", ticked).text,
        curator.post("/admin/games/dealimport/export/", {"scope": "all", "form": "csv"}).text,
    ):
        assert other.deck in text and deal.deck not in text
    assert "left out while their races or duels go on: 1" in remarks.getvalue()


def test_a_run_that_was_never_held_is_let_stand_and_the_log_names_its_player(moderator, run):
    said = rule(moderator, run, "restore")
    assert "Let the run stand: Looked" in said and "Restored" not in said
    entry = AuditEntry.objects.get()
    assert entry.actor_name == "moderator" and run.player.name in entry.subject


def test_undo_is_offered_only_where_it_would_work(moderator, run):
    rule(moderator, run, "hide")
    page = rule(moderator, run, "restore")
    first, last = Ruling.objects.order_by("pk")
    assert f'name="undo" value="{last.pk}"' in page
    assert f'name="undo" value="{first.pk}"' not in page


@pytest.mark.parametrize("path", ["deal", "run", "queuedrun"])
def test_filters_offer_only_the_games_that_are_on(admin_client, settings, path):
    settings.GAMES = ["penguin", "golf"]
    page = admin_client.get(f"/admin/games/{path}/").text
    assert 'value="golf"' in page and 'value="yukon"' not in page
