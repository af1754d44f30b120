from django.conf.urls.i18n import i18n_patterns
from django.contrib.sitemaps.views import sitemap
from django.urls import path

from frontend import offline
from frontend.pages import (
    accounts,
    boards,
    challenges,
    compete,
    dailies,
    duels,
    freeplay,
    leagues,
    lessons,
    play,
    profiles,
    puzzles,
    races,
    ratings,
    replays,
    site,
    standings,
    tournaments,
)
from frontend.previews import views as previews

urlpatterns = [
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("sw.js", offline.service_worker, name="service-worker"),
    path("robots.txt", offline.robots),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": offline.Pages}}, name="sitemap"),
    *previews.urlpatterns,
    *i18n_patterns(
        path("", play.home, name="home"),
        path("compete/", compete.compete, name="compete"),
        path("statistics/", freeplay.statistics, name="statistics"),
        path("offline/", freeplay.offline, name="offline"),
        *lessons.urlpatterns,
        *site.urlpatterns,
        path("<game:game>/", freeplay.free_play, name="free"),
        path("<former_game:game>/daily/", dailies.daily, name="daily"),
        path("<former_game:game>/daily/<day:date>/", dailies.daily, name="dated-daily"),
        *accounts.urlpatterns,
        *boards.urlpatterns,
        *standings.urlpatterns,
        *challenges.urlpatterns,
        *duels.urlpatterns,
        *leagues.urlpatterns,
        *profiles.urlpatterns,
        *puzzles.urlpatterns,
        *races.urlpatterns,
        *ratings.urlpatterns,
        *replays.urlpatterns,
        *tournaments.urlpatterns,
        prefix_default_language=False,
    ),
]
