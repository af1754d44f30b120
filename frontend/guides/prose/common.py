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
ONE_PLACE = Note(
    _("Each card fits on only one other"),
    _(
        "The 7 of hearts goes only on the 8 of hearts, and only while nothing covers "
        "the 8. Before you move a heap, see which card ends up at its free end and "
        "what can go there."
    ),
)
HOME_AT_ONCE = Note(
    _("Send cards home at once"),
    _(
        "Holding a card back gains nothing, whatever its rank. When it can go home, "
        "the only card that could lie on it is there already."
    ),
)
ANY_ORDER = Note(
    _("Must the cards that I move be in order?"),
    _(
        "No. Only the card that you pick up has to fit where it lands. The cards on "
        "top of it come along in whatever order they lie."
    ),
)
LOOK_FIRST = Note(
    _("Look before you turn"),
    _(
        "A covered card in the waste comes back only when every card on top of it has "
        "been played. Search the columns for a way to place it first, above all if it "
        "is a low card that its suit is waiting for."
    ),
)
NO_SINGLE_CARDS = Note(
    _("Can I send single cards home?"),
    _(
        "No. Cards leave only as a whole sequence of 13, and they do so by "
        "themselves, even when it is a deal that completes the sequence."
    ),
)
