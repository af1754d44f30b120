"""The admin's lists when they have more rows than are counted or sorted."""

import pytest

from accounts import admin_lists
from games.models.report import Ruling
from games.moderation.admin.runs import RunAdmin
from tests.support.deals import make_daily, make_result
from tests.support.staff import make_staff, signed_in

TIMES = [5000, 1000, 7000, 3000, 2000, 6000, 4000]


@pytest.fixture
def show(db, monkeypatch):
    monkeypatch.setattr(RunAdmin, "list_per_page", 2)
    monkeypatch.setattr(admin_lists, "COUNTED_AHEAD", 4)
    monkeypatch.setattr(admin_lists, "MOST_SORTED", 3)
    daily, moderator = make_daily("golf"), signed_in(make_staff("Moderator"))
    for ms in TIMES:
        make_result(daily, ms)

    def show(query):
        page = moderator.get(f"/admin/games/run/?{query}")
        return [run.ms for run in page.context["cl"].result_list], page.text

    return show


def test_a_list_is_counted_a_little_ahead_and_every_page_can_be_reached(show):
    pages = [show(f"p={number}") for number in (1, 2, 3, 4)]
    assert [ms for times, _ in pages for ms in times] == TIMES[::-1]
    assert "More than 4 runs" in pages[0][1] and "Select all that fit" in pages[0][1]
    assert "More than" not in pages[2][1] and "Select all 7 runs" in pages[2][1]
    for beyond in ("5", "0", "-1", "9" * 30):
        assert show(f"p={beyond}")[0] == pages[0][0]


def test_only_a_column_with_an_index_sorts_every_row(show):
    assert (show("o=3")[0], show("o=-3")[0]) == ([1000, 2000], [7000, 6000])
    assert "Sorted among" not in show("o=3")[1]
    first, text = show("o=1")
    assert sorted(first + show("o=1&p=2")[0]) == sorted(TIMES[-3:])
    assert "Sorted among the latest 3" in text


@pytest.mark.parametrize(
    ("path", "action", "what"),
    [("games/run", "hide", "runs"), ("accounts/player", "delete_selected", "players")],
)
def test_select_all_is_refused_past_the_limit(show, monkeypatch, admin_client, path, action, what):
    monkeypatch.setattr(admin_lists, "MOST_CHOSEN", len(TIMES) - 1)
    form = {"action": action, "select_across": 1, "_selected_action": 1, "index": 0, "reason": "No"}
    page = admin_client.post(f"/admin/{path}/", form, follow=True)
    assert f"Choose at most 6 {what} at a time." in page.text
    assert not Ruling.objects.exists()
    assert "4 results" not in page.text
