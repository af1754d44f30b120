from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("races/", lambda request, **_: HttpResponse("PLACEHOLDER"), name="races"),
]
