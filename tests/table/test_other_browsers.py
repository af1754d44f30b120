"""A daily and a free game, won with the mouse in real Firefox and real WebKit."""

import json

import pytest

from games.engine import play_line
from tests.support.browser import other_browsers
from tests.support.browser.visitor import BOX, Hand, grip
from tests.support.deals import FREE, KNOWN, deciding_line
from tests.support.positions import dealt
from tests.support.processes.programs import wait_for


class Mouse(Hand):
    def __init__(self, tab):
        self.tab = tab

    def wait_until(self, condition):
        wait_for(lambda: self.tab.evaluate(f"Boolean({condition})"), condition)

    def box_of(self, selector):
        return self.tab.evaluate(f"({BOX})({json.dumps(selector)})")

    def press_through(self, *points):
        first, *others = (
            {"type": "pointerMove", "x": int(x), "y": int(y), "duration": 0} for x, y in points
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.tab.perform(
            [{"type": "pointer", "id": "mouse", "actions": [first, down, *others, up]}]
        )

    def tap(self, box):
        self.press_through(grip(box))

    def drag(self, box, to_box):
        self.press_through(grip(box), grip(to_box))

    def make_move(self, position, move):
        """Drags every card, since on a busy machine a click can last as long as a hold."""
        source, target = str(move).split("-")
        if source == "s" or position.variant.family == "building":
            return super().make_move(position, move)
        return self.drag(self.card_box(position.piles[source][-1]), self.slot_box(target))

    def wait_for_the_table(self, position):
        """Until every card that has turned up has come from the server."""
        shown = len(position.deck) - len(position.face_down)
        self.wait_until(f"document.querySelectorAll('#board [data-card]').length === {shown}")

    def text_of(self, selector):
        self.wait_until(f"document.querySelector('{selector}')?.offsetWidth")
        return self.tab.evaluate(f"document.querySelector('{selector}').textContent")


@pytest.mark.parametrize("start", [other_browsers.firefox, other_browsers.webkit])
def test_a_daily_and_a_free_game_are_won(site, tmp_path, start):
    with start(tmp_path) as tab:
        mouse = Mouse(tab)
        tab.goto(f"{site.url}/tripeaks/daily/")
        tab.evaluate("localStorage.setItem('kabale.preferences', '{\"autoplay\": false}')")
        mouse.wait_until("document.querySelector('#start:enabled')")
        tab.evaluate("document.querySelector('#start').click()")
        deck, proof = KNOWN["tripeaks"]
        mouse.make_moves(dealt("tripeaks", deck), proof)
        assert mouse.text_of("#leaderboard .me td:last-child") == str(len(proof))

        tab.goto(f"{site.url}/penguin/")
        deck, proof = FREE["penguin"]
        mouse.wait_for_the_table(dealt("penguin", deck))
        colours = "getComputedStyle(document.querySelector('#board .card:not(.beak)'))"
        assert tab.evaluate(f"{colours}.backgroundColor") == "rgb(255, 254, 250)"
        line = deciding_line("penguin", deck, proof)
        mouse.make_moves(dealt("penguin", deck), line[:5])
        saved = json.loads(tab.evaluate("localStorage['kabale.game.penguin']"))
        assert saved["line"] == line[:5]

        # The middle of the game would only take time.
        tab.goto(f"{site.url}/offline/")
        later = json.dumps(saved | {"line": line[:-5], "log": None})
        tab.evaluate(f"localStorage['kabale.game.penguin'] = {json.dumps(later)}")
        tab.goto(f"{site.url}/penguin/")
        mouse.make_moves(play_line(dealt("penguin", deck), line[:-5]), line[-5:])
        assert mouse.text_of("#won-title") == "You won!"
