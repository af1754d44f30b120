from accounts.roles import define_role
from games.curation.admin import dailies, deals, orders

__all__ = ["dailies", "deals", "orders"]

define_role(
    "Curator",
    [
        *("games.view_deal", "games.change_deal"),
        *("games.view_daily", "games.change_daily"),
        *("games.view_order", "games.add_order", "games.change_order"),
    ],
)
