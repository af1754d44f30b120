"""Which names look alike, and which look like the staff's."""

import re
import unicodedata

# These count as separate letters in Swedish and Danish. Each is listed with its look-alikes.
_NORDIC = {"å": "åǻȧả", "ä": "äæǽǣǟȁᴁ", "ö": "öøǿőȍȫœɵɶ"}
_NORDIC_OF = {sign: letter for letter, signs in _NORDIC.items() for sign in signs}
# Letters that Unicode does not name after the one that they resemble.
# fmt: off
_RESEMBLES = {
    "ALPHA": "a", "BETA": "b", "CHI": "x", "CLICK": "l", "DELTA": "d", "ENG": "n", "ESH": "l",
    "ETH": "d", "EZH": "3", "FIVE": "5", "GAMMA": "y", "HENG": "h", "IOTA": "l", "KRA": "k",
    "OMEGA": "w", "SCHWA": "e", "SIX": "b", "THORN": "p", "TWO": "2", "UPSILON": "u", "WYNN": "p",
    "YOGH": "3", "YR": "r",
}
# fmt: on
_MISNAMED = {"ß": "ss", "ẞ": "ss", "ɯ": "w", "Ɯ": "w", "ʍ": "m", "ɥ": "y", "ǁ": "ll"}  # noqa: RUF001
_SAME_SHAPE = (("i", "l"), ("1", "l"), ("0", "o"), ("rn", "m"), ("vv", "w"))

_STAFF_WORDS = (
    *("admin", "administrator", "administratör", "curator", "kabale", "kurator", "moderator"),
    *("official", "staff", "support", "system"),
)
_WORD_BREAK = re.compile(r"[ \-_.']+|(?<=[a-zåäöæø])(?=[A-ZÅÄÖÆØ])")


def name_key(name: str) -> str:
    """Names with the same key are too alike to tell apart on a board."""
    key = "".join(_plain(sign) for sign in name if sign.isalnum())
    for shape, other in _SAME_SHAPE:
        key = key.replace(shape, other)
    return key


def looks_official(name: str) -> bool:
    """True of `Adm1n` and `KabaleTeam`, and not of `Badminton` or `Kabalekongen`."""
    staff = "|".join(map(name_key, _STAFF_WORDS))
    # In a key, the digits 0 and 1 have become letters.
    pattern = re.compile(rf"(the)?({staff})({staff}|team|s)*[lo\d]*")
    return any(pattern.fullmatch(name_key(part)) for part in (name, *_WORD_BREAK.split(name)))


def looks_like_a_bot(name: str) -> bool:
    """True of `Bot 4` and `B0t-8`, and not of `Botte` or `Robot 4`."""
    return re.fullmatch(r"bot[l\d]?", name_key(name)) is not None


def _plain(sign: str) -> str:
    """`LATIN LETTER SMALL CAPITAL L WITH STROKE` is an l."""
    if known := _NORDIC_OF.get(sign.lower()) or _MISNAMED.get(sign):
        return known
    words = unicodedata.name(sign, "").partition(" WITH ")[0].split()
    for word in reversed(words):
        if word in _RESEMBLES and words[0] == "LATIN":
            return _RESEMBLES[word]
        if len(word) <= 2 and word != "BY":
            return word.lower()
    return sign.lower()
