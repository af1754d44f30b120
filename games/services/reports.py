"""Takes players' reports of runs and names."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Player
from accounts.signals import exporting, merging
from games.models import Run
from games.models.report import Report


def make(*, reporter: Player, run: Run, about: Report.About, note: str) -> None:
    """A repeat counts once, even after a moderator has answered it."""
    if run.player_id == reporter.pk:
        raise ValidationError(_("You cannot report yourself."))
    limits.spend("reports", reporter.pk)
    name = run.player.name if about == Report.About.NAME else ""
    if name and reporter.reports.filter(run__player=run.player, name=name).exists():
        return
    legible = "".join(sign if sign.isprintable() else " " for sign in note)
    Report.objects.get_or_create(
        reporter=reporter,
        run=run,
        about=about,
        name=name,
        defaults={"note": " ".join(legible.split())},
    )


@receiver(merging)
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    same = account.reports.filter(
        run__player=OuterRef("run__player"), about=OuterRef("about"), name=OuterRef("name")
    )
    is_repeat = Exists(same.filter(run=OuterRef("run"))) | Exists(same.exclude(name=""))
    guest.reports.exclude(is_repeat).update(reporter=account)


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, object]:
    """Their own reports. Those made about them would give away who reported."""
    made = player.reports.order_by("pk").values_list("run__key", "about", "note", "made_at")
    return {
        "reports": [
            {"run": key, "about": about, "note": note, "made_at": made_at.isoformat()}
            for key, about, note, made_at in made
        ]
    }
