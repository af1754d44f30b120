from accounts.roles import define_role
from leaderboards.leagues.admin import clubs

__all__ = ["clubs"]

define_role("Moderator", ["leaderboards.view_league", "leaderboards.change_league"])
