"""Plays lessons in a browser, from the words and the data that the page has."""

import json

from playwright.sync_api import expect

from games.engine import get_variant, legal_moves, parse_move, play
from games.engine.position import Layout


class Learner:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        visitor.wait_until("document.querySelector('#caption-panel p')?.textContent")
        self.variant = get_variant(self._data("rule-file")["slug"])
        self.steps = self._data("lesson")["steps"]
        self.caption = self.page.locator("#caption-panel")
        self.words = self.caption.locator("p")

    def _data(self, name):
        return json.loads(self.page.locator(f"#{name}").text_content())

    @property
    def step(self):
        return self.steps[int(self.page.locator("#step-count").text_content().split("/")[0]) - 1]

    @property
    def position(self):
        """The one that the present step begins with."""
        layout = self.step["layout"]
        piles = {name: tuple(pile) for name, pile in layout["piles"].items()}
        deck = tuple(layout["deck"].split())
        return Layout(self.variant, deck, piles, frozenset(layout["face_down"]))

    def use(self, action):
        self._press(self.page.locator(f".tools [data-action={action}]"))

    def _press(self, button):
        button.tap() if self.visitor.has_touch else button.click()

    def do_step(self, after_each_move=lambda: None):
        position = self.position
        for task in self.step["tasks"]:
            if task["answers"] == ["undo"]:
                self.use("undo")
            elif task["answers"]:
                legal = legal_moves(position)
                move = next(move for move in map(parse_move, task["answers"]) if move in legal)
                self.visitor.make_move(position, move)
                position = play(position, move)
            else:
                self._win_by_hints()
            after_each_move()
        expect(self.caption).to_have_attribute("data-tone", "right")

    def _win_by_hints(self):
        for _ in range(20):
            if self.caption.get_attribute("data-tone") == "right":
                return
            self.use("hint")
            expect(self.page.locator("#board .selected, #board .target").first).to_be_attached()
            self.use("hint")

    def go_on(self):
        self._press(self.caption.locator(".primary"))

    def finish(self):
        """Does every step that is left, up to the dialog that ends the lesson."""
        while self.step is not self.steps[-1]:
            self.do_step()
            self.go_on()
        self.do_step()
        expect(self.page.locator("#finished")).to_be_visible()
