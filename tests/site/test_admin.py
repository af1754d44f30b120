from datetime import timedelta

import pytest

from games.engine import variants
from games.models import Deal
from games.services import dailies, days
from leaderboards.models import Board
from tests.positions import shuffled
from tests.support.deals import make_daily, make_deal, make_result

pytestmark = pytest.mark.usefixtures("db", "at_noon")


def unwinnable(game="penguin"):
    deck = " ".join(shuffled(game, 999).deck)
    return Deal.objects.create(game=game, deck=deck, rules_version=1, verdict="lost")


def swap(client, daily, deal):
    answer = client.post(f"/admin/games/daily/{daily.pk}/change/", {"deal": deal.pk})
    daily.refresh_from_db()
    return answer


@pytest.fixture
def tomorrow():
    return make_daily("penguin", days.today() + timedelta(days=1))


def test_the_list_of_deals_shows_verdicts_and_use(admin_client, tomorrow):
    unwinnable()
    make_deal("penguin", "DCHS")
    page = admin_client.get("/admin/games/deal/").text
    for text in ("Unwinnable</td>", "Winnable</td>", "In the pool", f"Daily of {tomorrow.date}"):
        assert text in page


@pytest.mark.parametrize("game", variants())
def test_a_deal_is_shown_as_all_its_cards(admin_client, game):
    page = admin_client.get(f"/admin/games/deal/{unwinnable(game).pk}/change/").text
    assert page.count('class="card ') == len(variants()[game].pack)


def test_a_curator_swaps_a_future_days_deal_and_the_old_one_returns_to_the_pool(
    admin_client, tomorrow
):
    old, new = tomorrow.deal, make_deal("penguin", "DCHS")
    assert (
        f"deal {new.pk}</a>" in admin_client.get(f"/admin/games/daily/{tomorrow.pk}/change/").text
    )
    assert swap(admin_client, tomorrow, new).status_code == 302
    assert tomorrow.deal == new
    assert list(dailies.pool("penguin")) == [old]


def test_only_a_proved_unused_deal_of_the_variant_can_be_swapped_in(admin_client, tomorrow):
    own = tomorrow.deal
    for deal in (
        unwinnable(),
        make_deal("australian"),
        make_deal("penguin", "HDCS", is_public=True),
        make_daily("penguin", suits="DCHS").deal,
    ):
        assert "not a proved, unused deal" in swap(admin_client, tomorrow, deal).text
        assert tomorrow.deal == own


def test_todays_deal_can_be_seen_and_not_swapped(admin_client):
    daily = make_daily("penguin")
    own = daily.deal
    assert "has not begun" in admin_client.get(f"/admin/games/daily/{daily.pk}/change/").text
    assert swap(admin_client, daily, make_deal("penguin", "DCHS")).status_code == 403
    assert daily.deal == own


def test_an_earlier_days_deal_opens_from_the_list(admin_client):
    daily = make_daily("penguin", days.today() - timedelta(days=3))
    link = f"/admin/games/daily/{daily.pk}/change/"
    assert link not in admin_client.get("/admin/games/daily/").text
    assert link in admin_client.get("/admin/games/daily/?when=past").text


def test_a_guest_sees_nothing_of_the_admin(client, tomorrow):
    client.patch("/api/v1/me", {"name": "Nosy"}, content_type="application/json")
    for path in ("deal/", f"deal/{tomorrow.deal_id}/change/", f"daily/{tomorrow.pk}/change/"):
        assert client.get(f"/admin/games/{path}").url.startswith("/admin/login/")


def test_the_player_pages_open(admin_client, admin_user):
    for path in ("", "add/", f"{admin_user.pk}/change/"):
        assert admin_client.get(f"/admin/accounts/player/{path}").status_code == 200


def test_a_curator_renames_a_player_and_watchers_are_told(admin_client, admin_user):
    player = make_result(make_daily("penguin"), 10).player
    version = Board.objects.get().version

    def rename(name):
        fields = {"name": name, "username": player.username}
        return admin_client.post(f"/admin/accounts/player/{player.pk}/change/", fields)

    assert "is taken" in rename(admin_user.name.upper()).text
    rename("Plain Name")
    player.refresh_from_db()
    assert (player.name, Board.objects.get().version) == ("Plain Name", version + 1)
