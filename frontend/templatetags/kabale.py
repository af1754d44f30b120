"""Tags and filters that the pages share."""

from functools import cache
from importlib import import_module

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse, translate_url
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts.site_name import site_name
from frontend import navigation
from frontend.assets import imported_by
from frontend.guides.names import name_of
from frontend.messages.common import grade_names
from games.engine import Variant, all_variants
from games.models.deal import name_of_game

register = template.Library()
register.filter("full_name", name_of)
register.simple_tag(navigation.links, name="site_links")


@register.filter
def stopwatch(ms: int) -> str:
    """`1:05.32`, as `formatTime` writes it in the browser."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{whole}:{seconds:02}.{ms % 1000 // 10:02}"


@register.filter
def clock(ms: int) -> str:
    """`1:05`."""
    return stopwatch(ms).partition(".")[0]


@register.filter
def game_name(slug: str) -> str:
    variant = all_variants().get(slug)
    return name_of(variant) if variant else name_of_game(slug)


@register.filter
def grade_name(grade: int) -> str:
    return grade_names()[grade]


@register.filter
def choice_label(variant: Variant) -> str:
    """The variant's name without its game: `Draw 3` for `Klondike, draw 3`."""
    label = name_of(variant).removeprefix(f"{variant.game}, ")
    return label[:1].upper() + label[1:]


@register.simple_tag
@cache
def page_script(module: str) -> SafeString:
    """Links a page's script, and preloads its imports so that they are fetched in parallel."""
    needed = ((static(name),) for name in sorted(imported_by(module)))
    # Low, as the first paint needs none of them.
    link = '<link rel="modulepreload" fetchpriority="low" href="{}">'
    preloads = format_html_join("", link, needed)
    return format_html('<script type="module" src="{}"></script>{}', static(module), preloads)


@register.simple_tag
def styles(*names: str) -> SafeString:
    """Links style sheets in `static/css`, named without their extension."""
    sheets = ((static(f"css/{name}.css"),) for name in names)
    return format_html_join("", '<link rel="stylesheet" href="{}">', sheets)


@register.simple_tag
def browser_data() -> SafeString:
    worker = f"{reverse('service-worker')}?in={get_language()}"
    site = json_script({"games": settings.GAMES, "worker": worker}, "site")
    return site + words("common") + words("site")


@register.simple_tag
def words(topic: str) -> SafeString:
    """Embeds the messages of one module in `frontend.messages`, for the browser's `say`."""
    return _words(topic, get_language(), site_name())


@cache
def _words(topic: str, language: str, site: str) -> SafeString:
    return json_script(import_module(f"frontend.messages.{topic}").messages(), f"messages-{topic}")


@register.simple_tag
def full_url(request: HttpRequest, page: str, *arguments: object) -> str:
    return request.build_absolute_uri(reverse(page, args=arguments))


@register.simple_tag
def translations(request: HttpRequest) -> list[dict[str, str]]:
    """This page in each language."""
    return [
        {
            "code": code,
            "name": name,
            "url": request.build_absolute_uri(translate_url(request.path, code)),
        }
        for code, name in settings.LANGUAGES
    ]
