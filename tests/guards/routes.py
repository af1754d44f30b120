"""Every route outside the admin, with what each visitor gets from it.

The columns are a stranger, the guest who owns the things, another player, a curator and a
moderator. One status stands for all five.
"""

OWNER_OR_404 = 404, 200, 404, 404, 404
OWNER_OR_403 = 403, 200, 403, 403, 403
DUELLISTS = 404, 200, 200, 404, 404
ANY_PLAYER = 404, 200, 200, 200, 200


def signed_in(status):
    return 401, 401, status, status, status


def signed_out(status):
    return status, status, 409, 409, 409


NOBODY = {"email": "nobody@example.org", "password": "eight of hearts"}
_PARTS = "clientDataJSON", "attestationObject", "authenticatorData", "signature", "userHandle"
FALSE_PASSKEY = {"name": "Phone", "id": "AA", "rawId": "AA", "type": "public-key"} | {
    "response": dict.fromkeys(_PARTS, "AA")
}

API = [
    ("GET today", 200),
    ("GET dailies/{game}/{today}", 200),
    ("GET dailies/{game}/{tomorrow}", 404),
    ("POST dailies/{game}/{today}/run", 200),
    ("POST dailies/{game}/{tomorrow}/run", 404),
    ("GET dailies/{game}/{today}/solution", OWNER_OR_403),
    ("GET dailies/{game}/{tomorrow}/solution", 404),
    ("GET dailies/{game}/{today}/ghosts/{won}", 200),
    ("GET dailies/{game}/{tomorrow}/ghosts/solver", 404),
    ("GET runs/{won}", OWNER_OR_403),
    ("GET runs/{playing}", 403),
    ("GET recordings/{won}", OWNER_OR_403),
    ("GET recordings/{playing}", 403),
    ("POST analyses/{won}", OWNER_OR_403),
    ("POST analyses/{playing}", 403),
    ("GET analyses/{won}", (403, 404, 403, 403, 403)),
    ("POST runs/{won}/reports", (200, 400, 200, 200, 200), {"about": "name"}),
    ("POST hints", 403, {"run": "{playing}", "moves": []}),
    ("POST coach", 404, {"deal": "{pooled}", "moves": []}),
    ("POST hints", 404, {"deal": "{pooled}", "moves": []}),
    ("POST free/{game}/deals", 200, {"wanted": [6] * 5, "without": []}),
    ("GET deals/{free}", 200),
    ("GET deals/{pooled}", 404),
    ("POST microsoft-deals/0", 404),
    (
        "POST me/games",
        404,
        {"key": "0" * 32, "deal": "{pooled}", "moves": [], "ms": 1, "assisted": False},
    ),
    ("POST duels", 425, {"game": "golf"}),
    ("DELETE me/duel-ticket", 200),
    ("GET duels/{duel}", DUELLISTS),
    ("GET me/ratings", 200),
    ("GET ratings/{game}", 200),
    ("GET ratings/whist", 404),
    ("GET puzzles", 200),
    ("POST puzzles/{game}/next", 200),
    ("POST puzzles/golf/next", 425),
    ("POST puzzles/{game}/tries", 200, {"puzzle": "{puzzle}", "move": None}),
    ("GET puzzles/{game}/offline", 200),
    ("GET day-puzzles/{today}", 200),
    ("GET day-puzzles/{tomorrow}", 404),
    ("GET puzzles/{game}/mistakes/next", 200),
    ("POST mistakes/{mistake}/tries", OWNER_OR_404, {"move": None}),
    ("POST puzzles/{game}/rush", 200),
    ("GET puzzles/{game}/rush/board", 200),
    ("GET rushes/{rush}", OWNER_OR_404),
    ("POST rushes/{rush}/answers", OWNER_OR_404, {"number": 1, "move": "s-w"}),
    ("DELETE rushes/{rush}", OWNER_OR_404),
    ("GET rooms", 200),
    ("POST rooms", 200, {"game": "golf"}),
    ("GET rooms/{room}", 200),
    ("PATCH rooms/{room}", OWNER_OR_403, {"game": "golf"}),
    ("POST rooms/{room}/seat", 200),
    ("PATCH rooms/{room}/seat", OWNER_OR_403, {"is_ready": True}),
    ("DELETE rooms/{room}/seat", (403, 200, 200, 200, 200)),
    ("PUT rooms/{room}/bot", OWNER_OR_403, {"strength": 1}),
    ("DELETE rooms/{room}/bot", OWNER_OR_403),
    ("POST rooms/{room}/race", (403, 409, 403, 403, 403)),
    ("POST rooms/{room}/last-call", OWNER_OR_403),
    ("GET leaderboards/{game}/{today}", 200),
    ("GET leaderboards/{game}/{tomorrow}", 404),
    ("GET leaderboards/{game}/{today}?league={league}", OWNER_OR_404),
    ("GET leaderboards/{game}/{today}/histogram?league={league}", OWNER_OR_404),
    ("GET standings/week/{today}", 200),
    ("GET standings/week/{today}?league={league}", OWNER_OR_404),
    ("GET archive/{today}", 200),
    ("GET archive/{game}/{month}", 200),
    ("GET leagues", 200),
    ("POST leagues", 201, {"name": "Another"}),
    ("GET leagues/{league}", OWNER_OR_404),
    ("PATCH leagues/{league}", OWNER_OR_404, {"name": "Taken over"}),
    ("POST leagues/{league}/invitation", OWNER_OR_404),
    ("DELETE leagues/{league}/members/{member}", OWNER_OR_404),
    ("POST leagues/{league}/leave", (404, 204, 404, 404, 404)),
    ("GET invitations/{invitation}", 200),
    ("POST invitations/{invitation}", 200),
    ("GET me", ANY_PLAYER),
    ("PATCH me", 200, {"name": "Somebody"}),
    ("GET me/statistics", 200),
    ("GET me/profile", 200),
    ("GET me/calendar/{month}", 200),
    ("GET me/percentiles", 200),
    ("GET me/runs", 200),
    ("GET me/runs/{playing}", OWNER_OR_403),
    ("GET me/guests", ANY_PLAYER),
    ("POST me/guests/merge", (404, 400, 400, 400, 400), {"tag": "wrong"}),
    ("GET me/export", ANY_PLAYER),
    ("POST me/deletion", (404, 400, 400, 400, 400), {"confirm": "wrong"}),
    ("POST me/transfer-code", (404, 200, 400, 400, 400)),
    ("POST transfers", 400, {"code": "AAAAAAAA"}),
    ("POST account", signed_out(200), NOBODY),
    ("GET account", signed_in(200)),
    ("POST session", signed_out(400), NOBODY),
    ("DELETE session", signed_in(200)),
    ("PUT account/email", signed_in(400), NOBODY),
    ("POST account/email/link", (401, 401, 200, 400, 400)),
    ("POST account/email/confirmation", 400, {"key": "wrong"}),
    ("PUT account/password", signed_in(400), {"new_password": "nine of spades", **NOBODY}),
    ("POST account/password/link", 200, NOBODY),
    ("POST account/password/reset", 400, {"key": "1-wrong", "new_password": "nine of spades"}),
    ("GET account/passkeys", signed_in(200)),
    ("POST account/passkeys/options", signed_in(400), NOBODY),
    ("POST account/passkeys", signed_in(400), FALSE_PASSKEY),
    ("DELETE account/passkeys/1", signed_in(404)),
    ("POST session/passkey/options", 200),
    ("POST session/passkey", signed_out(400), FALSE_PASSKEY),
    ("GET openapi.json", 200),
]

