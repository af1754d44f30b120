from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from accounts import names


class Player(AbstractUser):
    """Anyone who plays or signs in. A guest is a player with no way to sign in."""

    first_name = last_name = None  # type: ignore[assignment]

    name = models.CharField(max_length=names.LONGEST, blank=True, help_text="Shown on the boards.")
    name_key = models.CharField(max_length=3 * names.LONGEST, unique=True, editable=False)
    is_guest = models.BooleanField(default=False, editable=False)
    is_hidden = models.BooleanField(default=False, help_text="Keeps off the public boards.")
    is_banned = models.BooleanField(default=False, editable=False)
    last_seen = models.DateTimeField(default=timezone.now, editable=False)
    last_transfer = models.PositiveBigIntegerField(
        default=0, editable=False, help_text="The id of the code that last moved this guest."
    )
    joins = models.ForeignKey(
        "self",
        null=True,
        editable=False,
        on_delete=models.CASCADE,
        related_name="waiting_guests",
        help_text="Whom this guest merges into, once no ban sets the two apart.",
    )

    class Meta:
        verbose_name = "player"
        constraints = [
            # Staff are left out: `createsuperuser` cannot report a clash.
            models.UniqueConstraint(
                Lower("email"),
                condition=~models.Q(email="") & models.Q(is_staff=False),
                name="one_account_per_email",
                violation_error_message="Another player has that email address.",
            )
        ]
        indexes = [
            models.Index(fields=["last_seen", "id"], name="player_by_last_seen"),
            models.Index(
                fields=["id"],
                condition=models.Q(is_hidden=True)
                | models.Q(is_banned=True)
                | models.Q(is_staff=True),
                name="unusual_players",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name = self.name or self._unused_name()
        self.name_key = names.name_key(self.name)
        super().save(*args, **kwargs)

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.username

    @classmethod
    def _unused_name(cls) -> str:
        for digits in names.DIGITS_TO_TRY:
            name = names.generate_name(digits)
            if not cls.objects.filter(name_key=names.name_key(name)).exists():
                break
        return name


class TransferCode(models.Model):
    """Lets another browser take a guest over. The code itself is not stored."""

    guest = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Transfer code {self.pk}"
