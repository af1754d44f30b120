"""Tags that lead from a player's name to their public profile."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def player_link(context: template.Context, name: str, game: str = "") -> str:
    """A league's page gives `private_names`, the members whose names lead nowhere."""
    if not name or name in (context.get("private_names") or ()):
        return name
    address = reverse("player", args=[name], query={"game": game} if game else None)
    return format_html('<a href="{}" rel="nofollow">{}</a>', address, name)
