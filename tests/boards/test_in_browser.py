from playwright.sync_api import expect

from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import PHONE
from tests.support.deals import KNOWN
from tests.support.positions import dealt


def add_faster_wins(site, count):
    site.python(
        "from games.models import Daily\n"
        "from tests.support.deals import make_result\n"
        f"for ms in range({count}): make_result(Daily.objects.get(game='tripeaks'), ms)"
    )


def test_a_player_outside_the_top_sees_their_own_rank_and_neighbours_change(site, visit):
    deck, proof = KNOWN["tripeaks"]
    player = visit(site, "/tripeaks/daily/", size=PHONE, reduced_motion="reduce")
    expect(player.page.locator("#leaderboard.live")).to_be_attached()
    add_faster_wins(site, 30)
    expect(player.page.locator("#leaderboard tbody tr").first).to_be_visible()
    ghosts = ["No ghost", "The leader", "A middling time", "The solver"]
    expect(player.page.locator("#ghost option")).to_have_text(ghosts)
    player.start().follow(dealt("tripeaks", deck), proof)
    own_rank = player.page.locator("#leaderboard .me td").first
    rank = int(own_rank.text_content())
    assert rank > 30

    add_faster_wins(site, 5)
    expect(own_rank).to_have_text(str(rank + 5))
    expect(player.page.locator("#result-rank")).to_have_text(str(rank + 5))
    ranks = player.page.locator("#leaderboard td:first-child").all_text_contents()
    assert list(map(int, ranks))[:23] == [*range(1, 21), rank + 3, rank + 4, rank + 5]

    page = player.page
    page.get_by_role("link", name="Full board").tap()
    expect(page.locator("#results tbody tr").first).to_be_in_viewport()
    expect(page.locator(".leaderboard.live")).to_be_visible()
    expect(page.locator(".spread rect.own")).to_be_visible()
    check_with_axe(page)
    page.get_by_role("link", name="Go to my place").tap()
    expect(page.locator("#me")).to_be_in_viewport()
    own_replay = page.locator("#me .to-replay")
    own_replay.focus()
    add_faster_wins(site, 1)
    expect(page.locator("#me td").first).to_have_text(str(rank + 6))
    expect(own_replay).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_url("**/runs/*/")
