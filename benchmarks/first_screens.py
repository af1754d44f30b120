"""Counts the controls and the words that a new player sees on a phone, without scrolling."""

import argparse
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.sites import empty_site, set_up_django
from games.engine import parse_move, variants
from tests.support.positions import dealt
from tests.support.processes.programs import require_program

_PHONE = 390, 844
# A control or a word counts if its middle is in the window and nothing else lies over it.
_COUNT = """() => {
  const isSeen = (element, box) => {
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return box.width > 2 && top && element.checkVisibility() && !element.closest(".unseen")
      && (element.contains(top) || top.contains(element));
  };
  const controls = [...document.querySelectorAll("a[href], button, input, select, summary")];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let words = 0;
  while (texts.nextNode()) {
    const text = texts.currentNode;
    for (const word of text.data.matchAll(/\\S*[\\p{L}\\d]\\S*/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      words += Boolean(isSeen(text.parentElement, range.getBoundingClientRect()));
    }
  }
  return [controls.filter((each) => isSeen(each, each.getBoundingClientRect())).length, words];
}"""


def _report(page: Page, name: str, folder: Path | None) -> None:
    page.wait_for_timeout(2000)
    controls, words = page.evaluate(_COUNT)
    print(f"{name:8} {controls:3} controls {words:4} words", flush=True)
    if folder:
        page.screenshot(path=folder / f"{name}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="where to save the screens")
    folder = parser.parse_args().folder
    set_up_django()
    from tests.support.browser.visitor import Visitor  # needs Django

    with empty_site(False) as site, sync_playwright() as playwright:
        site.seed(*variants()).start_web()
        browser = playwright.chromium.launch(executable_path=require_program("chromium"))
        visitor = Visitor(browser, site, "/", size=_PHONE)
        _report(visitor.page, "home", folder)
        visitor.page.goto(f"{site.url}/penguin/daily/")
        _report(visitor.page, "start", folder)
        deck, proof = site.dailies()["penguin"]
        visitor.start().follow(dealt("penguin", deck), map(parse_move, proof))
        visitor.page.locator("#result-time").wait_for()
        _report(visitor.page, "result", folder)


if __name__ == "__main__":
    main()
