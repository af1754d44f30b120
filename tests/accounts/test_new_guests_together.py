"""Guests who are named, stored and looked up many at a time."""

from itertools import count

from accounts import access, names, players
from accounts.guests import creating
from accounts.models import Player


def drafts(*languages):
    return [creating.NewGuest(players.unsaved_guest(None), language) for language in languages]


def test_names_are_in_each_ones_language_and_clash_with_none(db, monkeypatch):
    swede, dane = drafts("sv", "da")
    creating.name_all([swede, dane])
    assert swede.player.name.split()[1] in names.ANIMALS["sv"]
    assert dane.player.name.split()[1] in names.ANIMALS["da"]

    Player.objects.create(username="first", name="Calm Otter 2")
    numbers = count(4)
    monkeypatch.setattr(names, "generate_name", lambda *_: f"Calm Otter {next(numbers) // 2}")
    creating.name_all(guests := drafts("en", "en", "en", "en"))
    creating.store_all(guests)
    assert Player.objects.values("name").distinct().count() == 5


def test_sessions_are_looked_up_together_as_they_are_alone(db, client, django_assert_num_queries):
    creating.name_all(guests := drafts("en", "en", "en"))
    creating.store_all(guests)
    keys = [guest.session.session_key for guest in guests]
    with django_assert_num_queries(2):
        assert [found[0] for found in access.look_up_all(keys)] == [each.player for each in guests]

    Player.objects.filter(pk=guests[0].player.pk).update(last_transfer=1)
    client.force_login(Player.objects.create_user("account"))
    keys += [client.session.session_key, None, "unknown0", "\0"]
    together = access.look_up_all(keys)
    assert [bool(found) for found in together] == [False, True, True, True, False, False, False]
    assert together[:-1] == [access.look_up(key) for key in keys[:-1]]
