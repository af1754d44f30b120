"""Creates players with long histories, for `long_changes`. It runs in the site's shell."""

import json
from datetime import timedelta

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from accounts.players import create_guest
from games.models import Run
from tests.support.careers import as_guest
from tests.support.histories import add_free_games, make_past_dailies, win_all


def prepare(games: int, idle_guests: int, password: str) -> None:
    """Prints, as JSON, what a browser needs to act as each of them."""
    dailies = make_past_dailies(games)
    browser, admin = Client(), Client()
    guest = win_all(as_guest(browser), dailies, hour=1)
    account = win_all(_account("veteran", password), dailies, hour=2)
    for player in (guest, account):
        add_free_games(player, games)
    admin.force_login(Player.objects.create_superuser("keeper"))
    mover = _account("mover", password)
    new_address = EmailAddress.objects.create(user=mover, email="moved@example.org")
    with transaction.atomic():
        idle = [create_guest() for _ in range(idle_guests)]
        Run.objects.bulk_create(Run(player=player, daily=dailies[0]) for player in idle)
        long_ago = timezone.now() - timedelta(days=500)
        Player.objects.filter(pk__in=[player.pk for player in idle]).update(last_seen=long_ago)
    found = {
        "guest": browser.session.session_key,
        "admin": admin.session.session_key,
        "email": account.email,
        "account": account.pk,
        "confirmation": EmailConfirmationHMAC(new_address).key,
    }
    print(json.dumps(found))


def _account(name: str, password: str) -> Player:
    player = Player.objects.create_user(name, f"{name}@example.org", password)
    EmailAddress.objects.create(user=player, email=player.email, primary=True, verified=True)
    return player
