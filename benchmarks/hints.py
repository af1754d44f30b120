"""How long a player waits for a hint, beside a request that does no work.

python -m benchmarks.hints
"""

import random
import time
from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import Any

from benchmarks.sites import supplied_site
from games import engine
from tests.support.bot import Bot

GAMES = "penguin,australian,klondike3,freecell,spider4,yukon,pyramid"
_MOST_RANDOM_MOVES = 25


def questions(bot: Any, chance: random.Random) -> Iterator[dict[str, Any]]:
    """Positions reached by random play, so that the solver is needed and many are lost."""
    for game in GAMES.split(","):
        variant = engine.get_variant(game)
        for deal in bot.http.post(f"free/{game}/deals", json={"wanted": [3] * 5}).json():
            history = engine.History(engine.deal(variant, tuple(deal["deck"].split())))
            for _ in range(chance.randint(2, _MOST_RANDOM_MOVES)):
                if moves := engine.legal_moves(history.position):
                    history.step(str(chance.choice(moves)))
            yield {"deal": deal["id"], "moves": [str(move) for move in history.line]}


def measure(name: str, on_servers: bool) -> None:
    waits, idle, verdicts = [], [], Counter[str]()
    with supplied_site(GAMES, on_servers) as site, Bot(site) as bot:
        for question in questions(bot, random.Random(1)):
            began = time.perf_counter()
            answer = bot.http.post("hints", json=question).raise_for_status().json()
            answered = time.perf_counter()
            bot.http.get("me")
            waits.append(1000 * (answered - began))
            idle.append(1000 * (time.perf_counter() - answered))
            verdicts[answer["verdict"]] += 1
    print(
        f"{name}: {len(waits)} hints {dict(verdicts)}, median {median(waits):.0f} ms "
        f"({median(waits) / median(idle):.1f} × a plain request), longest {max(waits):.0f} ms"
    )


if __name__ == "__main__":
    measure("SQLite and the file queue", on_servers=False)
    measure("PostgreSQL and Redis", on_servers=True)
