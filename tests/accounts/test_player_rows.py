"""Every table that points at a player takes part in merging and in deleting."""

import pytest
from django.db import connection
from django.utils import timezone

from accounts import personal_data
from accounts.guests.merging import merge
from accounts.models import Player
from accounts.players import create_guest
from games.models.puzzle import Mistake
from tests.support.deals import make_daily, make_result

pytestmark = pytest.mark.usefixtures("db", "at_noon")

# A guest cannot sign in, so it has none of these. Any merge uses up a transfer code.
NOT_MERGED = {
    "account.EmailAddress.user",
    "accounts.Player_groups.player",
    "accounts.Player_user_permissions.player",
    "accounts.TransferCode.guest",
    "admin.LogEntry.user",
    "games.Ruling.moderator",
    "mfa.Authenticator.user",
}
SAMPLES = {"BooleanField": False, "FloatField": 1.0, "JSONField": {}}


def player_keys():
    relations = Player._meta.get_fields(include_hidden=True)
    keys = [found.field for found in relations if found.auto_created and not found.concrete]
    return [key for key in keys if str(key) not in NOT_MERGED]


def rows(key, player):
    return key.model._base_manager.filter(**{key.name: player})


def make_row(model, **given):
    """Fills in whatever the table requires, pointing at rows that exist where there are any."""
    for field in model._meta.concrete_fields:
        if field.name in given or field.primary_key or field.null or field.has_default():
            continue
        kind = field.get_internal_type()
        if field.is_relation:
            related = field.related_model
            given[field.name] = related._base_manager.first() or make_row(related)
        elif kind.startswith("Date"):
            given[field.name] = timezone.now()
        else:
            given[field.name] = SAMPLES.get(kind, 1 if "Integer" in kind else "x")
    return model._base_manager.create(**given)


@pytest.fixture
def guest():
    """A guest with a row in every table."""
    guest = create_guest()
    make_result(make_daily("golf"), 60_000, player=guest)
    make_row(Mistake, player=guest, run=guest.runs.get())
    for key in player_keys():
        if not rows(key, guest).exists():
            make_row(key.model, **{key.name: guest})
    return guest


def test_merging_loses_no_row_of_any_table(guest):
    account = Player.objects.create_user("account")
    merge(guest=guest, into=account)
    assert [str(key) for key in player_keys() if not rows(key, account).exists()] == []


def test_exporting_and_deleting_work_with_a_row_in_every_table(guest):
    assert personal_data.export(guest)["runs"]
    number = guest.pk
    personal_data.erase(guest)
    connection.check_constraints()
    assert [str(key) for key in player_keys() if rows(key, number).exists()] == []
