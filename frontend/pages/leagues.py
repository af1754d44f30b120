from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("leagues/", lambda request, **_: HttpResponse("PLACEHOLDER"), name="leagues"),
]
