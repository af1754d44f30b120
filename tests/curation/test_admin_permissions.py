"""Who may do what in the admin, and the log of what they did."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.core.management import CommandError, call_command

from accounts.models import Player
from accounts.players import create_guest
from games.common import days
from games.curation import orders
from games.models import Sighting
from games.models.curating import AuditEntry
from tests.support.deals import make_daily
from tests.support.staff import make_staff, post, signed_in

pytestmark = pytest.mark.usefixtures("db", "at_noon")


@pytest.fixture
def routes(admin_user):
    """The paths of a curator's pages, of their changes, and of revealing a deal."""
    daily = make_daily("penguin")
    order = orders.order_deals(game="penguin", grade=1, count=1, by=admin_user)
    deal, day = f"deal/{daily.deal_id}/", f"daily/on/penguin/{days.today()}/"
    pages = ["deal/", "daily/", "order/", day, f"daily/{daily.pk}/change/"]
    pages += [f"{deal}{name}/" for name in ("change", "proof", "play")]
    changes = ["daily/fill/", "order/place/", f"order/{order.pk}/cancel/"]
    changes += [f"{deal}{name}/" for name in ("approve", "reject", "solve", "pin")]
    changes += [f"{day}{name}/" for name in ("pin", "swap", "clear", "title", "void", "unvoid")]
    return pages, changes, f"{deal}reveal/"


def statuses(send, paths):
    return {send(f"/admin/games/{path}").status_code for path in paths}


def test_a_guest_sees_nothing_of_the_admin(client, routes):
    client.patch("/api/v1/me", {"name": "Nosy"}, content_type="application/json")
    for path in [*routes[0], *routes[1], routes[2], "deed/"]:
        assert client.post(f"/admin/games/{path}").url.startswith("/admin/login/")


def test_a_moderator_is_kept_out_of_the_curators_pages(routes, moderator):
    pages, changes, reveal = routes
    assert statuses(moderator.get, pages) == statuses(moderator.post, [*changes, reveal]) == {403}
    assert "Reserve" not in moderator.get("/admin/").text
    assert not Sighting.objects.exists()


def test_permission_to_view_is_no_permission_to_change(routes):
    pages, changes, _ = routes
    onlooker = Player.objects.create_user("onlooker", is_staff=True)
    looking = Group.objects.get(name="Curator").permissions.filter(codename__startswith="view_")
    onlooker.user_permissions.set(looking)
    client = signed_in(onlooker)
    assert statuses(client.get, pages) == {200, 302}
    assert statuses(client.post, changes) == {403}
    assert "Reject with a note" not in client.get("/admin/games/deal/").text


def test_a_link_changes_nothing_and_an_empty_form_is_no_crash(routes, curator):
    _, changes, reveal = routes
    assert statuses(curator.get, [*changes, reveal]) == {405}
    assert statuses(curator.post, changes) == {302}


def test_a_curator_cannot_reach_players_or_roles(curator):
    for path in ("accounts/player/", "auth/group/"):
        assert curator.get(f"/admin/{path}").status_code == 403


def test_appointing_opens_the_admin_and_removing_the_last_role_closes_it():
    player = Player.objects.create_user("kim", email="kim@example.org")
    client = signed_in(player)
    call_command("appoint", "KIM@example.org", "curator")
    call_command("appoint", player.name, "moderator")
    assert client.get("/admin/games/deal/").status_code == 200
    call_command("appoint", "kim", "curator", "--remove")
    assert client.get("/admin/games/deal/").status_code == 403
    call_command("appoint", "kim", "moderator", "--remove")
    assert client.get("/admin/").status_code == 302
    assert AuditEntry.objects.count() == 4


def test_only_someone_with_an_account_can_be_appointed():
    for who, cause in [
        ("nobody", "nobody has"),
        ("", "nobody has"),
        (create_guest().name, "guest"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command("appoint", who, "curator")


def test_the_log_outlives_those_in_it_and_includes_djangos_own_forms(admin_client):
    curator, deal = make_staff(name="Former Curator"), make_daily("penguin").deal
    post(signed_in(curator), f"deal/{deal.pk}/approve/")
    groups = [Group.objects.create(name=name).pk for name in ("First", "Second")]
    fields = {"action": "delete_selected", "_selected_action": groups, "post": "yes"}
    admin_client.post("/admin/auth/group/", fields)
    Player.objects.all().delete()

    assert set(AuditEntry.objects.values_list("actor_name", "text", "subject")) == {
        ("Former Curator", "Approved", str(deal)),
        ("admin", "Deleted", "First"),
        ("admin", "Deleted", "Second"),
    }
    assert "Former Curator" in signed_in(make_staff("Moderator")).get("/admin/games/deed/").text


def test_not_even_a_superuser_edits_the_log(admin_client):
    admin_client.post("/admin/auth/group/add/", {"name": "Readers"})
    for _ in range(2):
        assert "Readers" in admin_client.get("/admin/games/deed/").text
    pk = AuditEntry.objects.get().pk
    paths = ["deed/add/", f"deed/{pk}/change/", f"deed/{pk}/delete/"]
    assert statuses(admin_client.post, paths) == {403}


def test_the_player_pages_open(admin_client, admin_user):
    for path in ("", "add/", f"{admin_user.pk}/change/"):
        assert admin_client.get(f"/admin/accounts/player/{path}").status_code == 200


def test_the_log_links_only_to_pages_that_open(curator, moderator):
    tomorrow = make_daily("penguin", days.today() + timedelta(days=1))
    post(curator, f"deal/{tomorrow.deal_id}/approve/")
    post(curator, f"daily/on/penguin/{tomorrow.date}/clear/")
    call_command("appoint", "curator", "curator")
    for client, count in ((curator, 2), (moderator, 1)):
        links = re.findall(r'href="(\S+/change/)"', client.get("/admin/games/deed/").text)
        assert [client.get(link, follow=True).status_code for link in links] == [200] * count
