"""Generates and checks players' names."""

import re
import secrets
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.likeness import name_key

__all__ = [
    "LONGEST",
    "LONGEST_LABEL",
    "SHORTEST",
    "clean_label",
    "clean_name",
    "generate_name",
    "is_generated",
    "label_key",
    "name_key",
]

SHORTEST, LONGEST = 2, 24
_MARKS = " -_.'"
_GENERATED = re.compile(r"([A-ZÅÄÖÆØ][a-zåäöæø]+ ){2}\d{2,6}")
# What a person is called in one club or tournament.
LONGEST_LABEL = 32
# It joins the parts of an emoji. Other invisible characters can hide or reverse text.
_JOINER = "\u200d"

# fmt: off
# The Swedish and Danish animals are all of the common gender, which the moods agree with.
MOODS = {
    "en": (
        "Amber", "Bold", "Brave", "Bright", "Brisk", "Calm", "Clever", "Cosy", "Daring", "Deft",
        "Eager", "Fleet", "Frosty", "Gentle", "Golden", "Happy", "Jolly", "Keen", "Kind", "Lively",
        "Lucky", "Mellow", "Merry", "Misty", "Nimble", "Noble", "Patient", "Plucky", "Quick",
        "Quiet", "Silver", "Snowy", "Steady", "Sunny", "Swift", "Tidy", "Velvet", "Wily", "Wise",
        "Witty",
    ),
    "sv": (
        "Alert", "Artig", "Djärv", "Driftig", "Duktig", "Fiffig", "Flink", "Flitig", "Fri", "Frisk",
        "Frostig", "Fyndig", "Glad", "Gyllene", "Händig", "Hurtig", "Klok", "Klurig", "Kvick",
        "Kry", "Lekfull", "Listig", "Livlig", "Lugn", "Lycklig", "Mjuk", "Modig", "Munter",
        "Nyfiken", "Pigg", "Rapp", "Rask", "Smart", "Snabb", "Snäll", "Solig", "Stolt", "Tapper",
        "Trygg", "Vänlig",
    ),
    "da": (
        "Adræt", "Blid", "Dristig", "Dygtig", "Fiks", "Flink", "Flittig", "Fri", "Frisk", "Fro",
        "Glad", "Gylden", "Hurtig", "Hyggelig", "Høflig", "Ivrig", "Kæk", "Klog", "Kvik", "Livlig",
        "Lun", "Lykkelig", "Mild", "Modig", "Munter", "Nobel", "Rap", "Rar", "Rask", "Rolig",
        "Sej", "Sindig", "Snedig", "Snild", "Stolt", "Tapper", "Tryg", "Venlig", "Vittig", "Vågen",
    ),
}
ANIMALS = {
    "en": (
        "Badger", "Crane", "Dingo", "Dolphin", "Eider", "Elk", "Emu", "Falcon", "Finch", "Fox",
        "Hare", "Hedgehog", "Heron", "Koala", "Lark", "Lynx", "Magpie", "Marten", "Narwhal",
        "Numbat", "Orca", "Osprey", "Otter", "Owl", "Penguin", "Petrel", "Platypus", "Puffin",
        "Quokka", "Raven", "Reindeer", "Robin", "Seal", "Squirrel", "Swan", "Tern", "Wallaby",
        "Walrus", "Wombat", "Wren",
    ),
    "sv": (
        "Björn", "Bäver", "Delfin", "Duva", "Ejder", "Ekorre", "Falk", "Fink", "Fjäril", "Grävling",
        "Hare", "Hjort", "Humla", "Häger", "Igelkott", "Järv", "Koala", "Korp", "Lax", "Lunne",
        "Lärka", "Mård", "Mås", "Narval", "Panda", "Pingvin", "Ren", "Räv", "Sparv", "Svala",
        "Svan", "Säl", "Trana", "Trast", "Tärna", "Uggla", "Utter", "Valross", "Älg", "Örn",
    ),
    "da": (
        "Bjørn", "Bæver", "Delfin", "Drossel", "Due", "Elg", "Falk", "Finke", "Grævling", "Hare",
        "Hejre", "Hjort", "Humlebi", "Hvalros", "Isfugl", "Koala", "Laks", "Los", "Lunde", "Lærke",
        "Musvit", "Måge", "Mår", "Narhval", "Odder", "Panda", "Pingvin", "Ravn", "Ræv", "Solsort",
        "Spurv", "Stork", "Svale", "Svane", "Sæl", "Terne", "Trane", "Ugle", "Vibe", "Ørn",
    ),
}
# fmt: on


# Numbers grow longer only when the short ones are running out.
DIGITS_TO_TRY = (2, 2, 3, 4, 5, 6)


def generate_name(digits: int, language: str | None = None) -> str:
    """By default, in the language of the request that makes the player."""
    asked = language or get_language() or "en"
    language = asked if asked in MOODS else "en"
    number = secrets.choice(range(10 ** (digits - 1), 10**digits))
    return f"{secrets.choice(MOODS[language])} {secrets.choice(ANIMALS[language])} {number}"


def is_generated(name: str) -> bool:
    """Whether it has the form of a name that nobody chose."""
    return _GENERATED.fullmatch(name) is not None


def clean_name(text: str) -> str:
    """The name as it will be shown. Raises `ValidationError` with the cause."""
    name = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(
            _("A name has %(shortest)d to %(longest)d characters.")
            % {"shortest": SHORTEST, "longest": LONGEST}
        )
    for sign in name:
        is_latin = sign.isalpha() and unicodedata.name(sign, "").startswith("LATIN")
        if not (is_latin or sign in "0123456789" or sign in _MARKS):
            raise ValidationError(
                _("A name cannot contain %(sign)r. Use Latin letters, digits, spaces and - _ . '")
                % {"sign": sign}
            )
    if not name[0].isalnum():
        raise ValidationError(_("A name starts with a letter or a digit."))
    return name


def clean_label(text: str, longest: int = LONGEST_LABEL) -> str:
    """The name of a club or a tournament, or of a person within one. Any script will do."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    kinds = {unicodedata.category(sign) for sign in name if sign != _JOINER}
    if kinds & {"Cc", "Cf", "Cs"}:
        raise ValidationError(_("A name cannot contain invisible characters."))
    if len(name) > longest or not any(kind[0] in "LNPS" for kind in kinds):
        raise ValidationError(
            _("A name has %(shortest)d to %(longest)d characters.")
            % {"shortest": 1, "longest": longest}
        )
    return name


def label_key(label: str) -> str:
    """Two people in one group cannot have labels with the same key."""
    plain = unicodedata.normalize("NFKC", label).casefold()
    return "".join(sign for sign in plain if sign not in _MARKS + _JOINER)
