"""Compares friends' tries with the win that they were challenged to beat."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.challenges import tries
from games.challenges.tries import Try
from games.models.challenge import Challenge

# A list has a player's newest challenges, and a link that many have opened its newest friends.
MOST_READ = 100
LISTED_FOR = timedelta(days=30)
# Times are shown to a hundredth of a second, and two that look the same are a tie.
_TICK_MS = 10

Winner = Literal["friend", "sender", "tie"]


@dataclass(frozen=True)
class Outcome:
    challenge: Challenge
    win: Try
    tries: list[Try]

    @property
    def first(self) -> Try | None:
        """The try that decides. In a later one the friend knows the cards."""
        return self.tries[0] if self.tries else None

    @property
    def better(self) -> Try | None:
        """The friend's fastest win, if it came in a later try."""
        won = (each for each in self.tries if each.ms is not None)
        best = min(won, key=lambda each: each.ms or 0, default=None)
        return None if best is self.first else best

    @property
    def winner(self) -> Winner | None:
        if self.first is None:
            return None
        if self.first.ms is None:
            return "sender"
        lead = (self.win.ms or 0) // _TICK_MS - self.first.ms // _TICK_MS
        return "friend" if lead > 0 else "sender" if lead else "tie"

    def is_news_to(self, viewer: Player | None) -> bool:
        """Whether this is the sender, who has yet to see it. A better time makes it news again."""
        latest, seen_at = self.better or self.first, self.challenge.seen_at
        is_unseen = latest is not None and (seen_at is None or latest.ended_at > seen_at)
        return is_unseen and self.win.player == viewer


def of_link(viewer: Player | None, win: Try) -> list[Outcome]:
    """All the friends' outcomes for the sender, fastest first. A friend gets only their own."""
    if viewer is None:
        return []
    if viewer != win.player:
        own = Challenge(key=win.key, friend=viewer, deal=win.deal)
        return [Outcome(own, win, tries.by_friends([own]).get((viewer.pk, win.deal.pk), []))]
    found = _read(_involving(viewer).filter(key=win.key), viewer)
    return sorted(found, key=lambda each: (each.first and each.first.ms) or float("inf"))


def of_player(player: Player) -> list[Outcome]:
    """Those of the challenges that the player has lately sent or taken, newest first."""
    return _read(_involving(player).filter(taken_at__gt=timezone.now() - LISTED_FOR), player)


def news(player: Player) -> list[Outcome]:
    return [each for each in of_player(player) if each.is_news_to(player)]


def latest_key(player: Player, deal_id: int) -> str:
    """The link that the player last took on a deal, or else sent. Empty if there is none."""
    found = _involving(player).filter(deal=deal_id).values_list("key", "friend")[:MOST_READ]
    return min(found, key=lambda row: row[1] != player.pk, default=("", 0))[0]


def mark_seen(viewer: Player | None, outcomes: Iterable[Outcome]) -> None:
    if new := [each.challenge.pk for each in outcomes if each.is_news_to(viewer)]:
        Challenge.objects.filter(pk__in=new).update(seen_at=timezone.now())


def _involving(player: Player) -> QuerySet[Challenge]:
    either = Challenge.objects.filter(Q(sender=player) | Q(friend=player), sender__isnull=False)
    # A merge can make the sender and the friend one player.
    return either.exclude(sender=F("friend")).order_by("-pk")


def _read(rows: QuerySet[Challenge], viewer: Player) -> list[Outcome]:
    if not (challenges := list(rows[:MOST_READ])):
        return []
    wins, played = tries.wins({each.key for each in challenges}), tries.by_friends(challenges)
    outcomes = []
    for challenge in challenges:
        win = wins.get(challenge.key)
        theirs = played.get((challenge.friend_id, challenge.deal_id), [])
        # The sender learns of a friend only once they have played.
        is_known = challenge.friend_id == viewer.pk or (theirs and theirs[0].is_shown_to(viewer))
        if win and win.is_shown_to(viewer) and is_known:
            outcomes.append(Outcome(challenge, win, theirs))
    return outcomes
