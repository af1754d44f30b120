"""Builds the template context of a page that has a table."""

from dataclasses import asdict
from typing import Any

from frontend.game_catalogue import game_of
from frontend.rules_text import rules_of
from games.engine import get_variant


def table_context(slug: str) -> dict[str, Any]:
    variant = get_variant(slug)
    return {
        "variant": variant,
        "game": game_of(variant),
        "rules": rules_of(variant),
        "rule_file": asdict(variant),
    }
