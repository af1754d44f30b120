"""A game page's weight, its time from input to paint, and its Lighthouse scores.

python -m benchmarks.pages    (needs Chromium, and Node to fetch and run Lighthouse)
"""

import json
import os
import subprocess
import time
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import sync_playwright

from tests.support.browser.visitor import PHONE, Visitor
from tests.support.positions import dealt
from tests.support.processes.programs import ROOT, require_program
from tests.support.processes.site import Site

GAMES = ("penguin", "klondike", "spider4", "tripeaks")
SLOWDOWN = 4
_MOVES = 40
_GESTURE_STEP_SECONDS = 0.07
_TIMELINE = ["devtools.timeline", "disabled-by-default-devtools.timeline"]

# From the finger lifting to just after the next frame is painted.
_TIME_INPUTS = """() => {
  window.delays = [];
  addEventListener("pointerup", ({ timeStamp }) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => delays.push(performance.now() - timeStamp);
    port2.postMessage(null);
  }), { capture: true });
}"""
_BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


class Finger(Visitor):
    """Moves at a fast person's pace, and stamps each event with the true time."""

    def pointer(
        self, action: str, x: float | None = None, y: float | None = None, **_: Any
    ) -> None:
        time.sleep(_GESTURE_STEP_SECONDS)
        self._moment = time.time()
        super().pointer(action, x, y)


def input_delays(player: Any, game: str, slowdown: int) -> list[float]:
    lines = (ROOT / "tests/vectors/free-deals.jsonl").read_text().splitlines()
    known = next(record for record in map(json.loads, lines) if record["game"] == game)
    player.store("preferences", {"autoplay": False})
    player.page.goto(f"{player.site.url}/{game}/")
    player.wait_for_cards()
    player.piles()
    devtools = player.context.new_cdp_session(player.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    player.page.evaluate(_TIME_INPUTS)
    position = dealt(game, known["deck"])
    for move in known["moves"][: min(_MOVES, len(known["moves"]) // 2)]:
        position = player.make_moves(position, [move])
        player.page.wait_for_timeout(250)  # four moves a second
    delays: list[float] = player.page.evaluate("delays")
    return delays


def input_work(browser: Any, site: Any, game: str) -> list[float]:
    """The main thread's CPU time from each input to its frame. A busy machine alters it little."""
    player = Finger(browser, site, "/offline/", size=PHONE)
    browser.start_tracing(page=player.page, categories=_TIMELINE)
    input_delays(player, game, slowdown=1)
    events = [e for e in json.loads(browser.stop_tracing())["traceEvents"] if "tts" in e]
    player.context.close()
    work = []
    for lift in events:
        if lift["name"] == "EventDispatch" and lift["args"]["data"]["type"] == "pointerup":
            frames = (e for e in events if e["name"] == "Commit" and e["tid"] == lift["tid"])
            ends = (frame["tts"] + frame.get("tdur", 0) - lift["tts"] for frame in frames)
            work.append(min(end for end in ends if end > 0) / 1000)
    return work


def p95(figures: list[float]) -> float:
    return quantiles(figures, n=20, method="inclusive")[-1]


def measure_table(browser: Any, site: Any, game: str) -> None:
    player = Visitor(browser, site, f"/{game}/", size=PHONE)
    player.wait_for_cards()
    weight = player.page.evaluate(_BYTES) / 1000
    player.context.close()
    figures = []
    for slowdown in (1, SLOWDOWN):
        player = Finger(browser, site, "/offline/", size=PHONE)
        figures.append(input_delays(player, game, slowdown))
        player.context.close()
    plain, slowed = figures
    work = input_work(browser, site, game)
    print(
        f"{game:9} {weight:4.0f} kB; input to paint at {SLOWDOWN}× slower: median "
        f"{median(slowed):.0f} ms ({median(slowed) / median(plain):.1f} × full speed), "
        f"95th percentile {p95(slowed):.0f} ms; its CPU time at full speed: "
        f"median {median(work):.1f} ms, 95th percentile {p95(work):.1f} ms"
    )


_AUDITED = [
    *("/", "/learn/", "/compete/", "/standings/", "/puzzles/"),
    *("/penguin/", "/spider4/", "/penguin/daily/", "/learn/penguin/"),
]


def lighthouse(url: str, chromium: str) -> dict[str, int]:
    flags = "--headless --disable-background-networking" + " --no-sandbox" * (os.geteuid() == 0)
    command = ["npx", "--yes", "lighthouse@12", url, "--output=json", "--quiet"]
    report = subprocess.run(
        [*command, "--no-enable-error-reporting", f"--chrome-flags={flags}"],
        env=os.environ | {"CHROME_PATH": chromium},
        capture_output=True,
        check=True,
    )
    categories = json.loads(report.stdout)["categories"]
    return {name: round(100 * category["score"]) for name, category in categories.items()}


def main() -> None:
    chromium = require_program("chromium", "chromium-browser", "google-chrome")
    with TemporaryDirectory() as folder, Site(folder).seed(*GAMES).start_web() as site:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium)
            for game in GAMES:
                measure_table(browser, site, game)
        for path in _AUDITED:
            print(f"{path:16}", lighthouse(site.url + path, chromium))


if __name__ == "__main__":
    main()
