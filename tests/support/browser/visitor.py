"""A person at a browser, with a real mouse or a real finger."""

import json
import time

from playwright.sync_api import expect

from games import solver
from games.engine import History, finishing_moves, parse_move, play, play_line
from games.engine.stock import MOVES as STOCK_MOVES
from games.solver.par import shorten
from tests.support.processes.programs import wait_for

PHONE, PHONE_SIDEWAYS, TABLET, DESKTOP = (360, 640), (640, 360), (768, 1024), (1440, 900)
SMALL_PHONE, SMALL_PHONE_SIDEWAYS = (320, 500), (568, 270)
# The cheapest page from which a test can fill the site's storage.
BLANK = "/robots.txt"

# Notes what crosses the page's sockets, and changes nothing.
_EAVESDROP = """
window.wire = { steps: [], acked: 0, isOver: false, heard: [] };
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      const message = JSON.parse(data);
      wire.heard.push(message);
      if (["ack", "state"].includes(message.type)) wire.acked = message.seq;
      if (message.type === "won") wire.isOver = true;
    });
  }
  send(data) {
    const message = JSON.parse(data);
    if (message.type === "move") wire.steps[message.seq - 1] = message.move;
    super.send(data);
  }
};
"""

# Every page would ask for deals of every variant, which only offline use needs.
_NO_STOCKING_UP = """{
  const ask = fetch;
  window.fetch = (url, options) =>
    options?.headers?.["X-Offline-Copy"] ? Promise.reject(new TypeError()) : ask(url, options);
}"""

# Where a card or an empty place is going to be, whether or not it is still in flight.
BOX = """(selector) => {
  const element = document.querySelector(selector);
  const board = document.querySelector("#board").getBoundingClientRect();
  const { e, f } = new DOMMatrix(element.style.transform);
  const { offsetWidth: width, offsetHeight: height } = element;
  return { x: board.x + e, y: board.y + f, width, height };
}"""

_TYPE_GOLF = """async ([moves, pause]) => {
  for (const move of moves) {
    if (pause) await new Promise((done) => setTimeout(done, pause));
    while (wire.acked < wire.steps.length) await new Promise((done) => setTimeout(done));
    for (const key of move === "s-w" ? ["d"] : [move[1], "Enter"]) {
      const event = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
      document.activeElement.dispatchEvent(event);
    }
  }
}"""

_PILES = """() => {
  const cards = [...document.querySelectorAll("#board .card")];
  cards.sort((a, b) => a.style.zIndex - b.style.zIndex);
  const piles = {};
  for (const { dataset } of cards) (piles[dataset.pile] ??= []).push(dataset.card ?? "??");
  return piles;
}"""


class Hand:
    """Plays moves, given `box_of`, `tap`, `drag` and `wait_for_the_table`."""

    def card_box(self, at):
        return self.box_of(f'#board .card[data-id="{at}"]')

    def slot_box(self, pile):
        return self.box_of(f'#board .slot[data-pile="{pile}"]')

    def make_move(self, position, move):
        """Drags in the building games, and taps in the clearing games and on the stock."""
        move = parse_move(str(move))
        piles = position.piles
        if move in STOCK_MOVES or move.target == "t":
            self.tap(self.slot_box("next" if position.variant.stock.top_face_up else "s"))
        elif position.variant.family == "clearing":
            for pile in (move.source, move.target)[: 1 + move.is_pair]:
                self.tap(self.card_box(piles[pile][-1]))
        else:
            at = piles[move.source][-move.cards]
            target = "f" + position.deck[at][1] if move.target == "f" else move.target
            place = self.card_box(piles[target][-1]) if piles[target] else self.slot_box(target)
            self.drag(self.card_box(at), place)

    def make_moves(self, position, moves):
        """For games in which nothing moves by itself. Returns the position reached."""
        for move in moves:
            self.wait_for_the_table(position)
            self.make_move(position, move)
            position = play(position, move)
        return position


