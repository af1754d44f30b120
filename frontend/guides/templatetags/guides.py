"""The guide to a game, for the page that holds its table."""

from django import template
from django.utils.html import format_html_join

from frontend.rules_text import rules_of
from games.engine import Variant

register = template.Library()


@register.simple_tag
def guide(variant: Variant) -> str:
    return format_html_join("", "<p>{}</p>", ((rule,) for rule in rules_of(variant)))


@register.simple_tag
def guide_description(variant: Variant) -> str:
    return f"Play {variant.name}."
