from django.conf.urls.i18n import i18n_patterns
from django.contrib.sitemaps.views import sitemap
from django.urls import path

from frontend import installing
from frontend.pages import account, anytime, boards, dailies, leagues, profile, races, replays
from frontend.previews import views as previews

urlpatterns = [
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("sw.js", installing.service_worker, name="service-worker"),
    path("robots.txt", installing.robots),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": installing.Pages}}, name="sitemap"),
    *previews.urlpatterns,
    *i18n_patterns(
        path("", dailies.home, name="home"),
        path("statistics/", anytime.statistics, name="statistics"),
        path("offline/", anytime.offline, name="offline"),
        path("<game:game>/", anytime.free_play, name="free"),
        path("<game:game>/daily/", dailies.daily, name="daily"),
        path("<game:game>/daily/<day:date>/", dailies.daily, name="dated-daily"),
        *account.urlpatterns,
        *boards.urlpatterns,
        *leagues.urlpatterns,
        *profile.urlpatterns,
        *races.urlpatterns,
        *replays.urlpatterns,
        prefix_default_language=False,
    ),
]
