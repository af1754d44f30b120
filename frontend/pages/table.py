"""Builds the template context of a page that has a table."""

from dataclasses import asdict
from typing import Any

from frontend.game_catalogue import game_of
from frontend.rules_text import rules_of
from games.engine import Variant, get_variant


def table_context(slug: str | Variant) -> dict[str, Any]:
    """A page that shows a stored deal passes `deal.variant`, as the rules may have changed."""
    variant = get_variant(slug) if isinstance(slug, str) else slug
    return {
        "variant": variant,
        "game": game_of(variant),
        "rules": rules_of(variant),
        "rule_file": asdict(variant) | {"digest": variant.digest},
    }
