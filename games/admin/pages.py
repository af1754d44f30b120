"""Helpers for the admin's own pages: routes, rendering and forms."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from accounts.models import Player


def route(pattern: str, view: Callable[..., Any], name: str, *needs: str) -> URLPattern:
    """A page for staff who have all of these permissions."""
    guarded = permission_required([f"games.{need}" for need in needs], raise_exception=True)(view)
    return path(pattern, admin.site.admin_view(guarded), name=f"games_{name}")


def page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return admin_page(request, f"admin/games/desk/{template}.html", **context)


def admin_page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return TemplateResponse(request, template, admin.site.each_context(request) | context)


def actor(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise ValidationError(
            [f"{field.label}: {error}" for field in form for error in field.errors]
        )
    return form.cleaned_data


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))


class DeskAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """The admin of a model whose rows cannot be added or deleted by hand."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
