"""What anyone may see of a player, and how they compare with the viewer in the dailies."""

from collections import Counter

from accounts import names
from accounts.models import Player
from leaderboards.leagues import roster
from leaderboards.models import League, Result


def find(name: str, viewer: Player | None) -> Player | None:
    """The player of that name, unless they hide or are banned. Players can always see their own."""
    if len(name) > names.LONGEST:
        return None
    player = Player.objects.filter(name_key=names.name_key(name)).first()
    return player if player and (player == viewer or is_public(player)) else None


def is_public(player: Player) -> bool:
    return not (player.is_hidden or player.is_banned)


def profiles_in(league: League | None) -> dict[str, str] | None:
    """The names in a league that lead to a public profile, each with that profile's name."""
    if league is None:
        return None
    members = roster.active().filter(league=league, player__is_hidden=False)
    return {name or own: own for name, own in members.values_list("name", "player__name")}


def daily_score(player: Player, other: Player) -> tuple[int, int]:
    """On how many boards that both are on each one was ahead."""
    order = "assisted", "ms", "moves", "finished_at"
    shared = Result.objects.filter(player=player).values("board")
    both = Result.objects.filter(player__in=[player, other], board__in=shared).order_by(*order)
    ahead: dict[int, int] = {}
    theirs = set()
    for board, winner in both.values_list("board", "player"):
        ahead.setdefault(board, winner)
        if winner == other.pk:
            theirs.add(board)
    wins = Counter(ahead[board] for board in theirs)
    return wins[player.pk], wins[other.pk]
