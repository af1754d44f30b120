from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("profile/", lambda request, **_: HttpResponse("PLACEHOLDER"), name="profile"),
    path("archive/", lambda request, **_: HttpResponse("PLACEHOLDER"), name="archive"),
]
