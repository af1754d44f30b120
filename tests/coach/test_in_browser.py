"""The coach, and a hint's reason, on a phone."""

import pytest
from playwright.sync_api import expect

from games.engine import play_line
from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import BLANK, PHONE, on_screen
from tests.support.deals import FREE
from tests.support.positions import dealt
from tests.support.processes.programs import wait_for

DECK, PROOF = FREE["golf"]
GOLF = dealt("golf", DECK)

# Holds each question to the coach until the test answers it, however long that takes.
_HOLD_QUESTIONS = """{
  const ask = fetch;
  window.questions = [];
  window.fetch = (url, options) =>
    url.endsWith("/coach") && navigator.onLine
      ? new Promise((answer) => questions.push({ body: JSON.parse(options.body), answer }))
      : ask(url, options);
}"""


@pytest.fixture
def player(site, visit):
    player = visit(site, BLANK, size=PHONE, reduced_motion="reduce")
    player.context.add_init_script(_HOLD_QUESTIONS)
    player.open("/golf/")
    player.wait_for_cards()
    return player


@pytest.fixture
def answer(site, new_bot, player):
    """Gives the next question the server's answer, once its worker has warmed up."""
    bot = new_bot(site)

    def answer():
        player.wait_until("questions.length")
        body = player.page.evaluate("questions[0].body")

        def decided():
            found = bot.http.post("coach", json=body).json()
            return found["verdict"] != "unknown" and found

        found = wait_for(decided, "the hint worker", seconds=600)
        player.page.evaluate("(found) => questions.shift().answer(Response.json(found))", found)
        return body["moves"]

    return answer


def switch_coach(player):
    player.press("Menu")
    player.page.get_by_label("Coach: warns when a move loses").tap()
    player.press("Back to the game")


def test_the_coach_warns_while_play_goes_on_and_takes_the_move_back(player, answer):
    notice = player.page.locator("#notice")
    position = player.make_moves(GOLF, PROOF[:2])
    assert player.page.evaluate("questions.length") == 0
    switch_coach(player)
    # The first of these loses. Both are made while the first answer is on its way.
    player.make_moves(position, ["s-w", "s-w"])
    assert (answer(), answer()) == (PROOF[:2], [*PROOF[:2], "s-w", "s-w"])
    expect(notice).to_contain_text("An earlier move threw the win away: Turn the stock.")
    player.press("Undo")
    expect(notice).to_contain_text("This move threw the win away.\nThat goes to the stock too soon")
    assert player.marked("lit") == [position.top(PROOF[2][:2])]
    check_with_axe(player.page, "#table")

    player.page.reload()
    answer()
    expect(notice).to_contain_text("This move threw the win away.")
    player.make_moves(play_line(position, ["s-w"]), ["s-w"])
    expect(notice).to_have_text("No win is left. Take it back")
    player.press("Take it back")
    assert player.piles() == on_screen(position)
    expect(notice).to_be_empty()


def test_offline_it_says_so_once_and_catches_up(player, answer):
    notice = player.page.locator("#notice")
    switch_coach(player)
    player.context.set_offline(True)
    position = player.make_moves(GOLF, ["s-w"])
    expect(notice).to_have_text("The coach needs a connection.")
    with player.page.expect_event("requestfailed", lambda request: "coach" in request.url):
        player.make_moves(position, ["s-w"])
    expect(notice).to_be_empty()
    player.context.set_offline(False)
    answer()
    expect(notice).to_contain_text("threw the win away")


def test_a_game_that_was_coached_in_any_tab_sets_no_best_time(player):
    player.make_moves(GOLF, PROOF[:1])
    saved = player.stored("game.golf") | {"line": PROOF[:-1], "ms": 90_000}
    player.page.goto(player.site.url + BLANK)
    player.store("game.golf", {name: saved[name] for name in saved.keys() - {"log"}})
    player.open("/golf/")
    switch_coach(player)
    switch_coach(player)
    page = player.open("/golf/")
    player.wait_for_cards()
    player.context.route("**/me/games", lambda route: route.abort())
    player.make_moves(play_line(GOLF, PROOF[:-1]), PROOF[-1:])
    expect(page.get_by_text("A coached win sets no best time.")).to_be_visible()
    figures = player.open("/statistics/").locator("[data-game=golf] dd")
    expect(figures.nth(1)).to_have_text("1")
    unsent = figures.all_text_contents()
    assert not any(":" in figure for figure in unsent)

    # Any of the tabs may be the one that sends it.
    player.context.unroute("**/me/games")
    player.page.reload()
    statistics = f"{player.site.url}/api/v1/me/statistics"
    counted = wait_for(lambda: player.page.request.get(statistics).json().get("golf"), "the game")
    assert (counted["won"], counted["best_ms"]) == (1, None)


def test_a_hints_reason_has_the_pages_language_and_letters_and_lights_its_cards(site, visit):
    player = visit(site, BLANK, size=PHONE, reduced_motion="reduce")
    player.store("preferences", {"localLetters": True, "largePrint": True})
    page = player.open("/sv/golf/")
    player.wait_for_cards()
    player.make_moves(GOLF, PROOF[:4])
    player.press("Tips")
    notice = page.locator("#notice")
    expect(notice).to_contain_text("Inget fritt kort är ett steg över eller under Kn♦.")
    expect(notice.get_by_role("img", name="ruter knekt")).to_be_visible()
    assert player.marked("lit") == ["JD"]
