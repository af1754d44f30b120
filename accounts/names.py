"""The names that boards show."""

import secrets
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.likeness import name_key

__all__ = ["LONGEST", "SHORTEST", "clean_name", "generate_name", "name_key"]

SHORTEST, LONGEST = 2, 24
_MARKS = " -_.'"

# fmt: off
_MOODS = (
    "Amber", "Bold", "Brave", "Bright", "Brisk", "Calm", "Clever", "Cosy", "Daring", "Deft",
    "Eager", "Fleet", "Frosty", "Gentle", "Golden", "Happy", "Jolly", "Keen", "Kind", "Lively",
    "Lucky", "Mellow", "Merry", "Misty", "Nimble", "Noble", "Patient", "Plucky", "Quick", "Quiet",
    "Silver", "Snowy", "Steady", "Sunny", "Swift", "Tidy", "Velvet", "Wily", "Wise", "Witty",
)
_ANIMALS = (
    "Badger", "Crane", "Dingo", "Dolphin", "Eider", "Elk", "Emu", "Falcon", "Finch", "Fox",
    "Hare", "Hedgehog", "Heron", "Koala", "Lark", "Lynx", "Magpie", "Marten", "Narwhal", "Numbat",
    "Orca", "Osprey", "Otter", "Owl", "Penguin", "Petrel", "Platypus", "Puffin", "Quokka", "Raven",
    "Reindeer", "Robin", "Seal", "Squirrel", "Swan", "Tern", "Wallaby", "Walrus", "Wombat", "Wren",
)
# fmt: on


def generate_name(digits: int) -> str:
    number = secrets.choice(range(10 ** (digits - 1), 10**digits))
    return f"{secrets.choice(_MOODS)} {secrets.choice(_ANIMALS)} {number}"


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
