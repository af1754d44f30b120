from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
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

    class Meta:
        verbose_name = "player"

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
        # Numbers grow longer only when the short ones are running out.
        for digits in (2, 2, 3, 4, 5, 6):
            name = names.generate_name(digits)
            if not cls.objects.filter(name_key=names.name_key(name)).exists():
                break
        return name
