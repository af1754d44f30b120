from django.urls import reverse_lazy

from accounts.roles import define_role
from games.health import status as health
from games.moderation import rulings
from games.moderation.admin import labels, players, rooms, runs, tournaments
from games.moderation.labels import open_reports

__all__ = ["labels", "players", "rooms", "runs", "tournaments"]

define_role(
    "Moderator",
    [
        *("games.view_run", "games.change_run"),
        *("games.view_competitor", "games.change_competitor"),
        *("games.view_tournament", "games.change_tournament"),
        *("games.view_room", "games.change_room"),
        "games.view_ruling",
    ],
)
define_role("Curator", ["games.view_tournament", "games.add_tournament"])
health.add_queue(
    health.Queue(
        title="Reported names",
        count=lambda: open_reports().count(),
        url=reverse_lazy("admin:games_labelreport_changelist"),
        permission="games.view_competitor",
    )
)
health.add_queue(
    health.Queue(
        title="Runs to review",
        count=lambda: rulings.queue().count(),
        url=reverse_lazy("admin:games_queuedrun_changelist"),
        permission="games.view_run",
    )
)
