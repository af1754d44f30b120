"""A browser is one player, a page acts only for the player that it shows, and only once."""

import pytest
from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.browser.axe import check_with_axe
from tests.support.browser.tab_player import (
    DAILY,
    LINE,
    count,
    mailed_path,
    new_address,
)
from tests.support.browser.visitor import BLANK
from tests.support.processes.programs import wait_for

NEW_PASSWORD = "eight of hearts"


def give_name(player, name):
    player.page.get_by_label("Your name in the club").fill(name)


def tap_twice(player, button, request):
    """The second tap comes while the first is unanswered."""
    player.line.hold_answers(request)
    player.page.evaluate(
        """(name) => {
          const button = [...document.querySelectorAll("button")].find((b) => b.innerText === name);
          button.click();
          // Newer browsers drop a second form unless the first has been stopped.
          setTimeout(() => {
            stop();
            button.click();
          }, 300);
        }""",
        button,
    )
    wait_for(lambda: player.line.caught >= 2, "both requests")
    player.line.mend()


def test_a_new_visitors_double_taps_make_one_league_and_one_member(arrive, golf_site):
    before = count(golf_site, "accounts_player")
    owner = arrive("/leagues/")
    owner.page.get_by_label("The club’s name").fill("Twice")
    give_name(owner, "Ann")
    tap_twice(owner, "Create", "POST /leagues/")
    link = owner.page.get_by_label("Invitation link").input_value()
    assert len(owner.api("GET leagues")) == 1

    friend = arrive(link.removeprefix(owner.line.url))
    give_name(friend, "Bo")
    tap_twice(friend, "Join the club", "POST /leagues/")
    expect(friend.page.locator("#to-members")).to_have_text("2 members")
    assert count(golf_site, "accounts_player") == before + 2


def test_an_account_page_whose_session_has_ended_does_nothing(arrive, golf_site):
    player = arrive(BLANK).become_guest().go("/account/")
    before = count(golf_site, "accounts_player")
    player.context.clear_cookies(name="sessionid")
    player.press("Hide me from the boards")
    player.sees("Your session has ended, so nothing was done")
    assert count(golf_site, "accounts_player") == before
    assert not count(golf_site, f"accounts_player WHERE is_hidden AND name = '{player.name}'")


@pytest.mark.parametrize("change", ["password", "transfer"])
def test_an_open_table_ends_with_its_session(arrive, new_bot, golf_site, change):
    player, elsewhere = arrive(BLANK).become_guest(), arrive(BLANK)
    if change == "password":
        elsewhere.api("POST session", email=player.sign_up().email, password=PASSWORD)
    player.go(DAILY).start().draw()
    player.steps()
    if change == "password":
        elsewhere.api("PUT account/password", password=PASSWORD, new_password=NEW_PASSWORD)
    else:
        elsewhere.api("POST transfers", code=player.api("POST me/transfer-code")["code"])
        elsewhere.go("/")  # the code's answer may be lost, so the move is complete only now
    player.sees("no longer signed in as the player of that game")
    expect(player.page.get_by_role("button", name="Start", exact=True)).to_be_visible()
    assert elsewhere.as_bot().start("golf").state["seq"] == 1


def test_a_reset_link_on_a_shared_tablet_asks_and_ends_the_lockout(arrive, golf_site):
    owner = arrive(BLANK).sign_up()
    owner.as_bot().start("golf")
    tablet = arrive(BLANK).become_guest()
    winner = tablet.as_bot().start("golf")
    winner.play(LINE)
    winner.receive("won")
    guesser = tablet.as_bot()
    for _ in range(11):
        answer = guesser.http.post("session", json={"email": owner.email, "password": "a guess"})
    assert answer.status_code == 429, answer.text

    owner.api("POST account/password/link", email=owner.email)
    tablet.go(mailed_path(golf_site, owner.email))
    tablet.sees(f"{tablet.name} has played in this browser")
    tablet.sees(f"{tablet.name}’s ranked win in Golf would leave the board")
    check_with_axe(tablet.page)
    expect(tablet.page.get_by_label("That is me")).not_to_be_checked()
    tablet.page.get_by_label("That is not me").check()
    tablet.submit("Save and sign in", new_password=NEW_PASSWORD)
    expect(tablet.page.locator("h1")).to_have_text(owner.name)
    tablet.press("Sign out")
    expect(tablet.page.locator("h1")).to_have_text(tablet.name)
    assert tablet.as_bot().board("golf")["me"]["name"] == tablet.name

    # The sign-in page cannot know the cost until it knows the account.
    tablet.go("/account/sign-in/").submit("Sign in", email=owner.email, password=NEW_PASSWORD)
    expect(tablet.page.locator("h1")).to_have_text(f"Are you {tablet.name}?")
    tablet.sees("would leave the board")
    tablet.press("That is me: keep those games")
    tablet.sees("The guest’s games are now yours.")
    assert not count(golf_site, f"accounts_player WHERE name = '{tablet.name}'")


