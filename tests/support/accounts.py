"""A browser's dealings with its account, through Django's test client."""

import re

from django.test import Client

from accounts.models import Player

EMAIL, PASSWORD = "asa@example.org", "seven of clubs"


def send(client, request, headers=None, **body):
    """`request` is a method and a route, as in `POST session`."""
    method, route = request.split()
    call = getattr(client, method.lower())
    return call(f"/api/v1/{route}", body, content_type="application/json", headers=headers)


def me(client):
    """The browser's player, or None."""
    return Player.objects.filter(name=client.get("/api/v1/me").json().get("name")).first()


def as_guest(client, name):
    assert send(client, "PATCH me", name=name).status_code == 200
    return me(client)


def sign_up(client, email=EMAIL, password=PASSWORD, headers=None, **more):
    return send(client, "POST account", headers, email=email, password=password, **more)


def sign_in(client, email=EMAIL, password=PASSWORD, headers=None, **more):
    return send(client, "POST session", headers, email=email, password=password, **more)


def make_account(email=EMAIL):
    """One that signed up in another browser."""
    elsewhere = Client()
    assert sign_up(elsewhere, email).status_code == 200
    return me(elsewhere)


def link_in(text):
    return re.search(r"https?://\S+", text)[0]


def key_in(letter):
    return link_in(letter.body).split("/")[-2]
