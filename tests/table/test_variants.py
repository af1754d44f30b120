"""Every kind of table, won with real pointer input."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from games.engine import deal, finishing_moves, play, variants
from games.engine.catalogue import read_rule_file
from tests.support.browser.visitor import DESKTOP, PHONE, PHONE_SIDEWAYS, TABLET, on_screen
from tests.support.deals import ALIKE, KNOWN
from tests.support.positions import dealt
from tests.support.processes.programs import ROOT
from tests.support.processes.site import Site

SIZES = cycle([PHONE_SIDEWAYS, TABLET, DESKTOP, PHONE])
# These add no gesture to the others'. `tests/engine` wins each in the browser's engine.
NOTHING_NEW = *ALIKE, "eightoff", "fortythieves"
WON_AT_A_FIRST_START = "penguin", "australian"
GAMES = [game for game in variants() if game not in (*NOTHING_NEW, *WON_AT_A_FIRST_START)]


@pytest.mark.parametrize(("game", "size"), list(zip(GAMES, SIZES, strict=False)))
def test_the_variant_can_be_won(site, visit, game, size):
    deck, proof = KNOWN[game]
    player = visit(site, f"/{game}/daily/", size=size, reduced_motion="reduce").start()
    player.follow(dealt(game, deck), proof)
    expect(player.page.get_by_role("heading", name="You won!")).to_be_visible()
    moves = player.page.locator("#result-moves").text_content()
    expect(player.page.locator("#leaderboard .me td").last).to_have_text(moves)


def test_the_home_page_shows_the_two_lead_games_and_folds_the_rest(site, visit):
    page = visit(site, "/").page
    expect(page.locator(".tile h2:visible")).to_have_text(["Penguin", "Australian Patience"])
    page.get_by_text("More games").click()
    expect(page.locator(".tile h2:visible")).to_have_count(16)
    for part, name in (("use", "href"), ("rect", "fill")):
        parts = page.locator(f".tile .emblem {part}").all()
        assert len({each.get_attribute(name) for each in parts}) == 13
    page.get_by_role("link", name="Spider, 2 suits: Today’s deal").click()
    expect(page.get_by_role("img", name="Difficulty 3 of 5")).to_be_visible()
    page.get_by_role("link", name="4 suits").click()
    expect(page).to_have_url(f"{site.url}/spider4/daily/")


def test_a_rule_file_alone_adds_a_variant_to_the_engines_and_the_table(tmp_path, visit):
    folder = ROOT / "tests" / "vectors" / "rules"
    # Every column is in order, but for the king of clubs on top of the first.
    deck = [rank + suit for rank in "KQJT98765432A" for suit in "CDHS"]
    deck[0::8] = [*deck[8::8], "KC"]
    opening = deal(read_rule_file(folder / "baker.json"), tuple(deck))
    proof = ["t1-c1", *map(str, finishing_moves(play(opening, "t1-c1")))]

    site = Site(tmp_path, KABALE_RULES_DIR=str(folder))
    site.python(
        "from tests.support.deals import KNOWN, make_daily\n"
        f"KNOWN['baker'] = {' '.join(deck)!r}, {proof}\n"
        "make_daily('baker')"
    )
    with site.start_web():
        player = visit(site, "/", size=PHONE, reduced_motion="reduce")
        player.page.get_by_text("More games").click()
        player.page.locator("a[data-game=baker]").click()
        expect(player.page.get_by_text("Columns build down in suit.").first).to_be_visible()
        player.start()
        assert player.piles() == on_screen(player.history(opening).position)
        player.tap(player.card_box(deck.index("KC")))
        expect(player.page.locator("#result-moves")).to_have_text("53")
