"""Pyramid, TriPeaks and Golf: games that are won by clearing the table."""

from django.utils.translation import gettext_lazy as _

from frontend.guides.prose.parts import Note, Prose

_CHAINS = Note(
    _("Plan the longest chain"),
    _(
        "Every card that you play without turning the stock is a gain. A chain may "
        "change direction, as in 5, 6, 7, 6, 5, so try each possible start in your "
        "head first."
    ),
)
_LEFT_OVER = Note(
    _("Do I have to use up the stock?"),
    _(
        "No. You win as soon as the last card leaves the table, whatever remains in "
        "the stock and the waste."
    ),
)
_MAY_PASS = Note(
    _("Must I play a card that fits?"),
    _(
        "No. You may turn the stock instead and keep the card as a link in a later "
        "chain. But the stock is turned only once."
    ),
)

_PYRAMID = Prose(
    description=_(
        "Play Pyramid solitaire and learn which cards add up to 13, how the three "
        "passes work, and which pairs to take first."
    ),
    goal=_(
        "Take the pyramid apart by removing pairs of cards that add up to 13. All 28 "
        "cards are in view; the puzzle is which partner to spend on which card."
    ),
    tips=(
        Note(
            _("Save a partner for the top card"),
            _(
                "It is the last card to come free. Unless it is a king, its partner has to "
                "come from the stock or the waste, so do not use them all up."
            ),
        ),
        Note(
            _("Prefer pairs within the pyramid"),
            _(
                "Such a pair clears two of the cards that count. A pair with the stock or the "
                "waste clears only one, and spends a card that you may need higher up."
            ),
        ),
        Note(
            _("Count the partners"),
            _(
                "There are four cards of each rank. If an 8 lies under three of the 5s, none "
                "of them can be free while it is, so the fourth 5 must be kept for it."
            ),
        ),
        Note(
            _("Use the first pass to learn"),
            _(
                "The stock comes back in the same order, and you get three passes. Remember "
                "what is coming, and free the cards that will need it."
            ),
        ),
    ),
    questions=(
        Note(
            _("Which cards make a pair?"),
            _(
                "Ace and queen, 2 and jack, 3 and 10, 4 and 9, 5 and 8, 6 and 7. A king is 13 "
                "on its own."
            ),
        ),
        Note(
            _("Can a card pair with one that it covers?"),
            _("No. Both cards must be free before you remove them."),
        ),
        _LEFT_OVER,
    ),
    relatives=("tripeaks",),
    contrast=_(
        "Pyramid and TriPeaks both start with 28 overlapping cards. Pyramid shows "
        "them all and removes them in pairs; TriPeaks hides most of them and removes "
        "them one by one, in chains."
    ),
)

_TRIPEAKS = Prose(
    description=_(
        "Play TriPeaks solitaire and learn the rules and how to clear the three peaks "
        "with long chains, one rank up or down."
    ),
    goal=_(
        "Clear the three peaks by playing their cards on the waste, each one rank "
        "above or below the last. When you are stuck you turn a card from the stock, "
        "and there are only 23 of those."
    ),
    tips=(
        _CHAINS,
        Note(
            _("Take cards that lie side by side"),
            _(
                "Each of the 18 face-down cards turns up only when both cards on it are gone. "
                "Given a choice, take the card that uncovers most."
            ),
        ),
        Note(
            _("Go round the corner"),
            _(
                "Queen, king, ace, 2 is a chain, and so is the reverse. It is easy to "
                "overlook, so check before you turn the stock."
            ),
        ),
        Note(
            _("Count what has gone"),
            _(
                "There are four cards of each rank. A 9 needs an 8 or a 10 on the waste, so "
                "when those run short, take the 9 while you can."
            ),
        ),
    ),
    questions=(_MAY_PASS, _LEFT_OVER),
    relatives=("golf",),
    contrast=_(
        "TriPeaks and Golf are played with the same move. TriPeaks has fewer cards to "
        "clear and a larger stock, and joins king to ace, but it hides cards that "
        "Golf would show."
    ),
)

_GOLF = Prose(
    description=_(
        "Play Golf solitaire and learn the rules and how to clear seven columns with "
        "long chains and only 16 cards in the stock."
    ),
    goal=_(
        "Clear the seven columns by playing their cards on the waste, each one rank "
        "above or below the last. With 35 cards to clear and only 16 in the stock, "
        "you need long chains."
    ),
    tips=(
        _CHAINS,
        Note(
            _("Save queens and twos"),
            _(
                "A king can be played only on a queen, and an ace only on a 2. Count the "
                "kings and aces in the columns before you spend the cards that they need."
            ),
        ),
        Note(
            _("Shorten the long columns"),
            _(
                "Each column offers one card, and an empty one offers none. Wearing them down "
                "evenly keeps more choices open for the end."
            ),
        ),
        Note(
            _("Look under the card"),
            _(
                "When two cards of one rank fit, they leave the same rank on the waste. Take "
                "the one that uncovers the better card for your chain."
            ),
        ),
    ),
    questions=(
        Note(
            _("Can I play on a king?"),
            _("Yes, a queen. An ace does not go on a king, nor a king on an ace."),
        ),
        _MAY_PASS,
        _LEFT_OVER,
    ),
    relatives=("tripeaks",),
    contrast=_(
        "Golf shows every card on the table, so you can plan further ahead than in "
        "TriPeaks. But it has more cards to clear and a smaller stock, and a chain "
        "cannot pass from king to ace."
    ),
)

PROSE = {"pyramid": _PYRAMID, "tripeaks": _TRIPEAKS, "golf": _GOLF}
