from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("account/", lambda request, **_: HttpResponse("PLACEHOLDER"), name="account"),
]
