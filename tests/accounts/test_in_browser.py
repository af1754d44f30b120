"""The account pages, from a guest's first name to deleting it all."""

import json
from email import message_from_bytes, policy
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD, link_in
from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import PHONE
from tests.support.deals import FREE

PHONE_SENSOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


def submit(player, button, notice, **fields):
    """Fills in the button's form by field name, presses the button, and expects the notice."""
    page = player.page
    form = page.locator("form", has=page.get_by_role("button", name=button, exact=True))
    for name, value in fields.items():
        form.locator(f"[name={name}]").fill(value)
    player.press(button)
    expect(page.locator("#notice")).to_contain_text(notice)


def test_a_guest_moves_signs_up_uses_a_passkey_and_leaves(site, visit):
    named = SimpleNamespace(url=site.url.replace("127.0.0.1", "localhost"))  # for passkeys
    laptop = visit(named, "/account/")

    def become_guest(player, name):
        token = next(c["value"] for c in player.context.cookies() if c["name"] == "csrftoken")
        options = {"data": {"name": name}, "headers": {"X-CSRFToken": token}}
        assert player.page.request.patch(f"{named.url}/api/v1/me", **options).ok

    become_guest(laptop, "Märta Moves")
    laptop.page.evaluate("localStorage.clear()")
    laptop.page.reload()
    laptop.press("Make a code")
    expect(laptop.page.locator(".code output")).not_to_be_empty()
    check_with_axe(laptop.page)

    phone = visit(named, "/account/", size=PHONE, color_scheme="dark")
    page = phone.page
    submit(phone, "Move here", "has moved", code=laptop.page.locator(".code output").inner_text())
    page.get_by_role("link", name="Create an account").tap()
    page.wait_for_url("**/sign-up/")
    submit(phone, "Create an account", "is ready", email="marta@example.org", password=PASSWORD)
    expect(page.locator("h1")).to_have_text("Märta Moves")

    newest = max((site.folder / "data" / "mail").iterdir())
    letter = message_from_bytes(newest.read_bytes(), policy=policy.default)
    page.goto(link_in(letter.get_content()))
    submit(phone, "Confirm the address", "is confirmed")

    devtools = phone.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": PHONE_SENSOR})
    page.get_by_text("Add a passkey").tap()
    submit(phone, "Create the passkey", "passkey is added", password=PASSWORD)
    check_with_axe(page)
    submit(phone, "Sign out", "signed out")

    # A game that a new guest could not send must reach the account.
    become_guest(phone, "Märta Again")
    deck, line = FREE["golf"]
    [(deal,)] = site.sql(f"SELECT id FROM games_deal WHERE game = 'golf' AND deck = '{deck}'")
    tag = next(c["value"] for c in phone.context.cookies() if c["name"] == "player")
    unsent = {"key": "a" * 32, "game": "golf", "deal": deal, "moves": line, "ms": 90_000}
    page.route("**/me/games", lambda route: route.abort())
    phone.store("results", [unsent | {"assisted": False, "isWon": True, "player": tag}])
    page.goto(f"{named.url}/account/sign-in/")
    submit(phone, "Sign in with a passkey", "signed in")
    page.unroute("**/me/games")
    with page.expect_download() as download:
        phone.press("Download my data")
    data = json.loads(download.value.path().read_text())
    assert (data["player"]["name"], len(data["free_games"])) == ("Märta Moves", 1)

    page.get_by_text("Delete my data").tap()
    submit(phone, "Delete everything", "is deleted", confirm=PASSWORD)
    expect(page.locator("h1")).to_have_text("Account")
