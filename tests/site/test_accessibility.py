"""The keyboard and screen readers."""

import pytest
from playwright.sync_api import expect

from games.engine import finishing_moves, parse_move, play, variants
from games.engine.stock import MOVES as STOCK_MOVES
from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import BLANK, DESKTOP, PHONE, wait_for_paint
from tests.support.deals import ALIKE, FREE, KNOWN
from tests.support.positions import dealt

FOCUSED = "({ ...document.querySelector('#board .focused').dataset })"


def without_autoplay(site, visit, path, **options):
    player = visit(site, BLANK, reduced_motion="reduce", **options)
    player.store("preferences", {"autoplay": False})
    player.page.goto(site.url + path)
    return player


def type_move(page, position, move):
    def go_to(pile):
        wait_for_paint(page)
        if pile[0] == "t" and int(pile[1:]) <= 10:
            page.keyboard.press(pile[-1])
        for _ in range(40):
            if page.evaluate(FOCUSED)["pile"] == pile:
                return
            page.keyboard.press("ArrowRight")
        raise AssertionError(f"the arrow keys never reach {pile}")

    if move in STOCK_MOVES or move.target == "t":
        page.keyboard.press("d")
        return
    go_to(move.source)
    for _ in range(move.cards - 1):
        page.keyboard.press("ArrowUp")
    if move.target == "f" or (position.variant.family == "clearing" and not move.is_pair):
        page.keyboard.press("Enter")
    else:
        page.keyboard.press("Space")
        go_to(move.target)
        page.keyboard.press("Space")


def test_penguin_is_won_by_keyboard_alone_and_announced_in_the_pages_language(site, visit):
    player = without_autoplay(site, visit, "/sv/penguin/daily/")
    page = player.page
    start = page.get_by_role("button", name="Starta", exact=True)
    expect(start).to_be_enabled()
    while not start.evaluate("(button) => button === document.activeElement"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    player.wait_for_cards()

    page.keyboard.press("1")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status").filter(has_text="sitter fast")).to_be_visible()
    expect(page.get_by_role("button", name="hög 1: ruter dam")).to_be_attached()

    position = dealt("penguin", KNOWN["penguin"][0])
    for number, move in enumerate(map(parse_move, KNOWN["penguin"][1])):
        if finishing_moves(position) is not None:
            break
        type_move(page, position, move)
        position = play(position, move)
        if number == 0:
            expect(page.locator("#voice")).to_contain_text(" till ")
    expect(page.locator("#voice")).to_have_text("Du vann!")
    expect(page.get_by_role("heading", name="Du vann!")).to_be_visible()
    expect(page.locator("#challenge")).to_be_focused()


@pytest.mark.parametrize("game", [game for game in variants() if game not in ALIKE])
def test_every_variant_plays_by_keyboard_and_names_no_face_down_card(site, visit, game):
    player = without_autoplay(site, visit, f"/{game}/")
    player.wait_for_cards()
    player.page.keyboard.press("ArrowRight")
    position, line = dealt(game, FREE[game][0]), FREE[game][1][:8]
    for move in map(parse_move, line):
        type_move(player.page, position, move)
        position = play(position, move)
    assert player.stored(f"game.{game}")["line"] == line

    ranks = dict(zip("ATJQK", ["ace", "10", "jack", "queen", "king"], strict=True))
    suits = dict(zip("CDHS", ["clubs", "diamonds", "hearts", "spades"], strict=True))
    wait_for_paint(player.page)
    spoken = player.page.locator("#table").aria_snapshot()
    named = {c for c in position.deck if f" {ranks.get(c[0], c[0])} of {suits[c[1]]}" in spoken}
    face_up = {card for at, card in enumerate(position.deck) if at not in position.face_down}
    in_columns = {
        card for name, pile in position.visible_piles().items() for card in pile if name[0] == "t"
    }
    assert in_columns - {"??"} <= named <= face_up


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_axe_finds_nothing_on_any_page(site, visit, size, scheme):
    player = visit(site, "/", size=size, color_scheme=scheme, reduced_motion="reduce")
    page = player.page

    lesser = ["/sv/", "/offline/", "/nothing"] * (size == PHONE)
    for path in ["/", "/compete/", "/statistics/", "/da/spider2/daily/", *lesser]:
        page.goto(site.url + path)
        check_with_axe(page)
    for game in ("penguin", "pyramid") if size == PHONE else ("australian", "freecell"):
        page.goto(f"{site.url}/{game}/")
        player.wait_for_cards()
        check_with_axe(page)
        page.locator("#about").scroll_into_view_if_needed()
    check_with_axe(page)
    for dialog in ("menu", "keys", "settings", "paused", "lost"):
        page.evaluate(f"document.getElementById('{dialog}').showModal()")
        check_with_axe(page)
        page.keyboard.press("Escape")
    page.goto(f"{site.url}/golf/daily/")
    player.start()
    check_with_axe(page)
    player.hurry(dealt("golf", KNOWN["golf"][0]), KNOWN["golf"][1])
    expect(page.locator("#leaderboard .me")).to_be_visible()
    check_with_axe(page)
