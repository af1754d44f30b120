from games.admin import dailies, deals

__all__ = ["dailies", "deals"]
