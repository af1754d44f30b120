"""Serves the web app manifest, the service worker, robots.txt and the sitemap."""

import hashlib
import json

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.site_name import site_name
from frontend.assets import APP, offline_assets, release
from frontend.pages.lessons import every_lesson
from games.engine import get_variant
from games.site_details.shown import details

FELT = "#0d3b30"


def asked_language(request: HttpRequest) -> str:
    language = request.GET.get("in", "")
    return language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in [
            ("icon-192", 192, "any"),
            ("icon-512", 512, "any"),
            ("maskable-512", 512, "maskable"),
        ]
    ]
    with translation.override(asked_language(request)):
        fields = {
            "id": "/",
            "name": site_name(),
            "short_name": site_name(),
            "description": _("Daily patience"),
            "lang": translation.get_language(),
            "start_url": reverse("home"),
            "scope": "/",
            "display": "standalone",
            "background_color": FELT,
            "theme_color": FELT,
            "icons": icons,
        }
    return JsonResponse(fields, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serves the service worker. Its text changes with each release, so browsers reinstall it."""
    with translation.override(asked_language(request)):
        pages = [reverse("statistics"), *(reverse("free", args=[game]) for game in settings.GAMES)]
        pages += [reverse("learn"), reverse("offline-lessons")]
        offline: dict[str, object] = {
            "fallback": reverse("offline"),
            "pages": pages,
            "assets": offline_assets(),
        }
        offline["onRequest"] = [reverse("puzzle-stream", args=[game]) for game in settings.GAMES]
        lessons = [reverse(page, args=[game]) for page, game in every_lesson()]
        offline["standIns"] = dict.fromkeys(lessons, reverse("offline-lessons"))
    rules = [get_variant(game) for game in settings.GAMES]  # the stored pages hold them
    contents = f"{release()}{offline}{rules}{details().offline_version}"
    version = hashlib.sha256(contents.encode()).hexdigest()[:16]
    script = "".join((APP / f"{part}-worker.js").read_text() for part in ("service", "reminder"))
    script = f"self.ICON = {json.dumps(static('icons/icon-192.png'))};\n{script}"
    return HttpResponse(
        f"self.OFFLINE = {json.dumps(offline | {'version': version})};\n{script}",
        content_type="text/javascript",
    )


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    sitemap = request.build_absolute_uri(reverse("sitemap"))
    private = ["/admin/", "/api/"]
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            private += [reverse("account"), reverse("profile"), f"{reverse('home')}runs/"]
    rules = ["User-agent: *", *(f"Disallow: {path}" for path in private), f"Sitemap: {sitemap}"]
    return HttpResponse("\n".join([*rules, ""]), content_type="text/plain")


class Pages(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = x_default = True

    def items(self) -> list[tuple[str, ...]]:
        general: list[tuple[str, ...]] = [
            (page,) for page in ("home", "compete", "archive", "standings", "races", "leagues")
        ]
        general += [("puzzles",), ("learn",), *every_lesson()]
        return [*general, *((page, game) for game in settings.GAMES for page in ("free", "daily"))]

    def location(self, item: tuple[str, ...]) -> str:
        return reverse(item[0], args=item[1:])
