from games.admin import desk, imports, moderation

__all__ = ["desk", "imports", "moderation"]
