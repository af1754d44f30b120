"""Carries out moderators' decisions. Each is stored as a `Ruling`, and updates the boards."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import names, players
from accounts.models import Player
from accounts.roles import is_suspended
from accounts.signals import visibility_changed
from games.common.signals import runs_reviewed
from games.models import Run
from games.models.report import Report, Ruling

Action = Ruling.Action

_REVIEW_AFTER = {Action.RESTORE: Run.Review.CLEARED, Action.HIDE: Run.Review.HIDDEN}
ON_RUNS = (*_REVIEW_AFTER, Action.ACQUIT)


def queue() -> QuerySet[Run]:
    """The runs that wait for a moderator, except those of banned players."""
    suspect = Run.objects.filter(review__in=[Run.Review.HELD, Run.Review.FLAGGED]).values("pk")
    reported = Report.objects.filter(is_open=True).values("run")
    # A union, as an OR of the two would read every run ever played.
    return Run.objects.filter(pk__in=suspect.union(reported), player__is_banned=False)


def may_rule_on(*, moderator: Player, player: Player) -> bool:
    is_out_of_reach = player.is_superuser or player.pk == moderator.pk
    return moderator.is_superuser or not (is_out_of_reach or is_suspended(moderator))


def why_not_undo(ruling: Ruling) -> str | None:
    if _latest_like(ruling) != ruling:
        return "It is undone already, or a later decision must be undone first."
    return _name_clash(ruling)


def undoable(player: Player) -> set[int]:
    """The ids of the player's rulings that can be undone now."""
    return {each.pk for each in _in_force(player.pk).values() if not _name_clash(each)}


@transaction.atomic
def review(*, moderator: Player, run: Run, action: Action, reason: str) -> Ruling:
    """Restores or hides a run, and closes the reports of it."""
    player = _lock(moderator, run.player_id)
    run.refresh_from_db()
    if not run.is_over:
        raise ValidationError("The run is still being played.")
    reports = run.reports.filter(about=Report.About.RUN, is_open=True)
    if not reports.update(is_open=False) and run.review == _REVIEW_AFTER[action]:
        raise ValidationError("That has been done already.")
    ruling = _note(action, moderator, player, reason, run=run, before=run.review)
    _set_review(run, _REVIEW_AFTER[action])
    return ruling


@transaction.atomic
def acquit(*, moderator: Player, run: Run, reason: str) -> Ruling:
    """Ranks a win that was taken for a copy as its player's own. A held or hidden run stays so."""
    player = _lock(moderator, run.player_id)
    run.refresh_from_db()
    if not run.is_copied:
        raise ValidationError("The run is not marked as a copy.")
    ruling = _note(Action.ACQUIT, moderator, player, reason, run=run, before=run.review)
    state = run.review if run.review in Run.WITHHELD else Run.Review.CLEARED
    _set_review(run, state, is_copied=False, assisted=False)
    return ruling


@transaction.atomic
def rename(*, moderator: Player, player: Player, name: str, reason: str) -> Ruling:
    """Sets a new name, or a generated one if it is empty. The old one cannot be taken again."""
    player = _lock(moderator, player.pk)
    before = player.name
    name = name and names.clean_name(name)
    if name and names.name_key(name) == player.name_key:
        raise ValidationError("That is the name they have, or too like it.")
    _set_name(player, name)
    _name_reports(player).update(is_open=False)
    return _note(Action.RENAME, moderator, player, reason, before=before)


@transaction.atomic
def keep_name(*, moderator: Player, player: Player, reason: str) -> Ruling:
    player = _lock(moderator, player.pk)
    if not _name_reports(player).filter(is_open=True).update(is_open=False):
        raise ValidationError("No report of the name is open.")
    return _note(Action.KEEP_NAME, moderator, player, reason, before=player.name)


@transaction.atomic
def set_ban(*, moderator: Player, player: Player, action: Action, reason: str) -> Ruling:
    player = _lock(moderator, player.pk)
    if player.is_banned == (action == Action.BAN):
        raise ValidationError("That has been done already.")
    _set_banned(player, action == Action.BAN)
    return _note(action, moderator, player, reason)


@transaction.atomic
def undo(*, moderator: Player, ruling: Ruling) -> None:
    """Puts back what a ruling replaced, and opens again the reports that it answered."""
    player = _lock(moderator, ruling.player_id)
    if reason := why_not_undo(ruling):
        raise ValidationError(reason)
    Ruling.objects.filter(pk=ruling.pk).update(undone_at=timezone.now())
    if ruling.action in (Action.BAN, Action.UNBAN):
        _set_banned(player, ruling.action == Action.UNBAN)
    elif ruling.action in (Action.RENAME, Action.KEEP_NAME):
        if ruling.action == Action.RENAME:
            _set_name(player, ruling.before)
        _name_reports(player).filter(name=player.name).update(is_open=True)
    elif ruling.run and ruling.action == Action.ACQUIT:
        _set_review(ruling.run, ruling.before, is_copied=True, assisted=True)
    elif ruling.run:
        _set_review(ruling.run, ruling.before)
        reports = ruling.run.reports.filter(about=Report.About.RUN)
        if earlier := _latest_like(ruling):
            reports = reports.filter(made_at__gt=earlier.made_at)
        reports.update(is_open=True)


def _lock(moderator: Player, player_id: int) -> Player:
    """Locks the player's row, and checks that the moderator may rule on them."""
    player = Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
    if player is None:
        raise ValidationError("The player is gone.")
    if is_suspended(moderator):
        raise ValidationError("A banned moderator cannot act.")
    if not may_rule_on(moderator=moderator, player=player):
        raise ValidationError("A moderator cannot act on a superuser, or on themselves.")
    return player


def _note(action: Action, moderator: Player, player: Player, reason: str, **more: Any) -> Ruling:
    return Ruling.objects.create(
        action=action, moderator=moderator, player=player, reason=reason, **more
    )


def _latest_like(ruling: Ruling) -> Ruling | None:
    return _in_force(ruling.player_id).get(_matter(ruling))


def _in_force(player_id: int) -> dict[object, Ruling]:
    """The latest standing ruling on each matter."""
    standing = Ruling.objects.filter(player=player_id, undone_at=None).order_by("pk")
    return {_matter(ruling): ruling for ruling in standing}


def _matter(ruling: Ruling) -> object:
    if ruling.action in ON_RUNS:
        return ruling.run_id
    return "ban" if ruling.action in (Action.BAN, Action.UNBAN) else "name"


def _name_clash(ruling: Ruling) -> str | None:
    if ruling.action == Action.RENAME:
        others = Player.objects.exclude(pk=ruling.player_id)
        if others.filter(name_key=names.name_key(ruling.before)).exists():
            return f"Another player has the name {ruling.before}, or one too like it."
    return None


def _set_review(run: Run, state: str, **marks: bool) -> None:
    this_run = Run.objects.filter(pk=run.pk)
    this_run.update(review=state, **marks)
    runs_reviewed.send(Run, runs=this_run)


def _set_name(player: Player, name: str) -> None:
    if not players.set_name(player, name):
        raise ValidationError(f"Another player has the name {name}, or one too like it.")


def _set_banned(player: Player, is_banned: bool) -> None:
    player.is_banned = is_banned
    player.save(update_fields=["is_banned"])
    visibility_changed.send(Player, player=player)


def _name_reports(player: Player) -> QuerySet[Report]:
    return Report.objects.filter(run__player=player, about=Report.About.NAME)
