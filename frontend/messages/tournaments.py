"""Messages for a tournament's page, its form and its big screen."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def messages() -> dict[str, str]:
    texts = {
        # The clock
        "round": _("Round {number} of {of}: {game}"),
        "waiting": _("Starts in"),
        "starts_on": _("Starts {date}"),
        "paused": _("The director has paused"),
        "dealing": _("The deal is being proved…"),
        "countdown": _("Get ready!"),
        "open": _("Time left"),
        "closing": _("Counting the points…"),
        "over": _("The tournament is over"),
        "cancelled": _("The tournament is cancelled"),
        "weekly": _("Every week"),
        # The entrant
        "join": _("Join"),
        "save": _("Save"),
        "stay": _("You are in. Your cards come on this page."),
        "removed": _("You have been removed from this tournament."),
        "own_place": _("You are number {place} of {size}. Points: {points}."),
        "own_won": _("You won in {time}."),
        "own_held": _("Your win seems faster than hands can move, and counts once it is cleared."),
        "own_unfinished": _("You reached {percent}."),
        "own_knew": _("You gave the deal, so it scores nothing for you."),
        "of_round": _("Round {number}: {news}"),
        "winner": _("{name} won."),
        # At the table
        "time_left": _("{time} left"),
        "extended": _("The round is extended."),
        "no_hints": _("A tournament gives no hints."),
        # The lists
        "nobody": _("Nobody has joined yet"),
        "joined": _("Players: {size}"),
        "progress": _("{ended} of {size} done"),
        "table": pgettext("a tournament's table", "Points"),
        "others": _("And {count} more"),
        "unnamed": _("A hidden player"),
        "held": _("Under review"),
        # The rounds
        "minutes": _("{minutes} min"),
        "hours": _("{hours} h {minutes} min"),
        "void": _("Void"),
        "deal_proved": _("The director knows this deal"),
        "deal_proving": _("Your deal is being proved…"),
        "deal_lost": _("Your deal cannot be won, so the site deals another"),
        "deal_unknown": _("No win was found in your deal, so the site deals another"),
        "deal_reserved": _("Your deal is in use on the site, which deals another"),
        "deal_late": _("Your deal was not proved in time, so the site deals another"),
        "deal_kept": _("The one that you gave"),
        "round_number": _("Round {number}"),
        # The director
        "pause": _("Pause"),
        "pause_after": _("Pause after this round"),
        "ask_start": _("Start now? It is planned for {date}."),
        "ask_cancel": _("Cancel the tournament, and any later weeks?"),
        "ask_void": _("Void {name}? It will score nothing, and that cannot be undone."),
        "ask_remove": _("Remove {name}? The points are counted again without them."),
        "held_win": _("{name} won round {round} very fast: {moves} moves in {time}."),
        "clear": _("Let it count"),
        "is_removed": _("{name} is removed."),
        "take_back": _("Take back"),
    }
    return {f"tournament_{key}": text for key, text in texts.items()}
