"""What the operator says about the site."""

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator, validate_email
from django.db import models


def validate_name(name: str) -> None:
    if not name.isprintable():
        raise ValidationError("The name must be one line, with no invisible characters.")


def validate_contact(contact: str) -> None:
    try:
        (URLValidator(["https", "http"]) if "://" in contact else validate_email)(contact)
    except ValidationError:
        raise ValidationError("Give an email address, or a link that begins https://.") from None


class SiteDetails(models.Model):
    """One row. Every text is plain text, and may be empty."""

    name = models.CharField(
        max_length=30, blank=True, validators=[validate_name], help_text="If empty, Kabale."
    )
    contact = models.CharField(
        max_length=200,
        blank=True,
        validators=[validate_contact],
        help_text="An email address or a link. It is public.",
    )
    announcement = models.JSONField(default=dict, editable=False, help_text="By language.")
    announced_until = models.DateTimeField(
        "until", null=True, blank=True, help_text="If empty, until you remove the text."
    )
    privacy = models.JSONField(default=dict, editable=False, help_text="By language.")
    changed_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        default_permissions = ("change",)
        verbose_name = verbose_name_plural = "site details"

    def __str__(self) -> str:
        return "The site’s details"
