"""A tag stands for a player in pages and in the browser's storage, and gives no access."""

from django.utils.crypto import salted_hmac

COOKIE, MERGED_COOKIE = "player", "merged"
NOBODY = "nobody"


def tag_of(player_id: int | str | None) -> str:
    return salted_hmac(COOKIE, str(player_id)).hexdigest()[:16] if player_id else ""
