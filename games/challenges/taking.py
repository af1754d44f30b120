"""Notes who has taken which challenge. Sending one stores nothing: its link names the win."""

from accounts import limits
from accounts.models import Player
from games.challenges.tries import Try
from games.models import FreeGame, ProvedDeal
from games.models.challenge import Challenge


def take(*, friend: Player, win: Try) -> None:
    if friend != win.player:
        _store(friend, win.key, win.deal, win.player)


def take_early(*, friend: Player, key: str, deal: ProvedDeal) -> None:
    """For a link that arrives before its win, which may wait in a browser that is offline."""
    _store(friend, key, deal, None)
    if game := FreeGame.objects.filter(key=key).first():
        name_sender(game)


def name_sender(game: FreeGame) -> None:
    """Completes the challenges that were taken before this game arrived."""
    if game.is_won:
        early = Challenge.objects.filter(key=game.key, deal=game.deal_id, sender=None)
        early.update(sender=game.player_id)


def _store(friend: Player, key: str, deal: ProvedDeal, sender: Player | None) -> None:
    taken = friend.taken_challenges.filter(key=key).first()
    if taken is None:
        limits.spend("challenges", friend.pk)
    if taken is None or (sender and taken.sender_id is None):
        facts = {"deal": deal, "sender": sender}
        Challenge.objects.update_or_create(key=key, friend=friend, defaults=facts)
