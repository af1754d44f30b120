"""The pages of leagues, which they call clubs."""

from frontend.pages.leagues import club, members, seasons

urlpatterns = [*club.urlpatterns, *members.urlpatterns, *seasons.urlpatterns]
