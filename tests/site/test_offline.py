"""The installed site, with its server really gone."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from games.engine import variants
from tests.support.browser.learner import Learner
from tests.support.browser.visitor import PHONE, on_screen
from tests.support.deals import ALIKE, FREE, KNOWN
from tests.support.positions import dealt
from tests.support.processes.programs import ROOT, wait_for
from tests.support.processes.site import Site


def after_one_visit(site, visit, path="/", **options):
    options = {"size": PHONE, "reduced_motion": "reduce", "service_workers": "allow"} | options
    player = visit(site, path, **options)
    last_game = site.today()["games"][-1]["game"]
    player.wait_until(
        f"navigator.serviceWorker.controller && localStorage['kabale.deals.{last_game}']"
    )
    return player


@pytest.fixture
def outage(site):
    """Call it to kill the server. It is back after the test."""
    yield site.kill
    if site.process.poll() is not None:
        site.start_web()


def test_after_one_visit_every_variant_its_lesson_its_rules_and_the_statistics_work_offline(
    site, visit, outage
):
    player = after_one_visit(site, visit)
    outage()
    player.page.goto(f"{site.url}/learn/")
    player.page.get_by_role("link", name="Australian Patience: Strategy course").tap()
    learner = Learner(player)
    player.make_move(learner.position, learner.step["best"])
    expect(learner.words).to_contain_text("Well done!")
    player.page.goto(f"{site.url}/sv/learn/golf/")
    Learner(player).finish()
    expect(player.page).to_have_title("Learn Golf in two minutes · Kabale")
    player.page.locator("#finished").get_by_role("checkbox").check()
    assert player.stored("preferences") == {"coach": True}
    player.store("preferences", {})

    for game in [*(game for game in variants() if game not in (*ALIKE, "golf")), "golf"]:
        player.page.goto(f"{site.url}/{game}/")
        expect(player.page.locator("#board .card")).to_have_count(len(variants()[game].pack))
        expect(player.page.locator("#about h2").first).to_be_attached()

    golf = dealt("golf", FREE["golf"][0])
    assert player.piles() == on_screen(golf)
    player.press("Hint")
    expect(player.page.locator("#notice")).to_contain_text("A guess, not from the solver")
    player.hurry(golf, FREE["golf"][1])
    player.page.locator("#won").get_by_role("link", name="Statistics").tap()
    played = player.page.locator("[data-game=golf] [data-figure=played]")
    expect(played).to_have_text("1")
    expect(player.page.get_by_text("waiting for a connection")).to_be_visible()

    daily = player.context.new_page()
    daily.goto(f"{site.url}/golf/daily/")
    expect(daily.get_by_text("A ranked run needs a connection to start.")).to_be_visible()

    (before,) = site.sql("SELECT count(*) FROM games_freegame")[0]
    site.start_web()
    expect(daily.get_by_role("button", name="Start")).to_be_visible()
    player.page.reload()
    expect(player.page.get_by_text("waiting for a connection")).to_be_hidden()
    expect(played).to_have_text("1")
    assert site.sql("SELECT count(*) FROM games_freegame") == [(before + 1,)]


def test_nothing_private_is_stored_or_shown_to_the_next_player(site, visit, outage):
    player = after_one_visit(site, visit, "/golf/")
    player.tap(player.slot_box("s"))
    player.press("Menu")
    player.press("New game")
    player.page.goto(f"{site.url}/statistics/")
    player.wait_until("localStorage['kabale.statistics']?.includes('golf')")
    kept = player.page.evaluate(
        "caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.keys())"
        ".then((requests) => requests.map(({ url }) => new URL(url).pathname))"
    )
    pages = {path for path in kept if not path.startswith("/static/")}
    lessons = {"/learn/", "/offline/lessons/"}
    assert pages == {"/offline/", "/statistics/", *lessons, *(f"/{game}/" for game in variants())}

    player.context.clear_cookies()
    outage()
    player.page.reload()
    expect(player.page.locator("[data-game=golf] [data-figure=played]")).to_have_text("0")


def test_the_site_is_installable_and_asks_no_other_origin(site, visit, whole_browser):
    player = after_one_visit(site, visit, "/penguin/", browser=whole_browser)
    devtools = player.context.new_cdp_session(player.page)
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    manifest = player.page.request.get(f"{site.url}/manifest.webmanifest").json()
    for icon in manifest["icons"]:
        png = player.page.request.get(site.url + icon["src"]).body()
        assert f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}" == icon["sizes"]
    urls = player.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert urls
    assert all(url.startswith(f"{site.url}/") for url in urls)


def test_the_browser_keeps_twenty_deals_and_refills_them(tmp_path, visit):
    site = Site(tmp_path, KABALE_GAMES="tripeaks")
    site.python(
        "from itertools import permutations; from tests.support.deals import make_free_deal\n"
        "for n, suits in enumerate(permutations('CDHS')):\n"
        "    make_free_deal('tripeaks', suits=''.join(suits), grade=1 + n % 5)"
    )
    with site.start_web():
        player = after_one_visit(site, visit, "/tripeaks/")
        first = player.stored("game.tripeaks")["deal"]
        grade = player.stored("deals.tripeaks")["fresh"][-1]["grade"]
        player.press("Menu")
        player.page.get_by_label("Difficulty").select_option(str(grade))
        player.press("New game")
        wait_for(
            lambda: (
                player.stored("game.tripeaks") and player.stored("game.tripeaks")["deal"] != first
            ),
            "a new deal",
        )
        assert player.stored("game.tripeaks")["deal"]["grade"] == grade
        wait_for(lambda: len(player.stored("deals.tripeaks")["fresh"]) >= 20, "the stock")


def test_a_new_release_mid_run_lets_the_run_finish_and_is_there_at_the_next_launch(tmp_path, visit):
    with Site(tmp_path, KABALE_GAMES="golf").seed("golf").start_web() as site:
        player = after_one_visit(site, visit, "/golf/daily/").start()
        proof = KNOWN["golf"][1]
        position = player.make_moves(dealt("golf", KNOWN["golf"][0]), proof[:5])
        [old_cache] = player.page.evaluate("caches.keys()")

        release = tmp_path / "release"
        shutil.copytree(ROOT / "frontend", release / "frontend")
        shutil.copytree(ROOT / "config", release / "config")
        with (release / "frontend/static/js/site/site.js").open("a") as script:
            script.write("window.isNewRelease = true;\n")
        site.kill()
        site.environment["PYTHONPATH"] = f"{release}{os.pathsep}{ROOT}"
        site.start_web()
        player.wait_until("wire.heard.filter(({ type }) => type === 'state').length > 1")

        player.hurry(position, proof[5:])
        expect(player.page.get_by_role("heading", name="You won!")).to_be_visible()
        player.page.goto(site.url)
        assert player.page.evaluate("window.isNewRelease")
        wait_for(lambda: old_cache not in player.page.evaluate("caches.keys()"), "the new worker")
        site.kill()
        player.page.goto(f"{site.url}/golf/")
        assert player.page.evaluate("window.isNewRelease")
        player.page.goto(f"{site.url}/golf/daily/")
        expect(player.page.get_by_role("heading", name="No connection")).to_be_visible()
