"""Shuffles and solves deals until the calendar and the pools are full. Only workers import it."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import cache, partial
from itertools import islice, zip_longest
from math import inf

from django.conf import settings

from games import engine, solver
from games.common import days
from games.common.lead_games import lead_games
from games.copies import surveying
from games.dailies import pool, schedule
from games.deals import fairness, rule_changes
from games.deals.proving import add_deal_if_easy, add_shuffled_deal
from games.deals.stocking import add_duel_deal
from games.duels import stock
from games.freeplay import deals as free_deals
from games.health import heartbeats
from games.medals import reckoning
from games.models import ProvedDeal
from games.models.deal import count_by_game
from games.races import deals as race_deals

log = logging.getLogger(__name__)

POOL_SIZE = 20

# Duel deals made after each day that is filled, and before the pools are.
_DUEL_DEALS_A_DAY, _DUEL_DEALS_A_ROUND = 4, 15

# Seconds spent looking for a deal of a day's own grade, before the nearest grade will do.
PATIENCE_TODAY, PATIENCE_LATER = 3.0, 20.0
# Seconds spent on one day before giving up, so that the other variants get their turn.
LONGEST_TURN = 25.0
# Rules that give no daily in so many turns running are left alone for a while.
BARREN_TURNS, REST_SECONDS = 3, 900.0
# Seconds of a round that a game may spend on shuffles with no win, before it goes last.
MOST_WASTE = 8.0

# Picks the variants that lack something. It asks about all at once, as most rounds find none.
_Shortage = Callable[[list[str]], list[str]]

_failed_at: defaultdict[str, list[float]] = defaultdict(list)


def supply(*, seconds: float) -> None:
    """Works for about `seconds`, or until nothing is needed. Safe to run twice at once."""
    fill_ahead(fill_today(), seconds=seconds)


def fill_ahead(games: list[str], *, seconds: float) -> None:
    """All that comes after today's deals, for the variants that `fill_today` returned."""
    deadline = time.monotonic() + seconds
    for _ in _later_work(games):
        surveying.fill_urgent(games)
        heartbeats.beat_if_due()
        if time.monotonic() > deadline:
            return


def fill_today() -> list[str]:
    """Gives today its deals, however long they take. Returns the variants that have one."""
    rule_changes.drop_outdated()
    games = list(filter(_is_workable, settings.GAMES))
    for day, game in schedule.open_days(games):
        if day == days.today() and not fill_day(game, day):
            games.remove(game)
    reckoning.fill_today(games)
    return games


def fill_calendar(*, seconds: float) -> None:
    """Gives the coming days their deals, which is more urgent than curators' orders."""
    deadline = time.monotonic() + seconds
    for day, game in schedule.open_days(list(filter(_is_workable, settings.GAMES))):
        fill_day(game, day)
        if time.monotonic() > deadline:
            return


def _later_work(games: list[str]) -> Iterator[object]:
    """A game that is seldom won must not keep the others waiting, so it gets what time is left."""
    wasted = dict.fromkeys(games, 0.0)
    yield from _steps(wasted, MOST_WASTE)
    if slow := [game for game in games if wasted[game] > MOST_WASTE]:
        yield from _steps(dict.fromkeys(slow, 0.0), inf)