def test_league_forms_outlast_a_sign_up_and_an_invitation_offers_a_sign_in(arrive):
    owner = arrive(BLANK).become_guest().go("/leagues/")
    owner.page.get_by_label("The club’s name").fill("Kept")
    give_name(owner, "Ann")
    owner.sign_up()
    owner.press("Create")
    expect(owner.page.locator("h1")).to_have_text("Kept")
    link = owner.page.get_by_label("Invitation link").input_value().removeprefix(owner.line.url)

    friend = arrive(BLANK).sign_up()
    friend.context.clear_cookies()
    friend.go(link).page.get_by_role("link", name="Sign in").tap()
    friend.submit("Sign in", email=friend.email, password=PASSWORD)
    friend.sees(f"Playing as {friend.name}")
    friend.api("DELETE session")
    friend.submit("Join the club", member_name="Bo")
    friend.sees("Your session has ended, so nothing was done")
    friend.page.get_by_role("link", name="Open the page again").tap()
    friend.submit("Join the club", member_name="Bo")
    expect(friend.page.locator("#to-members")).to_have_text("2 members")


def test_a_sign_up_with_no_answer_says_to_sign_in_and_a_confirmation_names_its_address(
    arrive, golf_site
):
    player, address = arrive(BLANK).become_guest(), new_address()
    player.go("/account/sign-up/").line.lose_answers("POST /api/v1/account")
    player.submit("Create an account", email=address, password=PASSWORD)
    player.sees("Try to sign in: your history is then there")
    player.line.mend()
    player.go("/account/sign-in/").submit("Sign in", email=address, password=PASSWORD)
    expect(player.page.locator("h1")).to_have_text(player.name)

    neighbour = arrive(BLANK).become_guest().go(mailed_path(golf_site, address))
    neighbour.sees(address)
    neighbour.press("Confirm the address")
    neighbour.sees(f"The address {address} is confirmed.")


def test_an_email_that_failed_is_not_also_said_to_be_sent(arrive, golf_site):
    player = arrive(BLANK).sign_up()
    folder = golf_site.folder / "data/mail"
    kept = folder.rename(folder.with_name("kept"))
    folder.touch()
    try:
        player.go("/account/password/").submit("Send the link", email=player.email)
        expect(player.page.locator("#notice")).to_have_text(
            "The email could not be sent just now. Try again later."
        )
    finally:
        folder.unlink()
        kept.rename(folder)


def test_what_a_player_left_in_the_browser_waits_for_them(arrive):
    player = arrive(BLANK).sign_up()
    first = player.email
    player.as_bot().start("golf")
    (run,) = player.run("key")
    player.go("/golf/").wait_for_cards()
    player.draw(2)
    table = player.page
    player.open(BLANK)
    player.api("DELETE session")
    player.sign_up()
    player.store(f"outbox.{run}.left", {"seq": 0, "line": [], "pending": ["s-w"], "title": "Golf"})
    player.go("/account/").sees("Moves in Golf are kept here")
    player.use(table).sees("The game is kept for them")
    player.is_at_move(0)

    player.api("DELETE session")
    player.api("POST session", email=first, password=PASSWORD)
    player.go("/golf/").is_at_move(2)
    player.wait_for_run("seq", 1)
    expect(player.page.locator("#news")).to_be_empty()


def test_a_sign_in_with_no_answer_says_to_repeat_it_and_then_has_the_guests_games(arrive):
    owner = arrive(BLANK).sign_up()
    player = arrive(BLANK).become_guest()
    player.as_bot().start("golf")
    (run,) = player.run("key")
    player.go("/account/sign-in/").line.lose_answers("POST /api/v1/session")
    player.submit("Sign in", email=owner.email, password=PASSWORD)
    player.sees("it may have gone through")
    player.line.mend()
    player.press("Sign in")
    expect(player.page.locator("h1")).to_have_text(owner.name)
    assert player.api(f"GET me/runs/{run}")["status"] == "playing"


def test_a_transfer_with_no_answer_can_be_repeated(arrive):
    old = arrive(BLANK).become_guest()
    player = arrive("/account/")
    player.line.lose_answers("POST /api/v1/transfers")
    player.submit("Move here", code=old.api("POST me/transfer-code")["code"])
    player.sees("press the button again")
    player.line.mend()
    player.press("Move here")
    expect(player.page.locator("h1")).to_have_text(old.name)


def test_a_league_form_without_a_line_keeps_to_the_sites_pages(arrive):
    player = arrive("/leagues/", service_workers="allow").install()
    player.go_offline()
    player.submit("Create", name="No line", member_name="Ann")
    player.sees("There is no connection, so nothing was done.")
    player.go_online()
    player.line.lose_answers("POST /leagues/")
    player.press("Create")
    player.sees("This page needs a connection")
    player.line.mend()
    player.sees("No line")
    assert len(player.api("GET leagues")) == 1
