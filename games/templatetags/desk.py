from games.admin.desk.tags import register

__all__ = ["register"]
