"""Measures how long an analysis takes, and how much analyses delay a hint.

python -m benchmarks.analysis [--games 20] [--on-servers] [GAME ...]
"""

import argparse
import secrets
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from benchmarks.sites import empty_site
from games import engine
from tests.support.games import imperfect_game
from tests.support.processes.bot import Bot

_POLL_SECONDS = 0.08
_MS_A_STEP = 1500
_ADD_FREE_DEALS = """
from games.deals import proving
from games.freeplay import deals
for game in {games}:
    while deals.on_offer(game).count() < {count}:
        proving.add_shuffled_deal(game, is_public=True)
"""


def played_games(bot: Any, game: str, count: int) -> Iterator[dict[str, Any]]:
    """Games that stray from a winning line about every eighth move, and mostly undo that."""
    variant = engine.get_variant(game)
    deals = bot.http.post(f"free/{game}/deals", json={"wanted": [10] * 5}).json()
    for seed in range(count):
        deal = deals[seed % len(deals)]
        history = engine.History(engine.deal(variant, tuple(deal["deck"].split())))
        steps = imperfect_game(history.position, seed)
        for step in steps:
            history.step(step)
        yield {
            "deal": deal["id"],
            "moves": [str(move) for move in history.line],
            "steps": steps,
            "times": [_MS_A_STEP * n for n in range(len(steps))],
            "ms": _MS_A_STEP * len(steps),
        }


def stored(bot: Any, game: dict[str, Any]) -> str:
    """Stores a game and returns its analysis route. The key is new, so nothing is cached."""
    key = secrets.token_hex(16)
    bot.http.post("me/games", json=game | {"key": key}).raise_for_status()
    return f"analyses/{key}"


def analysed(bot: Any, route: str) -> tuple[float, dict[str, Any]]:
    began = time.perf_counter()
    job = bot.http.post(route).raise_for_status().json()
    while not job["report"]:
        time.sleep(_POLL_SECONDS)
        job = bot.http.get(route).json()
    return time.perf_counter() - began, job["report"]


def hint_waits(bot: Any, games: list[dict[str, Any]], is_analysing: bool) -> list[float]:
    """The wait for each hint, in ms. If `is_analysing`, three analyses start just before it."""
    waits = []
    for game in games:
        routes = [stored(bot, game) for _ in range(3 * is_analysing)]
        for route in routes:
            bot.http.post(route)
        began = time.perf_counter()
        question = {"deal": game["deal"], "moves": game["moves"][:30]}
        bot.http.post("hints", json=question).raise_for_status()
        waits.append(1000 * (time.perf_counter() - began))
        for route in routes:
            analysed(bot, route)
    return waits


def measure(site: Any, game: str, count: int) -> None:
    with Bot(site) as bot:
        games = list(played_games(bot, game, count))
        analysed(bot, stored(bot, games[0]))  # the worker loads its kernels
        waits, reports = zip(*(analysed(bot, stored(bot, each)) for each in games), strict=True)
    stretches = [stretch for report in reports for stretch in report["stretches"]]
    undecided = sum(s["last"] - s["first"] + 1 for s in stretches if s["verdict"] == "unknown")
    print(
        f"{game}: {count} games, median {median(len(each['steps']) for each in games):.0f} steps, "
        f"{sum(len(report['mistakes']) for report in reports)} mistakes in all, "
        f"{undecided / sum(len(report['progress']) for report in reports):.1%} undecided; "
        f"median {median(waits):.2f} s, longest {max(waits):.2f} s"
    )
    for is_analysing in (False, True):
        # A new player, so that no earlier hint is reused.
        with Bot(site) as bot:
            wait = median(hint_waits(bot, games[:10], is_analysing))
        print(f"  a hint {'behind three analyses' if is_analysing else 'alone'}: {wait:.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=["penguin", "australian"])
    parser.add_argument("--games", type=int, default=20, help="for each variant")
    parser.add_argument("--on-servers", action="store_true", help="with PostgreSQL and Redis")
    options = parser.parse_args()
    with empty_site(options.on_servers, KABALE_GAMES=",".join(options.variants)) as running:
        running.python(_ADD_FREE_DEALS.format(games=options.variants, count=options.games))
        running.add_service("service", "hints").start_web()
        for slug in options.variants:
            measure(running, slug, options.games)
