"""What a site does besides answering requests. Each function prepares, and returns the work."""

from collections.abc import Callable
from functools import partial

from django.conf import settings

from accounts import personal_data
from accounts.guests.merging import finish_merges, merge
from accounts.models import Player
from accounts.players import create_guest
from benchmarks.year.filling import win
from benchmarks.year.filling.site import RIVAL, STAFF, VETERAN
from games.common import days, due
from games.common.signals import cleaning_up
from games.dailies import schedule
from games.duels import stock as duel_stock
from games.freeplay import deals as free_deals
from games.health import alerts
from games.models import Daily
from games.models.report import Report
from games.models.run import Run, Step
from games.moderation import reports, rulings
from games.puzzles import mistake_finding, stock
from games.races import deals as race_deals
from games.reminders import starts
from games.runs import store
from leaderboards.boards import results
from leaderboards.seasons import scoring
from tests.support import duels
from tests.support.deals import start_run

Work = Callable[[], object]


def _player(player: int | None) -> Player:
    return Player.objects.get(pk=player) if player else create_guest()


def _win(player: int | None) -> Work:
    daily = Daily.objects.get(game="australian", date=days.today())
    return partial(win, start_run(daily, _player(player)))


def _count_a_win() -> Work:
    _win(VETERAN)()
    return scoring.catch_up


def _pair(player: int | None) -> Work:
    return partial(duels.meet, _player(player), game="penguin")


def _settle() -> Work:
    return partial(duels.win, duels.meet(_player(VETERAN), _player(RIVAL), game="penguin")[0])


def _report() -> Work:
    run = _player(VETERAN).runs.filter(status="won").latest("pk")
    return partial(reports.make, reporter=_player(RIVAL), run=run, about=Report.About.RUN, note="")


def _move() -> Work:
    run = _player(VETERAN).runs.filter(status=Run.Status.PLAYING).latest("pk")
    return partial(store.append_all, [store.Append(run.pk, run.seq, [Step(1000, "s-w")])])


def _newcomer() -> Player:
    guest = create_guest()
    win(start_run(Daily.objects.get(game="australian", date=days.today()), guest))
    duels.win(duels.meet(guest, game="penguin")[0])
    return guest


def _ban() -> Work:
    who = {"moderator": _player(STAFF), "player": _newcomer()}
    return partial(rulings.set_ban, **who, action=rulings.Action.BAN, reason="Cheats")


def _needs_of_deals() -> None:
    """What a round of the supply asks. The round itself would go on to solve deals."""
    schedule.open_days(settings.GAMES)
    duel_stock.most_needed(settings.GAMES)
    free_deals.short_of_deals(settings.GAMES)
    race_deals.short_of_deals(settings.GAMES)


def _each_minute() -> None:
    alerts.check_site()
    results.catch_up()
    finish_merges()


WORK: dict[str, Callable[[], Work]] = {
    "visitor: winning a daily": partial(_win, None),
    "veteran: winning a daily": partial(_win, VETERAN),
    "veteran: counting a win's medal": _count_a_win,
    "visitor: finding a duel's rival": partial(_pair, None),
    "veteran: finding a duel's rival": partial(_pair, VETERAN),
    "veteran: winning and settling a duel": _settle,
    "veteran: being reported": _report,
    "veteran: storing a move": _move,
    "veteran: taking a guest's games in": lambda: partial(
        merge, guest=_newcomer(), into=_player(VETERAN)
    ),
    "visitor: being banned": _ban,
    "visitor: being deleted": lambda: partial(personal_data.erase, _newcomer()),
    "site: due work": lambda: due.run_due,
    "site: start reminders": lambda: starts.send_start_reminders,
    "site: health check": lambda: _each_minute,
    "site: clean-up": lambda: partial(cleaning_up.send, None),
    "site: which deals to make": lambda: _needs_of_deals,
    "site: which puzzles to mine": lambda: partial(stock.most_needed, settings.GAMES),
    "site: looking for mistakes": lambda: partial(mistake_finding.look_through, seconds=0),
}
