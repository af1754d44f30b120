from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("runs/<slug:key>/", lambda request, **_: HttpResponse("PLACEHOLDER"), name="replay"),
    path(
        "runs/<slug:key>/analysis/",
        lambda request, **_: HttpResponse("PLACEHOLDER"),
        name="analysis",
    ),
    path(
        "<game:game>/daily/<day:date>/solution/",
        lambda request, **_: HttpResponse("PLACEHOLDER"),
        name="solution",
    ),
]
