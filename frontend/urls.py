from django.conf.urls.i18n import i18n_patterns
from django.contrib.sitemaps.views import sitemap
from django.urls import path

from frontend import converters, installing  # noqa: F401 (importing converters registers them)
from frontend.pages import anytime, dailies

urlpatterns = [
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("sw.js", installing.service_worker, name="service-worker"),
    path("robots.txt", installing.robots),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": installing.Pages}}, name="sitemap"),
    *i18n_patterns(
        path("", dailies.home, name="home"),
        path("statistics/", anytime.statistics, name="statistics"),
        path("offline/", anytime.offline, name="offline"),
        path("<game:game>/", anytime.free_play, name="free"),
        path("<game:game>/daily/", dailies.daily, name="daily"),
        path("<game:game>/daily/<day:date>/", dailies.daily, name="dated-daily"),
        prefix_default_language=False,
    ),
]
