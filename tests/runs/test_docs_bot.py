"""The bot in the docs, as a reader would run it."""

import os
import subprocess
import sys

from tests.support.processes.programs import ROOT


def test_the_bot_in_the_docs_wins_a_daily_and_gets_on_its_board(live_site, bot):
    script = ROOT / "docs/programmers/bot.py"
    command = [sys.executable, script, live_site.url, "penguin", "--pause=0"]
    direct = os.environ | {"no_proxy": "*", "NO_PROXY": "*"}
    done = subprocess.run(command, env=direct, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    name, _, rest = done.stdout.splitlines()[-1].partition(" won in ")
    [entry] = [entry for entry in bot.board("penguin")["entries"] if entry["name"] == name]
    assert rest.endswith(f"{entry['moves']} moves: rank {entry['rank']}")
    assert entry["assisted"]
