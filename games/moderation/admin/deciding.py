"""Handles the buttons on moderators' pages, and logs each decision."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest

from accounts.models import Player
from games.admin.pages import actor
from games.admin.stale import refuse_if_changed, refuse_if_logged
from games.common import audit_log
from games.models import Run
from games.models.report import LONGEST_NOTE, Report, Ruling
from games.moderation import rulings as moderation_rulings
from games.moderation.admin.base import require
from games.moderation.rulings import ON_RUNS, Action

_MOST_SHOWN = 50


class DecisionForm(forms.Form):
    action = forms.ChoiceField(choices=Action.choices)
    reason = forms.CharField(max_length=LONGEST_NOTE, error_messages={"required": "Give a reason."})
    name = forms.CharField(required=False)


def answer(request: HttpRequest, player: Player, run: Run | None = None) -> bool:
    """Acts on a posted form, and says in a message how it went."""
    try:
        if "undo" in request.POST:
            text = _undo(request, player, request.POST["undo"])
        else:
            text = _text(decide(request, player, run, DecisionForm(request.POST)))
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return False
    messages.success(request, text)
    return True


@transaction.atomic
def decide(request: HttpRequest, player: Player, run: Run | None, form: DecisionForm) -> Ruling:
    """Raises `ValidationError` with the cause."""
    require(request, _permission_for(form.data.get("action")))
    if not form.is_valid():
        raise ValidationError(str(next(iter(form.errors.values()))[0]))
    action = Action(form.cleaned_data["action"])
    by = {"moderator": actor(request), "reason": form.cleaned_data["reason"]}
    now = Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first() or player
    refuse_if_changed(request, "name", now.name, f"the player has been renamed {now.name}")
    if action in ON_RUNS:
        if run is None:
            raise ValidationError("Open the run first.")
        run.refresh_from_db(fields=["review"])
        refuse_if_changed(
            request, "review", run.review, f"the run has become {run.review or 'unmarked'}"
        )
        refuse_if_logged(request, run)
        if action == Action.ACQUIT:
            ruling = moderation_rulings.acquit(run=run, **by)
        else:
            ruling = moderation_rulings.review(run=run, action=action, **by)
    elif action == Action.RENAME:
        ruling = moderation_rulings.rename(player=player, name=form.cleaned_data["name"], **by)
    elif action == Action.KEEP_NAME:
        ruling = moderation_rulings.keep_name(player=player, **by)
    else:
        ruling = moderation_rulings.set_ban(player=player, action=action, **by)
    _log(request, ruling, _text(ruling))
    return ruling


def player_panel(request: HttpRequest, player: Player, run: Run | None = None) -> dict[str, Any]:
    """What `player_panel.html` and `rulings.html` show."""
    rulings = player.rulings.filter(Q(run=None) | Q(run=run)) if run else player.rulings.all()
    name_reports = Report.objects.filter(run__player=player, about=Report.About.NAME, is_open=True)
    shown = rulings.select_related("moderator", "run").order_by("-pk")[:_MOST_SHOWN]
    may_rule = moderation_rulings.may_rule_on(moderator=actor(request), player=player)
    undoable = moderation_rulings.undoable(player) if may_rule else set()
    return {
        "player": player,
        "may_rule": may_rule,
        "name_reports": name_reports.select_related("reporter").order_by("-pk")[:_MOST_SHOWN],
        "rulings": [
            (ruling, ruling.pk in undoable and _may_undo(request, ruling)) for ruling in shown
        ],
        "typed": request.POST,
    }


@transaction.atomic
def _undo(request: HttpRequest, player: Player, ruling_id: str) -> str:
    ruling = forms.ModelChoiceField(player.rulings.all()).clean(ruling_id)
    assert ruling is not None
    require(request, _permission_for(ruling.action))
    moderation_rulings.undo(moderator=actor(request), ruling=ruling)
    return _log(request, ruling, f"Undid “{_text(ruling)}”")


def _may_undo(request: HttpRequest, ruling: Ruling) -> bool:
    return actor(request).has_perm(_permission_for(ruling.action))


def _text(ruling: Ruling) -> str:
    return f"{ruling.summary}: {ruling.reason}"


def _permission_for(action: object) -> str:
    return "games.change_run" if action in ON_RUNS else "games.change_competitor"


def _log(request: HttpRequest, ruling: Ruling, text: str) -> str:
    audit_log.record(by=actor(request), subject=ruling.run or ruling.player, text=text)
    return text
