"""Staff, and deals for them to handle."""

from itertools import permutations

from django.contrib.auth.models import Group
from django.contrib.messages import get_messages
from django.test import Client

from accounts.models import Player
from games.models import Deal
from tests.positions import shuffled
from tests.support.deals import make_deal

# The first order is left to `make_daily`.
SUITS = ["".join(order) for order in permutations("CDHS")][1:]


def make_staff(role="Curator", username=None, **fields):
    player = Player.objects.create_user(username or role.lower(), is_staff=True, **fields)
    player.groups.add(Group.objects.get(name=role))
    return player


def signed_in(player):
    client = Client()
    client.force_login(player)
    client.player = player
    return client


def make_pool(*grades, game="penguin"):
    """Deals that differ from each other, and from those of an earlier call."""
    used = Deal.objects.filter(game=game).count()
    return [make_deal(game, SUITS[used + at], grade) for at, grade in enumerate(grades)]


def make_unproved(game="penguin", verdict="lost", seed=999, **fields):
    deck = " ".join(shuffled(game, seed).deck)
    return Deal.objects.create(game=game, deck=deck, rules_version=1, verdict=verdict, **fields)


def post(client, path, **fields):
    """Returns what the admin says to it."""
    answer = client.post(f"/admin/games/{path}", fields)
    assert answer.status_code == 302
    client.cookies.pop("messages", None)
    return " ".join(map(str, get_messages(answer.wsgi_request)))
