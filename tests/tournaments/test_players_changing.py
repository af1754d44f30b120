"""Merging, deleting, banning and hiding entrants, and moderating their names."""

import pytest

from accounts import personal_data, players
from accounts.guests.merging import merge
from games.models.report import LabelReport, Ruling
from games.moderation import labels, rulings
from tests.support import accounts, staff

TABLE = [(1, "A", 4), (2, "B", 3), (3, "C", 1)]


@pytest.fixture
def played(evening):
    def played(**more):
        made = evening("A B C", **more)
        made.wait(30)
        made.win("A", 50_000), made.win("B", 60_000), made.give_up("C", 2)
        made.wait(1)
        return made

    return played


def test_a_merge_and_a_deletion_move_nobody_even_through_a_recount(played, each_database):
    evening = played()
    merge(guest=evening.player("A"), into=evening.player("C"))
    personal_data.erase(evening.player("B"))
    evening.ask(None, "PATCH", f"/entrants/{evening.view('C')['me']['entrant']}", is_removed=False)
    assert evening.table() == [TABLE[0], (2, None, 3), TABLE[2]]
    exported = personal_data.export(evening.player("C"))["tournaments"]
    assert [(each["name"], each["rounds"][0]["points"]) for each in exported] == [
        ("A", 4),
        ("C", 1),
    ]
    assert (
        evening.director.get(f"/tournaments/{evening.id}/results/").text.count('href="/runs/') == 2
    )


def test_a_merge_in_the_middle_of_a_round_leaves_one_entry_playing(played):
    evening = played(rounds=2)
    evening.wait(20)
    run = evening.run("A")
    evening.run("C")
    merge(guest=evening.player("A"), into=evening.player("C"))
    assert evening.run("C") == run
    evening.win("C", 50_000), evening.give_up("B", 1), evening.wait(1)
    assert evening.table() == [(1, "A", 7), (2, "B", 4), TABLE[2]]


def test_a_director_who_signs_in_still_directs(evening):
    evening = evening()
    accounts.make_account()
    accounts.sign_in(evening.director)
    assert evening.view(None)["directing"] is not None


def test_a_ban_counts_the_player_out_until_it_is_lifted(played, moderator):
    evening = played()
    player = evening.player("A")
    ban = rulings.set_ban(
        moderator=moderator.player, player=player, action=Ruling.Action.BAN, reason="x"
    )
    assert evening.table() == [(1, "B", 3), (2, "C", 1)]
    rulings.undo(moderator=moderator.player, ruling=ban)
    assert evening.table() == TABLE


@pytest.mark.parametrize("is_public", [False, True])
def test_a_hidden_player_is_unnamed_only_in_public(played, curator, is_public):
    evening = played(director=curator, is_public=is_public)
    players.set_hidden(player=evening.player("A"), is_hidden=True)
    assert evening.table()[0] == (1, None if is_public else "A", 4)
    assert evening.view("A")["me"]["name"] == "A"


def test_a_reported_name_is_replaced_and_cannot_come_back(evening, moderator):
    evening = evening("Rude Reader")
    name = f"{evening.id}-{evening.view('Rude')['me']['entrant']}"
    for _ in range(2):
        accounts.send(evening.clients["Reader"], "POST name-reports", kind="entrant", id=name)
    page = staff.OpenPage(moderator, f"games/labelreport/{LabelReport.objects.get().pk}/change/")
    assert "No name waits" in page.send(name="Polite", action="rename")
    assert evening.table()[0][1] == "Polite"
    assert "moderator has removed" in evening.enter("Rude", "rude").text
    personal_data.erase(evening.player("Rude"))
    assert labels.forget_gone() == 1


def test_a_moderator_finds_renames_and_closes_a_tournament(evening, moderator, curator):
    evening = evening("Anna", rounds=2, repeats_weekly=True)
    evening.wait(30)
    run, path = evening.run("Anna"), f"games/tournament/{evening.row.pk}/change/"
    for text in "anna", f"https://example.org/tournaments/{evening.id}/":
        assert path in moderator.get("/admin/games/tournament/", {"q": text}).text
    assert curator.get(f"/admin/{path}").status_code == 404
    staff.OpenPage(moderator, path).send(name="Plain", action="rename")
    assert evening.view()["name"] == "Plain"
    moderator.post(f"/admin/{path}", {"action": "close"}), evening.wait(2)
    run.refresh_from_db()
    assert run.is_over
    assert "moderator has closed" in evening.director.get(f"/tournaments/{evening.id}/").text
    moderator.post(f"/admin/{path}", {"action": "reopen"})
    assert (evening.view()["status"], evening.view()["later"]) == ("ended", None)


def test_a_moderator_finds_a_room_by_a_player_and_closes_it(db, client, guest, moderator):
    room = accounts.send(client, "POST rooms", game="golf").json()["id"]
    path = f"/admin/games/room/{guest.seats.get().room_id}/change/"
    assert path in moderator.get("/admin/games/room/", {"q": "visit"}).text
    assert "Visitor" in moderator.get(path).text
    moderator.post(path)
    assert accounts.send(client, f"GET rooms/{room}").status_code == 404


def test_pages_take_no_more_queries_for_more_entrants(played, count_queries):
    evening = played(rounds=2)
    pages = [
        f"/tournaments/{path}"
        for path in ("", *(f"{evening.id}/{end}" for end in ("", "screen/", "results/")))
    ]
    before = [count_queries(evening.director, page) for page in pages]
    evening.enter("D"), evening.enter("E")
    assert [count_queries(evening.director, page) for page in pages] == before
