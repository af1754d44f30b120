"""Tags that lead from a player's name to their public profile."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def player_link(context: template.Context, name: str, game: str = "") -> str:
    """A league's page gives `profiles`, as its members have names of their own there."""
    profiles = context.get("profiles")
    if not (profile := name if profiles is None else profiles.get(name)):
        return name
    address = reverse("player", args=[profile], query={"game": game} if game else None)
    return format_html('<a href="{}" rel="nofollow">{}</a>', address, name)
