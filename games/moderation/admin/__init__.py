from django.urls import reverse_lazy

from accounts.roles import define_role
from games.health import status as health
from games.moderation import rulings
from games.moderation.admin import players, runs

__all__ = ["players", "runs"]

define_role(
    "Moderator",
    [
        *("games.view_run", "games.change_run"),
        *("games.view_competitor", "games.change_competitor"),
        "games.view_ruling",
    ],
)
health.add_queue(
    health.Queue(
        title="Runs to review",
        count=lambda: rulings.queue().count(),
        url=reverse_lazy("admin:games_queuedrun_changelist"),
        permission="games.view_run",
    )
)