PAGES = [
    *((path, 200) for path in ["", "healthz", "manifest.webmanifest", "sw.js", "robots.txt"]),
    *((path, 200) for path in ["learn/", "learn/{game}/", "offline/lessons/"]),
    ("learn/penguin/strategy/", 200),
    *((path, 200) for path in ["sitemap.xml", "statistics/", "offline/", "profile/", "archive/"]),
    *((path, 200) for path in ["standings/", "leagues/", "races/", "account/", "{game}/"]),
    ("standings/ladder/{game}/", 200),
    ("players/owner/", 200),
    ("players/nobody/", 404),
    ("api/nothing", 404),
    ("metrics", 404),
    ("previews/kabale.jpg", 200),
    ("previews/{game}/{today}.jpg", 200),
    ("previews/{game}/{tomorrow}.jpg", 404),
    ("{game}/daily/", 200),
    ("golf/daily/", 200),
    ("{game}/daily/{today}/", 200),
    ("{game}/daily/{tomorrow}/", 404),
    ("{game}/daily/{today}/board/", 200),
    ("{game}/daily/{today}/board/?league={league}", OWNER_OR_404),
    ("golf/daily/{today}/board/", 200),
    ("{game}/daily/{today}/solution/", OWNER_OR_403),
    ("runs/{won}/", OWNER_OR_403),
    ("runs/{won}/analysis/", OWNER_OR_403),
    ("runs/{playing}/", 403),
    ("leagues/{league}/", OWNER_OR_404),
    ("leagues/join/{invitation}/", (200, 302, 200, 200, 200)),
    ("races/{room}/", 200),
    *((path, 200) for path in ["puzzles/", "{game}/puzzles/", "{game}/puzzles/mistakes/"]),
    *((path, 200) for path in ["{game}/puzzles/rush/", "{game}/puzzles/rush/board/"]),
    ("puzzles/today/", 302),
    ("puzzles/{today}/", 200),
    ("puzzles/{tomorrow}/", 404),
    ("previews/puzzles/{today}.jpg", 200),
    ("{game}/duel/", 200),
    ("duels/{duel}/", DUELLISTS),
    ("account/sign-in/", (200, 200, 302, 302, 302)),
    ("account/sign-up/", (200, 200, 302, 302, 302)),
    ("account/guest/", 302),
    ("account/password/", 200),
    ("account/password/1-wrong/", 200),
    ("account/email/wrong/", 200),
]

# The parts of the admin that each role has. Everything else is for superusers.
CURATORS = {"daily", "deal", "dealimport", "deed", "order"}
MODERATORS = {"competitor", "deed", "queuedrun", "ruling", "run"}
