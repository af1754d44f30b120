"""Celery's entry points. Every task is safe to repeat."""

from games.tasks import analysis, curating, hints, imports, supply, upkeep

__all__ = ["analysis", "curating", "hints", "imports", "supply", "upkeep"]
