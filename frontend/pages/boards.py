from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path(
        "<game:game>/daily/<day:date>/board/",
        lambda request, **_: HttpResponse("PLACEHOLDER"),
        name="board",
    ),
    path("standings/", lambda request, **_: HttpResponse("PLACEHOLDER"), name="standings"),
]
