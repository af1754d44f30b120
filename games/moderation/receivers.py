from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Player
from accounts.signals import exporting, merging, renamed
from games.common.signals import cleaning_up
from games.moderation import labels, tournament_labels
from games.moderation.rulings import Action

tournament_labels.register()


@receiver(renamed)
def _refuse_a_removed_name(player: Player, **kwargs: Any) -> None:
    removed = player.rulings.filter(action=Action.RENAME, undone_at=None)
    if player.name_key in map(names.name_key, removed.values_list("before", flat=True)):
        raise ValidationError(_("A moderator has removed that name. Choose another."))


@receiver(merging)
def _hand_over_rulings(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.rulings.update(player=account)


@receiver(exporting)
def _export_rulings(player: Player, **kwargs: Any) -> dict[str, object]:
    standing = player.rulings.filter(undone_at=None).order_by("pk")
    rows = standing.values_list("action", "run__key", "reason", "made_at")
    return {
        "moderation": [
            {"action": action, "run": key, "reason": reason, "made_at": made_at.isoformat()}
            for action, key, reason, made_at in rows
        ]
    }


@receiver(merging)
def _hand_over_reports(guest: Player, account: Player, **kwargs: Any) -> None:
    same = account.reports.filter(
        run__player=OuterRef("run__player"), about=OuterRef("about"), name=OuterRef("name")
    )
    is_repeat = Exists(same.filter(run=OuterRef("run"))) | Exists(same.exclude(name=""))
    guest.reports.exclude(is_repeat).update(reporter=account)


@receiver(exporting)
def _export_reports(player: Player, **kwargs: Any) -> dict[str, object]:
    """Their own reports. Those made about them would give away who reported."""
    made = player.reports.order_by("pk").values_list("run__key", "about", "note", "made_at")
    return {
        "reports": [
            {"run": key, "about": about, "note": note, "made_at": made_at.isoformat()}
            for key, about, note, made_at in made
        ]
    }


@receiver(merging)
def _hand_over_label_reports(guest: Player, account: Player, **kwargs: Any) -> None:
    same = {name: OuterRef(name) for name in ("kind", "subject", "name")}
    guest.label_reports.exclude(Exists(account.label_reports.filter(**same))).update(
        reporter=account
    )


@receiver(exporting)
def _export_label_reports(player: Player, **kwargs: Any) -> dict[str, object]:
    return {"name_reports": list(player.label_reports.order_by("pk").values("kind", "made_at"))}


@receiver(cleaning_up)
def _reports_of_names_that_are_gone(**kwargs: Any) -> int:
    return labels.forget_gone()
