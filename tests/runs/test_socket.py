"""The run's socket on a real Daphne, on SQLite and on PostgreSQL with Redis."""

import json
import time

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from games.engine import play_line
from tests.support.deals import KNOWN, deciding_line
from tests.support.positions import dealt

DECK = KNOWN["australian"][0].split()
PENGUIN = deciding_line("penguin")


def without_clock(state):
    return {key: value for key, value in state.items() if key not in ("ms", "epoch")}


def test_the_first_state_shows_the_tableau_and_hides_the_stock(bot):
    state = bot.start("australian").state
    assert (state["seq"], state["status"], state["line"]) == (0, "playing", [])
    assert state["seen"] == [{"at": at, "card": card} for at, card in enumerate(DECK[:28])]
    assert state["piles"]["t1"] == DECK[0:28:7]
    assert state["piles"]["s"] == ["??"] * 24
    assert not any(f'"{card}"' in json.dumps(state) for card in DECK[28:])


def test_a_hidden_card_is_sent_once_when_it_turns_up(bot):
    line = bot.start("australian")
    shown = [ack["shown"] for ack in line.play(["s-w", "undo", "s-w", "restart"])]
    assert shown == [[{"at": 28, "card": DECK[28]}], [], [], []]
    state = bot.connect().state
    assert (state["seq"], state["line"], len(state["seen"])) == (4, [], 29)
    assert state["piles"]["s"] == ["??"] * 24


@pytest.mark.parametrize("game", ["penguin", "australian"])
def test_the_server_finishes_a_decided_game_and_ranks_it(bot, game):
    moves = deciding_line(game)
    line = bot.start(game)
    line.play(moves)
    won = line.receive("won")
    me = bot.board(game)["me"]
    assert (me["rank"], me["ms"], me["moves"]) == (won["rank"], won["ms"], won["moves"])

    run = bot.http.get(f"runs/{bot.run['id']}").json()
    assert run["moves"][: len(moves)] == moves
    assert len(run["moves"]) == len(run["times"]) == won["moves"] > len(moves)
    assert set(run["times"][len(moves) - 1 :]) == {won["ms"]}
    end = play_line(dealt(game, run["deck"]), run["moves"])
    assert [len(end.piles[f"f{suit}"]) for suit in "CDHS"] == [13] * 4


def test_moves_after_the_win_are_ignored_and_the_result_stands(bot):
    line = bot.start("penguin")
    for seq, move in enumerate([*KNOWN["penguin"][1], "undo", "restart"], start=1):
        line.move(seq, move)
    for _ in PENGUIN:
        line.receive("ack")
    won = line.receive("won")
    line.send(type="give_up")
    assert line.receive("state")["status"] == "won"
    again = bot.connect()
    assert (again.state["seq"], again.state["ms"]) == (len(PENGUIN), won["ms"])
    assert again.receive("won") == won


def test_the_clock_starts_with_the_first_state_and_runs_through_everything(bot):
    bot.enter("penguin")
    time.sleep(0.3)
    before_start = time.time()
    line = bot.connect()
    after_start = time.time()
    line.play([PENGUIN[0], "restart"])
    line.socket.close()
    time.sleep(0.3)
    line = bot.connect()
    line.play(PENGUIN[:-1], first_seq=3)
    before_end = time.time()
    line.move(len(PENGUIN) + 2, PENGUIN[-1], ms=1)
    line.receive("ack")
    seconds = line.receive("won")["ms"] / 1000
    assert before_end - after_start - 0.001 <= seconds <= time.time() - before_start + 0.001


def test_a_resent_move_is_acknowledged_again_and_applied_once(bot):
    line = bot.start("australian")
    first = line.play(["s-w"])
    assert line.play(["s-w"]) == first == bot.connect().play(["s-w"])
    assert line.sync()["line"] == ["s-w"]


@pytest.mark.parametrize(
    ("seq", "move", "cause"),
    [
        (3, "w-s", "stock still holds"),
        (3, "t1-c1", "no such move"),
        (3, "fly", "not a move"),
        (3, "undo", "no move to undo"),
        (4, "s-w", "next one is number 3"),
        (2, "s-w", "already stored as undo"),
    ],
)
def test_a_bad_move_gets_its_reason_and_changes_nothing(bot, seq, move, cause):
    line = bot.start("australian")
    line.play(["s-w", "undo"])
    before = line.sync()
    line.move(seq, move)
    reject, state = line.receive("reject"), line.receive("state")
    assert reject["seq"] == seq
    assert cause in reject["reason"]
    assert (state["epoch"], without_clock(state)) == (1, without_clock(before))
    line.play(["s-w"], first_seq=3)


def test_moves_on_their_way_at_a_reject_are_dropped(bot):
    line = bot.start("australian")
    for seq, move in [(1, "w-f"), (1, "s-w"), (2, "s-w")]:
        line.move(seq, move, epoch=0)
    line.receive("reject")
    line.receive("state")
    assert line.sync()["seq"] == 0
    line.move(1, "s-w", epoch=1)
    line.receive("ack")


