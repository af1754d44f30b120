"""Tips and answers that hold for games of more than one group."""

from django.utils.translation import gettext_lazy as _

from frontend.guides.prose.parts import Note

FACE_DOWN_FIRST = Note(
    _("Go for the face-down cards"),
    _(
        "You cannot plan around the 21 cards that you cannot see. Given a choice, "
        "prefer the move that turns one up, and dig first where most are left."
    ),
)
KING_READY = Note(
    _("Have a king ready"),
    _(
        "An empty column is of no use until a king can move in. Prefer a king that is "
        "lying on cards you need."
    ),
)
NO_HURRY_HOME = Note(
    _("Do not rush cards home"),
    _(
        "A red 6 on its foundation can no longer hold a black 5. A card is safe to "
        "send home once both cards that could lie on it are there already. Aces are "
        "always safe."
    ),
)
NO_TAKING_BACK = Note(
    _("Can I take a card back from a foundation?"),
    _("Not as a move. You can undo the move that sent it there."),
)
