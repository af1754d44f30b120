"""Template tags that render a variant's guide on its free-play page."""

from typing import Any

from django import template
from django.conf import settings
from django.utils.formats import number_format
from django.utils.text import Truncator

from frontend.guides.comparison import comparison_of
from frontend.guides.diagram import diagram_of
from frontend.guides.fine_print import fine_print
from frontend.guides.layout import areas_of
from frontend.guides.names import local_name, name_of
from frontend.guides.prose import prose_of
from frontend.guides.winnable import sample_of
from frontend.rules_text import rules_of
from games.engine import Variant, get_variant
from games.lessons.ideas import COURSES

register = template.Library()
register.filter("guide_name", name_of)

_MOST_OTHERS = 15
# Search engines cut a description at about this length.
_LONGEST_DESCRIPTION = 155


@register.inclusion_tag("guides/guide.html")
def guide(variant: Variant) -> dict[str, Any]:
    others = [slug for slug in settings.GAMES if slug != variant.slug]
    prose, areas = prose_of(variant), areas_of(variant)
    return {
        "variant": variant,
        "local_name": local_name(variant),
        "prose": prose,
        "has_course": variant.slug in COURSES,
        "areas": areas,
        "diagram": diagram_of(variant, areas),
        "rules": [*rules_of(variant), *fine_print(variant)],
        "comparison": comparison_of(variant, prose.relatives),
        "sample": sample_of(variant),
        "others": [get_variant(slug) for slug in others[:_MOST_OTHERS]],
    }


@register.simple_tag
def guide_description(variant: Variant) -> str:
    return Truncator(str(prose_of(variant).description)).chars(_LONGEST_DESCRIPTION)


@register.filter
def grouped(number: int) -> str:
    """`50,000`, with the separator of the reader's language."""
    return number_format(number, force_grouping=True)
