from django.urls import reverse_lazy

from accounts.roles import define_role
from games.admin.moderation import players, runs
from games.services import health, moderation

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
        count=lambda: moderation.queue().count(),
        url=reverse_lazy("admin:games_queuedrun_changelist"),
        permission="games.view_run",
    )
)