def test_a_senseless_frame_gets_its_reason_and_the_socket_lives_on(bot):
    line = bot.start("australian")
    for frame, cause in [
        ("{", "Invalid JSON"),
        ("", "Invalid JSON"),
        ("[" * 1000, "Invalid JSON"),
        ("[]", "object"),
        (b"\x00", "binary"),
        ('{"type": "dance"}', '"type"'),
        ('{"type": ["move"]}', '"type"'),
        ('{"type": "move", "move": "s-w"}', '"seq"'),
        ('{"type": "move", "seq": true, "move": "s-w"}', '"seq"'),
        ('{"type": "move", "seq": 0, "move": "s-w"}', '"seq"'),
        ('{"type": "move", "seq": 1, "move": 7}', '"move"'),
        ('{"type": "move", "seq": 1, "move": "\\ud800"}', "Invalid JSON"),
        (" " * 2000, "at most 1024"),
    ]:
        line.socket.send(frame)
        assert cause in line.receive("error")["reason"], frame
    line.play(["s-w"])


def test_a_huge_frame_closes_the_socket_and_leaves_the_run(bot):
    line = bot.start("australian")
    line.play(["s-w"])
    with pytest.raises(ConnectionClosed):
        line.socket.send(" " * 100_000)
        line.receive()
    assert bot.connect().state["line"] == ["s-w"]


def test_a_backlog_of_three_thousand_moves_all_goes_through(bot):
    bot.start("australian").play(["s-w", "undo"] * 1500)
    assert bot.connect().state["seq"] == 3000


def test_a_second_tab_follows_on_and_cannot_overwrite(bot):
    one, other = bot.start("australian"), bot.connect()
    one.play(["s-w"])
    other.play(["s-w"], first_seq=2)
    one.move(2, "undo")
    assert "already stored" in one.receive("reject")["reason"]
    assert one.receive("state")["line"] == ["s-w", "s-w"]


def test_two_tabs_sending_the_same_win_make_one_result(bot):
    tabs = bot.start("penguin"), bot.connect()
    total = bot.board("penguin")["total"]
    for seq, move in enumerate(PENGUIN, start=1):
        for tab in tabs:
            tab.move(seq, move)
    wins = []
    for tab in tabs:
        answers = [tab.receive() for _ in range(len(PENGUIN) + 1)]
        assert [a["seq"] for a in answers if a["type"] == "ack"] == [*range(1, len(PENGUIN) + 1)]
        wins += [answer for answer in answers if answer["type"] == "won"]
    assert wins[0] == wins[1]
    assert bot.board("penguin")["total"] == total + 1


def test_giving_up_ends_the_run_in_every_tab(bot):
    one, other = bot.start("australian"), bot.connect()
    one.send(type="give_up")
    assert one.receive("state")["status"] == "given_up"
    other.move(1, "s-w")
    assert other.receive("reject")["reason"] == "The run is over."
    assert bot.enter("australian")["status"] == "given_up"
    assert bot.board("australian")["me"] is None


def test_only_the_owner_from_the_sites_own_origin_opens_a_run(live_site, bot, new_bot):
    path = bot.enter("penguin")["socket"]
    rival = new_bot(live_site)
    rival.enter("penguin")
    for who, where, headers in [
        (rival, path, {}),
        (bot, path, {"Cookie": None}),
        (bot, path, {"Origin": None}),
        (bot, path, {"Origin": "null"}),
        (bot, path, {"Origin": "http://elsewhere.example"}),
        (bot, path, {"Origin": f"http://127.0.0.1:{live_site.port + 1}"}),
        (bot, "/ws/runs/0000000000000000", {}),
        (bot, "/ws/nothing", {}),
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            who.connect(where, **headers)
    assert live_site.sql(f"SELECT started_at FROM games_run WHERE key = '{bot.run['id']}'") == [
        (None,)
    ]


def test_a_watcher_sees_a_win_and_a_new_name(live_site, bot, new_bot):
    watcher = new_bot(live_site).connect(f"/ws/leaderboards/australian/{bot.date}")
    line = bot.start("australian")
    line.play(deciding_line("australian"))
    won = line.receive("won")

    def own_entry_once(holds):
        board = watcher.state
        while not (own := [e for e in board["entries"] if e["run"] == bot.run["id"] and holds(e)]):
            board = watcher.receive("board")
        return own[0]

    assert own_entry_once(lambda entry: True)["ms"] == won["ms"]
    bot.http.patch("me", json={"name": "Åsa"}).raise_for_status()
    assert own_entry_once(lambda entry: entry["name"] == "Åsa")["rank"] == won["rank"]


def test_the_server_logged_no_error(live_site, bot):
    bot.start("penguin").play(PENGUIN[:1])
    assert "Traceback" not in live_site.log
    assert "ERROR" not in live_site.log


def test_a_move_may_come_in_fragments_or_be_split_between_packets(bot):
    line = bot.start("penguin")
    first, second = (
        json.dumps({"type": "move", "seq": seq, "move": PENGUIN[seq - 1]}) for seq in (1, 2)
    )
    line.socket.send([first[:9], first[9:]])
    assert line.receive("ack")["seq"] == 1
    for byte in Frame(Opcode.TEXT, second.encode()).serialize(mask=True):
        line.socket.socket.sendall(bytes([byte]))
        time.sleep(0.002)
    assert line.receive("ack")["seq"] == 2
    line.play(PENGUIN[2:4], first_seq=3)
