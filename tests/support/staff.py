"""Staff, and deals for them to handle."""

from html.parser import HTMLParser
from itertools import permutations

from django.contrib.auth.models import Group
from django.contrib.messages import get_messages
from django.test import Client

from accounts.models import Player
from games.models import Deal
from tests.support.deals import make_deal
from tests.support.positions import shuffled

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


class OpenPage(HTMLParser):
    """A page of the admin, left open in a tab. Its forms are sent as they were drawn."""

    def __init__(self, client, path):
        super().__init__()
        self._client, self._path, self._forms = client, f"/admin/{path}", []
        self.text = client.get(self._path, follow=True).text
        self.feed(self.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._forms.append((given.get("action") or self._path, {}, set()))
        elif self._forms and "name" in given:
            _, hidden, names = self._forms[-1]
            names.add(given["name"])
            # Without its token, a form that is sent again is not known for a repeat.
            if given.get("type") == "hidden" and given["name"] != "csrfmiddlewaretoken":
                hidden[given["name"]] = given.get("value") or ""

    def send(self, ending="", /, **fields):
        """Sends the first form with those fields whose address ends so. Gives the next page."""
        address, hidden = next(
            (address, hidden)
            for address, hidden, names in self._forms
            if address.rstrip("/").endswith(ending) and names.issuperset(fields)
        )
        return self._client.post(address, hidden | fields, follow=True).text
