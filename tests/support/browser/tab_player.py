"""A visitor who plays Golf, in which a tap on the stock is always a move and nothing else moves."""

import secrets
from contextlib import ExitStack
from email import message_from_bytes, policy
from urllib.parse import urlsplit

from playwright.sync_api import expect

from games.engine import play_line
from tests.support.accounts import PASSWORD, link_in
from tests.support.browser.visitor import PHONE, Visitor
from tests.support.deals import FREE, KNOWN, deciding_line
from tests.support.positions import dealt
from tests.support.processes.bot import Bot
from tests.support.processes.programs import wait_for
from tests.support.processes.relay import Relay

FIRST_DAY = "2027-01-14"
DAILY = "/golf/daily/"
LINE = deciding_line("golf")
FREE_DECK, FREE_LINE = FREE["golf"]


class Player(Visitor):
    def __init__(self, browser, site, path, **options):
        self.server, self.line, self._bots = site, Relay(site), ExitStack()
        self._sessions = {}
        options = {"size": PHONE, "reduced_motion": "reduce"} | options
        super().__init__(browser, self.line, path, **options)

    def leave(self):
        self.context.close()
        self._bots.close()
        self.line.close()

    def open(self, path):
        try:
            return super().open(path)
        finally:
            self._sessions[self.page] = self._devtools

    def use(self, page):
        self.page, self._devtools = page, self._sessions[page]
        return self

    def go(self, path):
        self.page.goto(self.line.url + path)
        return self

    def back(self):
        self.page.go_back(wait_until="commit")

    def go_offline(self):
        self.line.cut()
        self.context.set_offline(True)

    def go_online(self):
        self.line.mend()
        self.context.set_offline(False)

    def install(self):
        """Waits until the site can be opened offline."""
        self.wait_until("navigator.serviceWorker.controller?.state === 'activated'")
        return self

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def sees_golf_as_won(self):
        tile = self.page.locator(".tile", has_text="Golf")
        expect(tile.get_by_role("img", name="Won")).to_be_visible()

    def is_at_move(self, count):
        expect(self.page.locator("#move-count")).to_have_text(str(count))

    def draw(self, count=1):
        before = int(self.page.locator("#move-count").text_content())
        for _ in range(count):
            self.tap(self.slot_box("s"))
        self.is_at_move(before + count)

    def give_up(self):
        for button in ("Menu", "Give up", "Give up"):
            self.press(button)

    def cookie(self, name):
        return next((c["value"] for c in self.context.cookies() if c["name"] == name), "")

    def api(self, request, **body):
        """Behind the page's back, as another tab would."""
        method, route = request.split()
        url = f"{self.server.url}/api/v1/"
        if not self.cookie("csrftoken"):
            self.context.request.get(f"{url}today")
        headers = {"X-CSRFToken": self.cookie("csrftoken")}
        answer = self.context.request.fetch(
            url + route, method=method, data=body or None, headers=headers
        )
        assert answer.ok, answer.text()
        return answer.json()

    def become_guest(self):
        self.name = self.api("PATCH me", name=f"Guest {secrets.randbelow(10**8)}")["name"]
        return self

    def sign_up(self):
        self.email = new_address()
        self.api("POST account", email=self.email, password=PASSWORD)
        self.name = self.api("GET me")["name"]
        return self

    def as_bot(self):
        bot = self._bots.enter_context(Bot(self.server))
        bot.http.cookies.clear()
        bot.http.cookies.update({c["name"]: c["value"] for c in self.context.cookies()})
        bot.http.headers["X-CSRFToken"] = self.cookie("csrftoken")
        return bot

    def come_near_the_win(self):
        """Plays today's deal up to its last move, which `make_last_move` makes."""
        self.as_bot().start("golf").play(LINE[:-1])
        self.go(DAILY).wait_for_cards()

    def make_last_move(self):
        self.make_move(play_line(dealt("golf", KNOWN["golf"][0]), LINE[:-1]), LINE[-1])

    def come_near_a_free_win(self, ms=90_000):
        [(deal,)] = self.server.sql(
            "SELECT deal_ptr_id FROM games_proveddeal WHERE is_public ORDER BY 1 LIMIT 1"
        )
        deal = {"id": deal, "game": "golf", "deck": FREE_DECK, "grade": 3, "par": 49}
        game = {"key": secrets.token_hex(16), "deal": deal, "line": FREE_LINE[:-1], "ms": ms}
        self.store("game.golf", game | {"assisted": False, "isBegun": True})
        self.go("/golf/").wait_for_cards()

    def win_the_free_game(self):
        self.make_move(play_line(dealt("golf", FREE_DECK), FREE_LINE[:-1]), FREE_LINE[-1])
        expect(self.page.locator("#won")).to_be_visible()

    def submit(self, button, **fields):
        """Fills the form of that button, by the fields' names."""
        has_button = self.page.get_by_role("button", name=button, exact=True)
        for name, value in fields.items():
            self.page.locator("form", has=has_button).locator(f"[name={name}]").fill(value)
        self.press(button)

    def run(self, columns):
        """Of the newest run on the site."""
        return self.server.sql(f"SELECT {columns} FROM games_run ORDER BY id DESC LIMIT 1")[0]

    def wait_for_run(self, columns, *values):
        def has_them():
            self.context.cookies()  # lets Playwright pass on what the pages are waiting for
            return self.run(columns) == values

        wait_for(has_them, f"the run to have {columns} = {values}", 60)


def new_address():
    return f"{secrets.token_hex(4)}@example.org"


def count(site, rows):
    return site.sql(f"SELECT count(*) FROM {rows}")[0][0]


def mailed_path(site, address):
    files = sorted((site.folder / "data/mail").iterdir(), key=lambda file: file.stat().st_mtime)
    letters = [message_from_bytes(file.read_bytes(), policy=policy.default) for file in files]
    newest = [letter for letter in letters if letter["To"] == address][-1]
    return urlsplit(link_in(newest.get_content())).path
