"""Figures and names as the pages write them."""

from django import template
from django.utils.translation import gettext as _

from games.engine import Variant

register = template.Library()


@register.filter
def stopwatch(ms: int) -> str:
    """`1:05.32`, as `formatTime` writes it in the browser."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{whole}:{seconds:02}.{ms % 1000 // 10:02}"


@register.filter
def grade_name(grade: int) -> str:
    return (_("Easy"), _("Gentle"), _("Medium"), _("Tricky"), _("Hard"))[grade - 1]


@register.filter
def choice_label(variant: Variant) -> str:
    """What sets a variant apart within its game: `Draw 3` of `Klondike, draw 3`."""
    label = variant.name.removeprefix(f"{variant.game}, ")
    return label[:1].upper() + label[1:]
