"""Contact sheets of every variant's table, at the deal and with a long column, in both prints.

python -m benchmarks.screens FOLDER [GAME ...]    (needs Chromium)
"""

import argparse
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from benchmarks.sites import empty_site
from games.engine import variants
from tests.support.browser.decks import long_column
from tests.support.browser.visitor import Visitor
from tests.support.processes.programs import require_program

# The viewports of a small phone, a common phone, a laptop, both phones sideways and a tablet.
SCREENS = [(320, 500), (390, 664), (1366, 650), (568, 270), (844, 340), (768, 1250)]
_GAP = 8


def pictures(player: Any, game: str) -> Iterator[Image.Image]:
    deck, line = long_column(game)
    stages: list[list[str]] = [[], line] if line else [[]]
    for moves in stages:
        player.page.goto(f"{player.site.url}/offline/")
        player.store("preferences", {"autoplay": False})
        player.resume(game, deck, moves)
        for _ in ("normal", "large"):
            player.piles()
            yield Image.open(BytesIO(player.page.screenshot()))
            player.page.keyboard.press("l")


def sheet(images: list[Image.Image]) -> Image.Image:
    width, height = (side + _GAP for side in images[0].size)
    across = min(len(images), 4 if width < 500 else 2)
    whole = Image.new("RGB", (across * width, -(-len(images) // across) * height), "white")
    for n, image in enumerate(images):
        whole.paste(image, (n % across * width, n // across * height))
    return whole


def photograph(browser: Browser, site: Any, games: list[str], folder: Path) -> None:
    for size in SCREENS:
        player = Visitor(browser, site, "/offline/", size=size, reduced_motion="reduce")
        for game in games:
            sheet(list(pictures(player, game))).save(folder / f"{size[0]}-{game}.png")
        player.context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", nargs="*", default=list(variants()))
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    chromium = require_program("chromium-headless-shell", "chromium", "google-chrome")
    with empty_site(on_servers=False) as site, sync_playwright() as playwright:
        site.seed(*options.games).start_web()
        browser = playwright.chromium.launch(executable_path=chromium)
        photograph(browser, site, options.games, options.folder)


if __name__ == "__main__":
    main()