def _steps(wasted: dict[str, float], most_waste: float) -> Iterator[object]:
    """Does a small piece of work at each step, the most needed first."""
    games = list(wasted)

    def shuffle(short_of: _Shortage, add: Callable[[str], object]) -> Iterator[object]:
        while short := short_of([game for game in games if wasted[game] <= most_waste]):
            for game in short:
                began = time.monotonic()
                if not isinstance(add(game), ProvedDeal):
                    wasted[game] += time.monotonic() - began
                yield game

    def top_up(short_of: _Shortage, is_public: bool) -> Iterator[object]:
        return shuffle(short_of, partial(add_shuffled_deal, is_public=is_public))

    stocked = games.copy()

    def stock_up(size: int | None = None) -> Iterator[object]:
        while game := stock.most_needed(stocked, size):
            if not add_duel_deal(game):
                stocked.remove(game)
            yield game

    yield from shuffle(_without_an_easy_deal, add_deal_if_easy)
    yield from top_up(_short_of_first_deals, True)
    # Until the last step duels get a bounded share, so no rush of them can starve the dailies.
    yield from islice(stock_up(1), len(games))
    yield from surveying.fill(games)
    yield from fairness.check_coming(games)
    yield from reckoning.fill_coming(games)
    for day, game in _days_to_fill(games):
        # Deals for waiting rooms alternate with deals for days, so that neither holds up the other.
        yield from map(add_shuffled_deal, race_deals.awaited(games))
        yield fill_day(game, day)
        yield from islice(stock_up(), _DUEL_DEALS_A_DAY)
    yield from top_up(race_deals.awaited, False)
    yield from islice(stock_up(), _DUEL_DEALS_A_ROUND)
    yield from top_up(_short_of_spares, False)
    yield from top_up(free_deals.short_of_deals, True)
    yield from reckoning.fill_past(games)
    # In turns, as an import can put thousands of deals in the pool.
    yield from zip_longest(fairness.check_pool(games), stock_up())
    for step in top_up(_short_of_spares, False):  # in place of the lotteries, and may be one itself
        yield step
        yield from fairness.check_pool(games)


def _days_to_fill(games: list[str]) -> list[tuple[date, str]]:
    """Tomorrow, a new site's earlier days in the lead games, the coming days, and the rest."""
    coming, tomorrow = schedule.open_days(games), days.today() + timedelta(days=1)
    leads = [game for game in games if game in lead_games()] or games[:1]
    return [
        *((day, game) for day, game in coming if day <= tomorrow),
        *schedule.earlier_days(leads),
        *((day, game) for day, game in coming if day > tomorrow),
        *schedule.earlier_days([game for game in games if game not in leads]),
    ]


def _without_an_easy_deal(games: list[str]) -> list[str]:
    """A new site's first free deal is for a newcomer. A full pool ends the search for one."""
    counts = free_deals.counts(games)
    bare = [game for game in games if free_deals.FIRST_DEALS > 0 and not counts[game]]
    return [game for game in bare if pool.of(game).count() < POOL_SIZE]


def _short_of_first_deals(games: list[str]) -> list[str]:
    counts = free_deals.counts(games)
    return [game for game in games if counts[game] < free_deals.FIRST_DEALS]


def _short_of_spares(games: list[str]) -> list[str]:
    counts, for_races = count_by_game(pool.unused(), games), race_deals.short_of_deals(games)
    return [game for game in games if counts[game] < POOL_SIZE or game in for_races]


def _failures(game: str) -> list[float]:
    """When the game's latest turns ended, if they gave no deal."""
    return _failed_at[engine.get_variant(game).digest]


def _is_workable(game: str) -> bool:
    failures = _failures(game)
    is_resting = len(failures) >= BARREN_TURNS and time.monotonic() < failures[-1] + REST_SECONDS
    return _can_prove(game) and not is_resting


@cache
def _can_prove(game: str) -> bool:
    if not (has_kernel := solver.can_solve(engine.get_variant(game))):
        log.warning("No solver fits the rules of %s, so it gets no dailies", game)
    return has_kernel


def _prepare(deal: ProvedDeal) -> None:
    fairness.measure(deal)
    if pool.of(deal.game).filter(pk=deal.pk).exists():  # a lottery has just left it
        reckoning.reckon(deal)


def fill_day(game: str, day: date, *, waits_for_medals: bool = True) -> bool:
    is_today = day == days.today()
    patience = PATIENCE_LATER if day > days.today() else PATIENCE_TODAY
    began, waited = None, 0.0
    prepare = _prepare if waits_for_medals else fairness.measure
    assign = partial(schedule.assign, game=game, day=day, prepare=prepare)
    while not assign(any_grade=waited > patience):
        if waited > LONGEST_TURN:
            log.warning("No %s deal for %s yet; trying again later", game, day)
            _failures(game).append(time.monotonic())
            return False
        add_shuffled_deal(game)
        # not counting the first deal, which may compile the solver
        began = began or time.monotonic()
        waited = time.monotonic() - began
    _failures(game).clear()
    if is_today:
        log.info("Today's %s is ready", engine.get_variant(game).name)
    return True
