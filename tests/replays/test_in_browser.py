"""Replays, analysis and ghosts, from the player's side."""

import re
from itertools import accumulate

from playwright.sync_api import expect

from games.engine import play
from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import BLANK, PHONE, on_screen
from tests.support.deals import FREE, KNOWN, deciding_line
from tests.support.games import line_to_a_mistake
from tests.support.positions import dealt

DECK, PROOF = KNOWN["australian"]
OPENING = dealt("australian", DECK)


def test_a_run_is_raced_as_a_ghost_and_then_watched_analysed_and_tried_again(site, visit, new_bot):
    line = line_to_a_mistake(OPENING, PROOF)
    steps = [*line, "undo", "restart", *deciding_line("australian")[:-1]]
    rival = new_bot(site)
    socket = rival.start("australian")
    socket.play(steps)
    socket.send(type="give_up")
    socket.receive("state")
    positions = list(accumulate(line, play, initial=OPENING))

    player = visit(site, f"/runs/{rival.run['id']}/", size=PHONE, reduced_motion="reduce")
    page = player.page
    player.store("preferences", {"autoplay": False})
    expect(page.get_by_role("heading", name="Play it first, then watch")).to_be_visible()
    page.get_by_role("link", name="Race the ghost").tap()
    expect(page.locator("#ghost-note")).to_contain_text("gave up after")
    player.start()
    expect(page.locator("#rivals li")).to_have_text([re.compile("You 0%"), re.compile("gave up")])
    for button in ("Menu", "Give up", "Give up"):
        player.press(button)
    expect(page.locator("#losing-move")).to_have_text("You could still have won.")
    expect(page.locator("#table")).to_be_hidden()

    page.goto(f"{site.url}/runs/{rival.run['id']}/")
    player.wait_for_cards()
    player.press("Forward")
    assert player.piles() == on_screen(positions[1])
    for _ in line:
        page.keyboard.press("ArrowRight")
    expect(page.locator("#caption")).to_have_text("Move taken back.")
    assert player.piles() == on_screen(positions[-2])
    timeline = page.locator("#timeline svg").bounding_box()
    page.touchscreen.tap(timeline["x"] + timeline["width"] * 0.9, timeline["y"] + 10)
    slider = page.get_by_role("slider")
    expect(slider).to_have_value(str(round(len(steps) * 0.9)))
    player.press("Play")
    expect(slider).to_have_value(str(len(steps)))

    page.get_by_role("link", name="Analyse the game").tap()
    expect(page.locator("#verdict")).to_have_text("One move threw the win away")
    expect(page.locator("#turns li").first).to_contain_text(f"Move {len(line)}")
    expect(page.locator("#caption")).to_contain_text("Better:")
    expect(page.locator(".arrows path")).to_have_count(2)
    assert player.piles() == on_screen(positions[-2])
    check_with_axe(page)
    player.press("Show the win")
    page.keyboard.press("End")
    assert set(player.piles()) == {"fC", "fD", "fH", "fS"}
    player.press("Back to the game")

    player.press("Try again from here")
    expect(page.locator(".arrows path")).to_have_count(0)
    player.make_move(positions[-2], line[-1])
    assert player.piles() == on_screen(positions[-1])
    player.ask_the_solver()
    player.press("Undo 1 move")
    page.get_by_role("link", name="Go back").tap()
    expect(page.locator("#caption")).to_contain_text("Better:")


def test_a_free_game_that_is_given_up_is_analysed_with_its_undos(site, visit):
    deck, proof = FREE["australian"]
    opening = dealt("australian", deck)
    line = line_to_a_mistake(opening, proof)
    player = visit(site, BLANK, reduced_motion="reduce")
    page = player.page
    player.store("preferences", {"autoplay": False})
    page.goto(f"{site.url}/australian/")
    player.wait_for_cards()
    player.make_moves(opening, line)
    player.press("Undo")
    page.reload()
    player.wait_for_cards()
    for button in ("Menu", "Give up and analyse"):
        player.press(button)
    expect(page.locator("#turns li")).to_contain_text(["Taken back after", "could still be won"])
    page.keyboard.press("End")
    page.keyboard.press("n")
    expect(page.get_by_role("slider")).to_have_value(str(len(line) - 1))
    check_with_axe(page)
