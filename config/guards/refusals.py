"""Builds a guard's refusal: JSON for the API, and a page with a link back for a form."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.http import escape_leading_slashes

SAFE_METHODS = "GET", "HEAD", "OPTIONS"


def refuse(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    response: HttpResponse
    if request.path_info.startswith("/api/"):
        response = JsonResponse({"detail": detail, "code": code}, status=status)
    else:
        context = {"detail": detail, "back": escape_leading_slashes(request.get_full_path())}
        response = render(request, "not-done.html", context, status=status)
    add_never_cache_headers(response)
    return response


def form_field(request: HttpRequest, name: str) -> str:
    """A field of a posted form. It is empty for the API, whose JSON bodies are left unread."""
    return "" if request.path_info.startswith("/api/") else request.POST.get(name, "")
