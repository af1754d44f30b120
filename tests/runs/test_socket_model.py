"""The run's socket against a model of it, through any order of good and bad frames."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games.engine import History, legal_moves
from tests.support.deals import KNOWN
from tests.support.positions import dealt
from tests.support.processes.bot import Bot

GAME = "australian"
ILLEGAL = "t1-t1"
tabs = st.sampled_from([0, 1])
while_playing = precondition(lambda self: not self.is_over)
after_a_move = precondition(lambda self: self.steps and not self.is_over)


class TwoTabs(RuleBasedStateMachine):
    def __init__(self, live_site):
        super().__init__()
        self.bot = Bot(live_site)
        self.lines = [self.bot.start(GAME), self.bot.connect()]
        self.epochs, self.steps, self.shown = [0, 0], [], []
        self.history = History(dealt(GAME, KNOWN[GAME][0]))
        self.is_over, self.clock, self.last_tab = False, 0, 0

    def teardown(self):
        self.bot.close()

    @while_playing
    @rule(tab=tabs, picks=st.lists(st.integers(0, 99), min_size=1, max_size=5))
    def send_legal_steps_without_waiting(self, tab, picks):
        first = len(self.steps) + 1
        for pick in picks:
            choices = [*map(str, legal_moves(self.history.position)), "restart"]
            choices += ["undo"] * bool(self.history.line)
            self.steps.append(choices[pick % len(choices)])
            self.shown.append(self.history.step(self.steps[-1]))
        self.expect_acks(tab, first)

    @after_a_move
    @rule(tab=tabs, back=st.integers(0, 5))
    def resend(self, tab, back):
        self.expect_acks(tab, max(1, len(self.steps) - back))

    @while_playing
    @rule(tab=tabs, move=st.sampled_from([ILLEGAL, "", "s-w\0", "t99-f"]))
    def send_an_illegal_move(self, tab, move):
        self.expect_reject(tab, len(self.steps) + 1, move)

    @rule(tab=tabs, gap=st.integers(2, 2**40))
    def skip_a_number(self, tab, gap):
        self.expect_reject(tab, len(self.steps) + gap, "restart")

    @after_a_move
    @rule(tab=tabs)
    def rewrite_the_past(self, tab):
        self.expect_reject(tab, len(self.steps), "undo" if self.steps[-1] != "undo" else "restart")

    @rule(tab=tabs)
    def send_a_move_from_before_a_reject(self, tab):
        self.lines[tab].move(len(self.steps) + 1, "restart", epoch=self.epochs[tab] - 1)
        self.last_tab = tab

    @rule(
        tab=tabs, frame=st.text(max_size=20) | st.binary(max_size=20) | st.just('{"type":"move"}')
    )
    def send_nonsense(self, tab, frame):
        self.lines[tab].socket.send(frame)
        assert self.lines[tab].receive("error")["reason"]

    @rule(tab=tabs)
    def reconnect(self, tab):
        self.lines[tab].socket.close()
        self.lines[tab], self.epochs[tab] = self.bot.connect(), 0
        self.check(tab, self.lines[tab].state)

    @precondition(lambda self: len(self.steps) > 8)
    @rule(tab=tabs)
    def give_up(self, tab):
        self.lines[tab].send(type="give_up")
        self.is_over = True
        self.check(tab, self.lines[tab].receive("state"))

    @precondition(lambda self: self.is_over)
    @rule(tab=tabs)
    def move_after_the_end(self, tab):
        self.expect_reject(tab, len(self.steps) + 1, "restart")

    @invariant()
    def the_server_agrees_with_the_model(self):
        # Only the tab that was last used, so that the other falls behind.
        self.check(self.last_tab, self.lines[self.last_tab].sync())

    def expect_acks(self, tab, first):
        acks = self.lines[tab].play(self.steps[first - 1 :], first)
        assert [[face["at"] for face in ack["shown"]] for ack in acks] == self.shown[first - 1 :]
        self.last_tab = tab

    def expect_reject(self, tab, seq, move):
        self.lines[tab].move(seq, move, epoch=self.epochs[tab])
        assert self.lines[tab].receive("reject")["seq"] == seq
        self.epochs[tab] += 1
        self.check(tab, self.lines[tab].receive("state"))

    def check(self, tab, state):
        assert (state["seq"], state["epoch"]) == (len(self.steps), self.epochs[tab])
        assert state["status"] == ("given_up" if self.is_over else "playing")
        assert state["piles"] == self.history.position.visible_piles()
        assert state["line"] == [str(move) for move in self.history.line]
        assert {face["at"] for face in state["seen"]} == self.history.seen
        assert state["ms"] >= self.clock
        self.clock = state["ms"]


def test_two_tabs_see_one_run_whatever_they_send(live_site):
    quick = settings(max_examples=8, stateful_step_count=30)
    run_state_machine_as_test(lambda: TwoTabs(live_site), settings=quick)
