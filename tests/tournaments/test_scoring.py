"""Points and places, by the rules in `docs/players/tournaments.md`."""

import csv

from games.models import Run
from games.models.report import Ruling
from games.moderation import rulings
from tests.support.duels import LINE


def test_wins_lead_by_time_and_the_rest_follow_by_the_furthest_that_they_came(evening):
    evening = evening("Slow Fast Undid Later Short Idle Absent")
    evening.wait(30)
    evening.win("Slow", 100_000), evening.win("Fast", 90_000)
    evening.give_up("Undid", [*LINE[:20], "restart"])
    evening.give_up("Later", 20, every_ms=2000)
    evening.give_up("Short", 1), evening.give_up("Idle", 0)
    evening.wait(299)
    assert evening.view()["status"] == "playing", "the round waits for the absent"
    evening.wait(1)
    assert evening.view()["status"] == "ended"
    assert evening.table() == [
        *((1, "Fast", 6), (2, "Slow", 5), (3, "Undid", 3), (4, "Later", 2), (5, "Short", 1)),
        *((6, "Idle", 0), (6, "Absent", 0)),
    ]
    rows = list(
        csv.DictReader(
            evening.ask("x", "GET", "/results.csv").content.decode("utf-8-sig").splitlines()
        )
    )
    assert [row["round_1_result"] for row in rows] == [
        *["won"] * 2,
        *["unfinished"] * 3,
        "idle",
        "absent",
    ]
    assert (rows[0]["round_1_seconds"], rows[0]["points"]) == ("90.000", "6")


def test_level_points_are_decided_by_wins_then_their_time_and_else_shared(evening):
    evening = evening("A B C D", rounds=2)
    evening.wait(30)
    evening.win("A", 50_000), evening.win("B", 60_000)
    evening.give_up("C", 5), evening.give_up("D", 5)
    evening.wait(21)
    evening.win("B", 30_000), evening.win("A", 45_000)
    evening.give_up("C", 5), evening.give_up("D", 5)
    evening.wait(1)
    assert evening.table() == [(1, "B", 9), (2, "A", 9), (3, "C", 2), (3, "D", 2)]


def test_a_held_win_counts_once_the_director_clears_it_and_a_moderator_can_undo_that(
    evening, moderator
):
    evening = evening("Quick Honest")
    evening.wait(30)
    held = evening.win("Quick", 1000)
    evening.win("Honest", 90_000)
    evening.wait(1)
    assert held.review == Run.Review.HELD
    assert evening.table() == [(1, "Honest", 3), (2, "Quick", 1)]
    assert [win["name"] for win in evening.view(None)["directing"]["held"]] == ["Quick"]
    assert evening.ask("Quick", "POST", f"/runs/{held.key}/clearing").status_code == 403
    for _ in range(2):
        assert evening.ask(None, "POST", f"/runs/{held.key}/clearing").status_code == 200
    assert evening.table() == [(1, "Quick", 3), (2, "Honest", 2)]
    rulings.undo(moderator=moderator.player, ruling=Ruling.objects.get())
    assert evening.table() == [(1, "Honest", 3), (2, "Quick", 1)]
    rulings.review(moderator=moderator.player, run=held, action=Ruling.Action.HIDE, reason="A bot")
    assert evening.table() == [(1, "Honest", 2), (2, "Quick", 0)]


def test_a_director_cannot_clear_their_own_win(evening):
    evening = evening("Other")
    evening.clients["Director"] = evening.director
    evening.enter("Director"), evening.wait(30)
    held = evening.win("Director", 1000)
    assert "Someone else" in evening.ask(None, "POST", f"/runs/{held.key}/clearing").text
