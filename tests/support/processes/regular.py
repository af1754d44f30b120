"""A player who keeps moving through any outage, on whichever server answers."""

import threading
import time
from itertools import cycle

from websockets.exceptions import WebSocketException

from tests.support.processes.programs import wait_for

_IN_FLIGHT = 3


class Regular(threading.Thread):
    """Plays the first move and takes it back until told to win, and notes what it was promised."""

    def __init__(self, bot, sites, game, line):
        super().__init__(daemon=True)
        self.key = bot.enter(game)["id"]
        self.steps, self.acknowledged, self.lost, self.won = [], 0, [], None
        self.seconds_between_bursts = 0.1
        self._bot, self._sites, self._line = bot, cycle(sites), line
        self._is_winning = self._is_dismissed = False
        self.start()

    def wait_for_progress(self):
        since = self.acknowledged
        wait_for(lambda: self.acknowledged > since + 2 * _IN_FLIGHT, "more moves")

    def win(self):
        self._is_winning = True
        wait_for(lambda: self.won, "the win")

    def dismiss(self):
        self._is_dismissed = True

    def run(self):
        while not (self.won or self._is_dismissed):
            try:
                self._play(self._bot.connect(site=next(self._sites)))
            except (OSError, EOFError, WebSocketException):
                time.sleep(0.1)

    def _play(self, line):
        sent = line.state["seq"]
        if sent < self.acknowledged:
            self.lost.append((sent, self.acknowledged))
        answered, is_whole = sent, self.steps[-len(self._line) :] == self._line
        while not self._is_dismissed:
            if sent == answered == len(self.steps) and not is_whole:
                time.sleep(self.seconds_between_bursts)
                is_whole = self._is_winning
                self.steps += self._line if is_whole else [self._line[0], "undo"] * _IN_FLIGHT
            for sent in range(sent + 1, len(self.steps) + 1):  # noqa: B020
                line.move(sent, self.steps[sent - 1])
            message = line.receive()
            if message["type"] == "ack":
                answered = self.acknowledged = message["seq"]
            elif message["type"] == "won":
                self.won = message
                return