class Visitor(Hand):
    def __init__(self, browser, site, path, size=DESKTOP, **options):
        self.site = site
        self.errors = []
        self._point = self._moment = None
        self.has_touch = size != DESKTOP
        options = {"locale": "en-GB", "service_workers": "block"} | options
        self.context = browser.new_context(
            viewport=dict(zip(["width", "height"], size, strict=True)),
            has_touch=self.has_touch,
            is_mobile=self.has_touch,
            **options,
        )
        self.context.set_default_timeout(60_000)
        self.context.add_init_script(_EAVESDROP)
        if options["service_workers"] == "block":
            self.context.add_init_script(_NO_STOCKING_UP)
        self.open(path)

    def open(self, path):
        """Opens another tab, and goes on in it."""
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_violation)
        self._devtools = self.context.new_cdp_session(self.page)
        self.page.goto(self.site.url + path)
        return self.page

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def press(self, name):
        """A button of the open dialog, or else of the page."""
        within = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        button = within.get_by_role("button", name=name, exact=True)
        button.tap() if self.has_touch else button.click()

    def double_tap(self, name):
        """On a button. Playwright's own may become two single taps on a busy machine."""
        button = self.page.get_by_role("button", name=name, exact=True)
        button.click(trial=True)  # waits until it can be tapped
        box = button.bounding_box()
        for after in (None, 0.1):
            self.tap(box | {"y": box["y"] + box["height"] / 2}, after)

    def start(self):
        self.press("Start")
        self.wait_for_cards()
        return self

    def wait_for_cards(self):
        expect(self.page.locator("#board .card").first).to_be_visible()

    def wait_until(self, condition):
        self.page.wait_for_function(f"() => {condition}")

    def steps(self):
        """What the page has sent, once the server has answered all of it."""
        answered = "(wire.isOver || wire.acked >= wire.steps.length) && wire.steps"
        if (steps := self.page.evaluate(answered)) is False:
            steps = self.page.wait_for_function(f"() => {answered}", polling=5).json_value()
        return steps

    def stored(self, key):
        return self.page.evaluate(f"JSON.parse(localStorage.getItem('kabale.{key}'))")

    def store(self, key, value):
        """Puts it in the browser's storage, for the next page to find."""
        arguments = [f"kabale.{key}", json.dumps(value)]
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", arguments)

    def resume(self, game, deck, line=()):
        """Opens free play on a game of the test's own making."""
        deal = {"id": 1, "game": game, "deck": deck, "grade": 3, "par": 99}
        self.store(f"game.{game}", {"key": "0" * 32, "deal": deal, "line": line, "ms": 0})
        self.page.goto(f"{self.site.url}/{game}/")
        self.wait_for_cards()
        return self

    def history(self, opening):
        history = History(opening)
        for step in self.steps():
            history.step(step)
        return history

    def piles(self):
        """The piles on the screen, once every card has landed."""
        self.wait_until(
            "[...document.querySelectorAll('#board .card')].every((c) => c.style.zIndex < 200)"
            " && !document.querySelector('#board').getAnimations({ subtree: true }).length"
        )
        wait_for_paint(self.page)
        return self.page.evaluate(_PILES)

    def marked(self, how):
        """The cards, or else the empty places, that have this class of `cards.css`."""
        names = "(all) => all.map(({ dataset }) => dataset.card ?? dataset.pile)"
        return sorted(self.page.locator(f"#board .{how}").evaluate_all(names))

    def box_of(self, selector):
        return self.page.evaluate(BOX, selector)

    def wait_for_the_table(self, position):
        self.steps()  # a card that turned up must have arrived

    def pointer(self, action, x=None, y=None, after=None):
        """`down`, `move`, `up` or, for a finger, `cancel`.

        The events of one gesture are stamped close together, or `after` so many seconds, so that a
        busy machine turns no tap into a hold.
        """
        self._point = self._point if x is None else {"x": x, "y": y}
        is_new = action == "down" and after is None
        self._moment = time.time() if is_new else self._moment + (after or 0.001)
        if self.has_touch:
            kind = {"down": "Start", "move": "Move", "up": "End", "cancel": "Cancel"}[action]
            points = [self._point] if action in ("down", "move") else []
            method, event = "Touch", {"type": f"touch{kind}", "touchPoints": points}
        else:
            kind = {"down": "Pressed", "move": "Moved", "up": "Released"}[action]
            method, event = "Mouse", {"type": f"mouse{kind}", "button": "left", **self._point}
            event |= {"buttons": int(action != "up"), "clickCount": int(action != "move")}
        self._devtools.send(f"Input.dispatch{method}Event", event | {"timestamp": self._moment})

    def tap(self, box, after=None):
        self.pointer("down", *grip(box), after=after)
        self.pointer("up")

    def drag(self, box, to_box):
        start, end = grip(box), grip(to_box)
        self.pointer("down", *start)
        self.pointer("move", start[0] + 25, start[1] + 25)
        self.pointer("move", *end)
        self.pointer("up")

    def pinch(self, x, y):
        """Two fingers that part from this point."""
        for kind, reach in [("Start", 20), *(("Move", 20 + 10 * n) for n in range(9)), ("End", 0)]:
            points = [{"x": x + side * reach, "y": y} for side in (-1, 1) if reach]
            event = {"type": f"touch{kind}", "touchPoints": points}
            self._devtools.send("Input.dispatchTouchEvent", event)

    def ask_the_solver(self):
        """Asks until the answer is no guess, as it is when the worker answers too late."""
        notice = self.page.locator("#notice")

        def is_answered():
            self.page.keyboard.press("Escape")
            self.page.keyboard.press("h")
            expect(notice).not_to_have_text("Thinking…")
            return not notice.text_content().startswith("A guess")

        self.page.keyboard.press("1")
        wait_for(is_answered, "the hint worker", seconds=600)

    def hurry(self, position, moves, pause_ms=0):
        """`make_moves` for Golf, where only the end matters. A script types all but the last."""
        self.page.evaluate(_TYPE_GOLF, [moves[:-1], pause_ms])
        return self.make_moves(play_line(position, moves[:-1]), moves[-1:])

    def follow(self, opening, line=(), moves=None, stop_before_the_last=False):
        """Plays towards a win, asking the solver anew when automatic moves leave the line.

        Stops when the game is decided, or after so many `moves`. Returns the position reached,
        and the move that comes next.
        """
        expected, line, made = opening, list(line), 0
        history, steps, sent = History(opening), self.steps(), 0
        while True:
            for step in steps[sent:]:
                history.step(step)
            position, sent = history.position, len(steps)
            if finishing_moves(position) is not None:
                return position, None
            if position != expected or not line:
                solution = solver.solve(position, seconds=120)
                assert solution.verdict == "won", "an automatic move lost the game"
                line = list(shorten(position, solution.moves))
            move = line.pop(0)
            expected = play(position, move)
            if made == moves or (stop_before_the_last and finishing_moves(expected) is not None):
                return position, move
            self.make_move(position, move)
            steps = self.steps()
            assert steps[sent : sent + 1] == [str(move)]
            made += 1


def wait_for_paint(page):
    """Faces, counters and labels follow a move by one frame."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def grip(box):
    """A point in a card's top strip, which shows however long its column is."""
    return box["x"] + box["width"] / 2, box["y"] + 4


def on_screen(position):
    """A position in the form of `Visitor.piles`."""
    return {name: cards for name, cards in position.visible_piles().items() if cards}
