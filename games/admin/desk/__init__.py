from games.admin.desk import dailies, deals

__all__ = ["dailies", "deals"]
