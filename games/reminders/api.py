from django.http import Http404, HttpRequest
from django.middleware.csrf import get_token
from django.utils.translation import gettext as _
from ninja import Field, Schema
from ninja.errors import HttpError

from accounts import limits
from accounts.players import current_player, player_or_new_guest
from accounts.security import Problem, Router
from games.common import languages
from games.models.reminder import Reminder, StartReminder
from games.models.tournament import Entrant
from games.reminders import keys, starts, subscribing
from games.tournaments import access, entries

router = Router(tags=["reminders"])


class SubscriptionKeys(Schema):
    p256dh: str = Field(pattern="^[A-Za-z0-9_-]{87}=?$")
    auth: str = Field(pattern="^[A-Za-z0-9_-]{22}(==)?$")


class Subscription(Schema):
    """As the browser's `PushSubscription.toJSON` gives it."""

    endpoint: str = Field(max_length=2000)
    keys: SubscriptionKeys


class WantedReminder(Schema):
    subscription: Subscription
    hour: int = Field(ge=0, le=23)
    zone: str = Field(max_length=64, description="Such as Europe/Stockholm.")


class ReminderChange(Schema):
    subscription: Subscription | None = None
    zone: str | None = Field(default=None, max_length=64)
    is_answer: bool = Field(default=False, description="The player has come back.")


class ReminderState(Schema):
    hour: int | None = Field(description="Null if the reminder is off.")
    is_here: bool = Field(description="It goes to this browser.")
    key: str = Field(description="The site's public key, to subscribe with.")
    csrf_token: str = Field(description="For a service worker, which cannot read the cookie.")


@router.get("/me/reminder", response=ReminderState)
def own_reminder(request: HttpRequest) -> ReminderState:
    """Whether the caller has a daily reminder, and what a browser needs to ask for one."""
    player = current_player(request)
    reminder = subscribing.of_player(player).order_by("pk").last() if player else None
    endpoint = request.session.get(subscribing.SESSION_KEY)
    return ReminderState(
        hour=reminder.hour if reminder else None,
        is_here=reminder is not None and reminder.endpoint == endpoint,
        key=keys.site_key().public,
        csrf_token=get_token(request),
    )


@router.put("/me/reminder", response={200: ReminderState, 400: Problem, 429: Problem})
def turn_on(request: HttpRequest, body: WantedReminder) -> ReminderState:
    """Sends the reminder to this browser, in the request's language. Makes a guest if need be."""
    reminder = Reminder(hour=body.hour, zone=body.zone, language=languages.of_request(request))
    _address(reminder, body.subscription)
    subscribing.check(reminder)
    reminder.player = player_or_new_guest(request)
    limits.spend("reminders", reminder.player.pk)
    subscribing.store(request.session, reminder)
    return own_reminder(request)


@router.patch(
    "/me/reminder", response={200: ReminderState, 400: Problem, 404: Problem, 429: Problem}
)
def renew(request: HttpRequest, body: ReminderChange) -> ReminderState:
    """Follows this browser's new subscription, zone or `X-Language`. Never turns a reminder on."""
    reminder = subscribing.of_browser(request.session).first()
    if reminder is None:
        raise Http404("This browser gets no reminder.")
    limits.spend("reminders", reminder.player_id)
    if body.subscription:
        _address(reminder, body.subscription)
    reminder.zone = body.zone or reminder.zone
    reminder.language = languages.known(request.headers.get("X-Language")) or reminder.language
    reminder.unanswered = 0 if body.is_answer else reminder.unanswered
    subscribing.check(reminder)
    subscribing.store(request.session, reminder)
    return own_reminder(request)


@router.delete("/me/reminder", response=ReminderState)
def turn_off(request: HttpRequest) -> ReminderState:
    """Turns the reminder off, wherever it goes, and forgets the subscription."""
    subscribing.turn_off(request.session, current_player(request))
    return own_reminder(request)


class StartReminderState(Schema):
    is_on: bool


_OF_A_START = {200: StartReminderState, **dict.fromkeys((400, 403, 404, 409, 429), Problem)}


@router.put("/tournaments/{id}/reminder", response=_OF_A_START)
def remind_of_start(request: HttpRequest, id: str, body: Subscription) -> StartReminderState:
    """Sends this browser one push, ten minutes before a tournament that the caller has entered."""
    entrant = _entrant(request, id)
    access.require_unended(entrant.tournament)
    reminder = StartReminder(entrant=entrant, language=languages.of_request(request))
    _address(reminder, body)
    subscribing.check_address(reminder)
    limits.spend("reminders", entrant.player_id or 0)
    fields = ["endpoint", "p256dh", "auth", "language"]
    StartReminder.objects.bulk_create(
        [reminder], update_conflicts=True, unique_fields=["entrant"], update_fields=fields
    )
    request.session[starts.SESSION_KEY] = reminder.endpoint
    return StartReminderState(is_on=True)


@router.delete("/tournaments/{id}/reminder", response=_OF_A_START)
def stop_reminding_of_start(request: HttpRequest, id: str) -> StartReminderState:
    """Takes back the caller's wish to be reminded of that tournament."""
    StartReminder.objects.filter(entrant=_entrant(request, id)).delete()
    return StartReminderState(is_on=False)


def _entrant(request: HttpRequest, key: str) -> Entrant:
    if (entrant := entries.own(access.find(key), current_player(request))) is None:
        raise HttpError(403, _("Enter the tournament first."))
    return entrant


def _address(reminder: Reminder | StartReminder, subscription: Subscription) -> None:
    reminder.endpoint = subscription.endpoint
    reminder.p256dh, reminder.auth = subscription.keys.p256dh, subscription.keys.auth
