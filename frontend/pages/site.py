"""The pages that the footer links to: privacy, and the announcement."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from frontend.pages.decorators import personal_page


@personal_page
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "site/privacy.html")


@personal_page
def announcement(request: HttpRequest) -> HttpResponse:
    return render(request, "site/announcement.html")


urlpatterns = [
    path("privacy/", privacy, name="privacy"),
    path("announcement/", announcement, name="announcement"),
]
