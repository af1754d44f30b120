"""Takes players' reports of runs and names."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Player
from games.models import Run
from games.models.report import Report


def make(*, reporter: Player, run: Run, about: Report.About, note: str) -> None:
    """Stores a report. A repeated one is ignored, even after a moderator has answered the first."""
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
