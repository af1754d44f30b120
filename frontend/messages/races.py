"""Messages for a race's room."""

from django.utils.translation import gettext as _


def messages() -> dict[str, str]:
    return {
        # Headlines
        "race_invited": _("{name} invites you to a race"),
        "race_empty": _("Nobody is here just now"),
        "race_alone": _("Waiting for a rival"),
        "race_with_bot": _("You against {name}"),
        "race_gathered": _("{count} players are here"),
        "race_get_ready": _("Get ready!"),
        "race_under_way": _("A race is under way"),
        "race_you_first": _("You won the race!"),
        "race_you_placed": _("You finished number {place} of {count}"),
        "race_you_held": _("Your win is held for review"),
        "race_you_given_up": _("You gave up this race"),
        "race_you_timed_out": _("Time ran out"),
        "race_winner": _("{name} won the race"),
        "race_winner_gone": _("The winner is no longer listed"),
        "race_no_winner": _("This race had no winner"),
        # Next steps
        "race_join": _("Everyone gets the same new deal, and the fastest wins. No sign-up."),
        "race_full": _("The room is full. You can watch, and join when somebody leaves."),
        "race_invite": _("Send the link to a friend. A race takes two to eight players."),
        "race_you_start": _("You are the host. Start when everyone is here."),
        "race_some_away": _("Away, and left out if you start now: {names}."),
        "race_starts_itself": _("The race then starts by itself."),
        "race_all_ready": _("Everyone is ready."),
        "race_wait_for_host": _("{name} is the host, and starts the race."),
        "race_need_not_wait": _("Enough of you are ready. You need not wait for {name}."),
        "race_next": _("You are in the next one."),
        "race_watch": _("The others are still playing."),
        "race_why_held": _(
            "A win that seems faster than hands can move gets no place until it is cleared."
        ),
        "race_last_call": _("Last call: {seconds} s left"),
        "race_share": _("Race me at {game}!"),
        # The lists of players and racers
        "race_last": _("Last race: {game}"),
        "race_host": _("host"),
        "race_bot": _("computer"),
        "race_ready": _("ready"),
        "race_away": _("away"),
        "race_wins": _("Wins: {count}"),
        "race_moves": _("{count} moves"),
        "race_held": _("Under review"),
        "race_given_up": _("Gave up"),
        "race_timed_out": _("Out of time"),
        # At the table
        "race_me": _("You"),
        "race_no_hints": _("A race gives no hints."),
        "race_rival_won": _("{name} finished in {time}."),
    }
