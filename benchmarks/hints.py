"""How long a player waits for a hint, and how many hints become guesses in a rush.

python -m benchmarks.hints
"""

import random
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median
from typing import Any

from benchmarks.sites import supplied_site
from games import engine
from tests.support.positions import dealt
from tests.support.processes.bot import Bot

GAMES = "penguin,australian,klondike3,freecell,spider4,yukon,pyramid"
_MOST_RANDOM_MOVES = 25
_RUSH = 30


def questions(bot: Any, chance: random.Random) -> Iterator[dict[str, Any]]:
    """Positions reached by random play, so that the solver is needed and many are lost."""
    for game in GAMES.split(","):
        for deal in bot.http.post(f"free/{game}/deals", json={"wanted": [3] * 5}).json():
            history = engine.History(dealt(game, deal["deck"]))
            for _ in range(chance.randint(2, _MOST_RANDOM_MOVES)):
                if moves := engine.legal_moves(history.position):
                    history.step(str(chance.choice(moves)))
            yield {"deal": deal["id"], "moves": [str(move) for move in history.line]}


def ask(bot: Any, question: dict[str, Any]) -> str:
    return str(bot.http.post("hints", json=question).raise_for_status().json()["verdict"])


def ask_at_once(site: Any, rush: list[dict[str, Any]]) -> list[str]:
    """Asks each question as a new player, so that no earlier answer is reused."""
    with ExitStack() as running:
        bots = [running.enter_context(Bot(site)) for _ in rush]
        for bot in bots:
            bot.enter("penguin")
        return list(running.enter_context(ThreadPoolExecutor(len(rush))).map(ask, bots, rush))


def measure(name: str, on_servers: bool) -> None:
    waits, idle, verdicts = [], [], []
    with supplied_site(GAMES, on_servers) as site, Bot(site) as bot:
        asked = list(questions(bot, random.Random(1)))
        for question in asked:
            began = time.perf_counter()
            verdicts.append(ask(bot, question))
            answered = time.perf_counter()
            bot.http.get("me")
            waits.append(1000 * (answered - began))
            idle.append(1000 * (time.perf_counter() - answered))
        print(
            f"{name}: {len(waits)} hints {dict(Counter(verdicts))}, median {median(waits):.0f} ms "
            f"({median(waits) / median(idle):.1f} × a plain request), longest {max(waits):.0f} ms"
        )
        by_wait = sorted(range(len(asked)), key=waits.__getitem__)
        for kind, among in (("any", by_wait), ("the slowest", by_wait[-_RUSH:])):
            chosen = random.Random(1).sample(among, _RUSH)
            alone = [verdicts[at] for at in chosen].count("unknown")
            together = ask_at_once(site, [asked[at] for at in chosen]).count("unknown")
            print(f"  {kind} {_RUSH} at once: {together} guesses, and {alone} one at a time")


if __name__ == "__main__":
    measure("SQLite and the file queue", on_servers=False)
    measure("PostgreSQL and Redis", on_servers=True)
