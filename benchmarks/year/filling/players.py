"""A day's new players, and what moderators do about some."""

from allauth.account.models import EmailAddress
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session

from accounts import names
from accounts.models import Player
from benchmarks.year.filling.site import DAY, RIVAL, STAFF, Site, name_of
from games.models.curating import AuditEntry
from games.models.reminder import Reminder
from games.models.report import Report, Ruling


def join(site: Site) -> None:
    """One in five has an account, and one in twenty a reminder."""
    session = SessionStore().encode({"guest": 0, "guest_transfer": 0, "renewed": "2000-01-01"})
    founders = [site.day * DAY] * 12 * (site.joined == 0)
    for at in [*founders, *site.moments("players", 1)]:
        site.joined = number = site.joined + 1
        name, is_ordinary = name_of(number), number > RIVAL
        is_guest = is_ordinary and site.chance(0.8)
        email = "" if is_guest else f"player{number}@example.org"
        seen_at = at + (site.now - at) * site.random.random() ** 4
        site.rows.add(
            Player,
            username=email or f"guest-{site.key()}",
            password="!" if is_guest else site.key(88),
            email=email,
            name=name,
            name_key=names.name_key(name),
            is_guest=is_guest,
            is_hidden=is_ordinary and site.chance(0.01),
            is_banned=is_ordinary and site.chance(0.002),
            is_staff=number == STAFF,
            is_superuser=number == STAFF,
            date_joined=site.at(at),
            last_seen=site.at(seen_at),
        )
        expiry = site.at(seen_at + 400 * DAY)
        site.rows.add(Session, session_key=site.key(32), session_data=session, expire_date=expiry)
        if email:
            site.rows.add(EmailAddress, user_id=number, email=email, verified=True, primary=True)
        if site.chance(0.05):
            site.rows.add(
                Reminder,
                player_id=number,
                endpoint=f"https://push.invalid/{site.key(150)}",
                hour=19,
                zone="UTC",
                language="en",
                due_at=site.at(DAY * (1 + site.random.random())),
            )


def moderate(site: Site, wins: list[tuple[int, int]]) -> None:
    """Takes the day's wins, as run and player. Some were reported, and have been ruled on."""
    for at, (run, player) in zip(site.moments("reports", 0.05), wins, strict=False):
        when = site.at(at)
        report = {"reporter_id": site.player(), "about": "run", "is_open": False}
        site.rows.add(Report, run_id=run, note="Very steady", made_at=when, **report)
        ruling = {"action": "restore", "reason": "Honest", "moderator_id": STAFF}
        site.rows.add(Ruling, player_id=player, run_id=run, made_at=when, **ruling)
    for at in site.moments("log", 0.2):
        player = site.player()
        site.rows.add(
            AuditEntry,
            at=site.at(at),
            actor_id=STAFF,
            actor_name=name_of(STAFF),
            text="Let the name stand: Harmless",
            subject=name_of(player),
            subject_model="accounts.player",
            subject_id=player,
        )
