"""A run survives a killed server, a second server, and a write that fails."""

import sqlite3
import time
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.deals import deciding_line
from tests.support.processes.site import Site

LINE = deciding_line("australian")


@pytest.fixture(scope="module")
def live_site(tmp_path_factory, new_backend):
    with Site(tmp_path_factory.mktemp("site"), **new_backend()) as live_site:
        yield live_site.seed("australian").start_web()


def test_a_killed_server_has_kept_every_acknowledged_move(live_site, bot):
    line = bot.start("australian")
    for seq, move in enumerate(LINE[:-1], start=1):
        line.move(seq, move)
    acknowledged = [line.receive("ack") for _ in range(20)][-1]["seq"]
    live_site.kill()
    live_site.start_web()

    line = bot.connect()
    assert line.state["seq"] >= acknowledged
    assert line.state["line"] == LINE[: line.state["seq"]]
    line.play(LINE[acknowledged:], first_seq=acknowledged + 1)
    assert line.receive("won")["ms"] >= line.state["ms"] > 0


def test_a_run_goes_back_and_forth_between_two_servers(live_site, bot):
    with Site(live_site.folder, **live_site.environment).start_web() as second:
        bot.enter("australian")
        tabs = bot.connect(), bot.connect(site=second)
        watcher = bot.connect(f"/ws/leaderboards/australian/{bot.date}", site=second)
        for seq, move in enumerate(LINE[:-1], start=1):
            tabs[seq % 2].play([move], first_seq=seq)
        tabs[0].play(LINE[-1:], first_seq=len(LINE))
        tabs[0].receive("won")
        assert watcher.receive("board")["total"] == watcher.state["total"] + 1


@pytest.mark.parametrize(
    ("table", "stored"), [("games_run", 5), ("leaderboards_result", len(LINE) - 1)]
)
def test_a_move_that_cannot_be_stored_is_not_acknowledged(live_site, bot, table, stored):
    line = bot.start("australian")
    line.play(LINE[:stored])
    live_site.sql(f"ALTER TABLE {table} RENAME TO away")
    try:
        line.move(stored + 1, LINE[stored])
        assert "could not be stored" in line.receive("error")["reason"]
        with pytest.raises(ConnectionClosed, match="4503"):
            line.receive()
    finally:
        live_site.sql(f"ALTER TABLE away RENAME TO {table}")

    line = bot.connect()
    assert (line.state["seq"], line.state["status"]) == (stored, "playing")
    line.play(LINE[stored:], first_seq=stored + 1)
    assert line.receive("won")["rank"] == bot.board("australian")["me"]["rank"]


@pytest.mark.parametrize("new_backend", ["sqlite"], indirect=True)
def test_a_move_waits_for_another_writer(live_site, bot):
    line = bot.start("australian")
    with closing(
        sqlite3.connect(live_site.folder / "data" / "kabale.sqlite3", timeout=30)
    ) as other:
        other.execute("BEGIN IMMEDIATE")
        line.move(1, LINE[0])
        time.sleep(0.3)
    assert line.receive("ack")["seq"] == 1


def test_without_a_hint_worker_the_hint_is_a_legal_guess_and_moves_go_on_meanwhile(bot):
    line = bot.start("australian")
    line.play(["s-w", "undo", "s-w", "s-w", "s-w", "s-w"])
    line.send(type="hint")
    line.play(["s-w", "undo"], first_seq=7)
    hint = line.receive("hint")
    assert (hint["verdict"], hint["seq"]) == ("unknown", 6)
    line.play([hint["move"]], first_seq=9)
