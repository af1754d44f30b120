"""The admin's Site tab: one form, for superusers."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from games.admin.pages import DeskAdmin, actor
from games.common import audit_log
from games.models.site_details import SiteDetails
from games.site_details import shown

# The texts that are given by language, each with its most characters and its rows in the form.
_TEXTS = {"announcement": (300, 2), "privacy": (20_000, 6)}
_LOGGED_CHARACTERS = 300


def _fields_of(text: str) -> dict[str, str]:
    return {f"{text}_{code}": code for code, _ in settings.LANGUAGES}


class DetailsForm(forms.ModelForm):  # type: ignore[type-arg]
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["seen"] = str(self.instance.changed_at)
        self.fields["announced_until"].help_text += f" Give the time too, in {settings.TIME_ZONE}."
        for text in _TEXTS:
            for name, code in _fields_of(text).items():
                self.initial[name] = getattr(self.instance, text).get(code, "")

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("seen") != self.initial["seen"]:
            raise forms.ValidationError(
                "Nothing was saved: the details have changed since this page was drawn."
                " Copy what you wrote, and open the Site tab again."
            )
        before = self.instance.announcement
        for text in _TEXTS:
            fields = _fields_of(text).items()
            setattr(self.instance, text, {code: given[n] for n, code in fields if given.get(n)})
        until, announcement = given.get("announced_until"), self.instance.announcement
        if announcement and announcement != before and until and until <= timezone.now():
            self.add_error("announced_until", "That time has passed, so nobody would see it.")
        return given


class _TextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


DetailsForm.declared_fields |= {
    name: _TextField(
        label=dict(settings.LANGUAGES)[code],
        required=False,
        max_length=longest,
        widget=forms.Textarea({"rows": rows, "lang": code, "class": "vLargeTextField"}),
    )
    for text, (longest, rows) in _TEXTS.items()
    for name, code in _fields_of(text).items()
}


@admin.register(SiteDetails)
class SiteDetailsAdmin(DeskAdmin):
    form = DetailsForm
    fieldsets = [
        (None, {"fields": ["name", "contact", "seen"]}),
        (
            "Announcement",
            {
                "fields": [*_fields_of("announcement"), "announced_until"],
                "description": "Plain text, at the top of every page but the card tables."
                " An empty language gets the first that is filled in.",
            },
        ),
        (
            "Privacy page",
            {
                "fields": [*_fields_of("privacy")],
                "description": "Plain text. It replaces the standard text, which says what the"
                " site stores. An empty language gets the first that is filled in.",
            },
        ),
    ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        row, _ = SiteDetails.objects.get_or_create(pk=1)
        only_save = {"title": "Site", "subtitle": None, "show_save_and_continue": False}
        return self.change_view(request, str(row.pk), extra_context=only_save)

    def save_model(self, request: HttpRequest, obj: SiteDetails, form: Any, change: bool) -> None:
        if not form.has_changed():
            return
        obj.changed_at = timezone.now()
        obj.save()
        for name in form.changed_data:
            value = str(form.cleaned_data[name] or "")[:_LOGGED_CHARACTERS]
            what = name.replace("_", " ")
            text = f"Set {what} to “{value}”" if value else f"Emptied {what}"
            audit_log.record(by=actor(request), subject=obj, text=text)
        transaction.on_commit(lambda: shown.show(obj))

    def response_change(self, request: HttpRequest, obj: SiteDetails) -> HttpResponse:
        self.message_user(request, f"Saved. Players see it within {shown.REFRESH_SECONDS} s.")
        return redirect("admin:games_sitedetails_changelist")

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """`save_model` has logged the new values, which Django's entry would lack."""
