"""On the smallest phone, all text can be read: at twice its size, and in large print."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.legibility import illegible, set_text_size
from tests.support.browser.visitor import BLANK, SMALL_PHONE, SMALL_PHONE_SIDEWAYS, wait_for_paint
from tests.support.deals import deciding_line
from tests.support.processes.bot import Bot

LANGUAGES = ["", "/sv", "/da"]


@pytest.fixture(scope="module")
def winner(site):
    """A guest with a won daily, a duel, a league and a room, and the pages that they can see."""
    site.python(
        "from games.models import Daily; from tests.support.deals import make_result\n"
        "today = Daily.objects.filter(game='golf').earliest('date')\n"
        "for n in range(1, 9): make_result(today, n * 200_000)"
    )
    with Bot(site) as bot:
        socket = bot.start("golf")
        socket.play(deciding_line("golf"))
        socket.receive("won")
        site.python(
            "from games.models import Run; from tests.support import duels\n"
            f"player = Run.objects.get(key='{bot.run['id']}').player\n"
            "duels.stock_up(2); rival = duels.established(); rival.name = 'Kortspelskamraten'\n"
            "rival.save(); duels.established(player=player)\n"
            "for side in duels.meet(player, rival): duels.win(side, 60_000 + side.pk)"
        )
        league = bot.http.post("leagues", json={"name": "Kortspelskamraterna"}).json()
        room = bot.http.post("rooms", json={"game": "australian"}).json()
        paths = """/ /australian/daily/ /golf/daily/ /standings/ /archive/ /statistics/ /profile/
            /races/ /leagues/ /account/ /account/sign-in/ /account/sign-up/ /offline/ /nothing/
            /compete/ /standings/ladder/golf/ /players/Kortspelskamraten/"""
        club = [f"/leagues/{league['id']}/{page}" for page in ("", "seasons/new/")]
        own = [*club, f"/races/{room['id']}/", f"/runs/{bot.run['id']}/"]
        cookies = [{"name": k, "value": v, "url": site.url} for k, v in bot.http.cookies.items()]
        return cookies, [*paths.split(), *own, f"/golf/daily/{bot.date}/board/"]


def faults_of(page, where):
    """Those at 200% text, and then those in large print, where no text is under 16 px."""
    faults = []
    for percent, is_large in ((200, False), (100, True)):
        set_text_size(page, percent)
        page.evaluate("(is) => { document.documentElement.dataset.largePrint = is; }", is_large)
        wait_for_paint(page)
        faults += [f"{where} at {percent}%: {fault}" for fault in illegible(page, 16 * is_large)]
    return faults


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_collides_or_is_cut_off_on_any_page(site, visit, winner, language):
    cookies, paths = winner
    player = visit(site, BLANK, size=SMALL_PHONE, reduced_motion="reduce")
    player.context.add_cookies(cookies)
    page, faults = player.page, []
    for path in paths:
        page.goto(site.url + language + path)
        if path == "/golf/daily/":
            expect(page.locator("#leaderboard .me")).to_be_visible()
        faults += faults_of(page, path)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", LANGUAGES)
def test_nor_at_the_table_after_an_hour_of_play_or_in_its_dialogs(site, visit, language):
    player = visit(site, f"{language}/penguin/", size=SMALL_PHONE, reduced_motion="reduce")
    player.wait_for_cards()
    page, faults = player.page, []
    for dialog in ("menu", "settings", "keys", "ranks", "lost", "won"):
        page.evaluate(f"document.getElementById('{dialog}').showModal()")
        faults += faults_of(page, dialog)
        page.evaluate(f"document.getElementById('{dialog}').close()")
    page.evaluate("document.getElementById('clock').outerHTML = '<b>1:00:00</b>'")
    for width, height in (SMALL_PHONE_SIDEWAYS, SMALL_PHONE):
        page.set_viewport_size({"width": width, "height": height})
        faults += faults_of(page, f"the table at {width}")
    assert not faults, "\n".join(faults)
