from django.contrib import admin

from accounts.roles import define_role
from games.admin.desk import access, dailies, deals, log, orders

__all__ = ["dailies", "deals", "log", "orders"]

admin.site.enable_nav_sidebar = False  # the tabs take its place
access.guard_every_page()

define_role(
    "Curator",
    [
        "games.view_deal",
        "games.change_deal",
        "games.view_daily",
        "games.change_daily",
        "games.view_order",
        "games.add_order",
        "games.change_order",
        "games.view_health",
        "games.view_deed",
    ],
)
define_role("Moderator", ["games.view_deed"])
