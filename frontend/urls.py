from django.urls import path
from django.views.generic import RedirectView

from frontend import views

urlpatterns = [
    path("", views.home, name="home"),
    path("<game:game>/", RedirectView.as_view(pattern_name="daily"), name="free"),
    path("<game:game>/daily/", views.daily, name="daily"),
    path("<game:game>/daily/<day:date>/", views.daily, name="dated-daily"),
]
