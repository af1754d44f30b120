"""The progress of a duel's rival over time."""

from games.models import Duel
from games.models.duel import Side
from games.models.stock import BotRun
from games.replays import ghosts
from games.replays.ghosts import Trace


def of_bot(bot: BotRun) -> Trace:
    return Trace(bot.times, bot.percents, bot.ms)


def of_rival(side: Side) -> Trace | None:
    """None if the rival has been deleted. It tells how a bot or a recording ends."""
    if side.duel.kind == Duel.Kind.BOT and side.bot:
        return of_bot(side.bot)
    return ghosts.of_run(side.rival_run) if side.rival_run else None
