"""Puts a reason into words, in the active language."""

from django.utils.translation import gettext_lazy as _

from games.engine import Deck
from games.reasons.reason import Reason

_SIGNS = {"T": "10", "C": "♣", "D": "♦", "H": "♥", "S": "♠"}

# By code. `card`, `other` and `third` are the reason's cards, in order.
SENTENCES = {
    "wins": _("Wins the game."),
    # A card is uncovered: at once ("frees"), or after more moves ("digs").
    "turns_up": _("Turns up a face-down card."),
    "digs_face_down": _("Digs towards the face-down card under the %(card)s."),
    "frees_needed": _("Frees the %(card)s, which the foundation needs."),
    "digs_needed": _("Digs towards the %(card)s, which the foundation needs."),
    "frees_home": _("Frees the %(card)s, which follows the %(other)s to the foundation."),
    "digs_home": _("Digs towards the %(card)s, which follows the %(other)s to the foundation."),
    "frees_place": _("Uncovers the %(card)s, to make a place for the %(other)s."),
    "digs_place": _("Digs towards the %(card)s, to make a place for the %(other)s."),
    "frees_to_build": _("Frees the %(card)s, to put it on the %(other)s."),
    "digs_to_build": _("Digs towards the %(card)s, to put it on the %(other)s."),
    "frees_to_column": _("Frees the %(card)s, to put it in an empty column."),
    "digs_to_column": _("Digs towards the %(card)s, to put it in an empty column."),
    "readies": _("Uncovers the %(card)s, ready for a card that has yet to turn up."),
    "uncovers": _("Uncovers the %(card)s."),
    # Room
    "empties": _("Empties a column."),
    "empties_for": _("Empties a column for the %(card)s."),
    "clears_for": _("Works towards an empty column for the %(card)s."),
    "frees_cell": _("Empties a free cell."),
    "frees_cell_for": _("Empties a free cell for the %(card)s."),
    "makes_room": _("Makes room to move the %(card)s with the cards on it."),
    "allows_deal": _("Fills the empty column, so that a new row can be dealt."),
    # Building
    "safe": _("No card needs to lie on the %(card)s, so it is safe on the foundation."),
    "lets_follow": _("Lets the %(card)s follow it to the foundation."),
    "goes_home": _("The foundation needs the %(card)s next."),
    "brings_for": _("Brings the %(card)s to a column, to make a place for the %(other)s."),
    "brings_ready": _("Brings the %(card)s to a column, ready for a card that has yet to turn up."),
    "gathers": _("Moves the %(card)s into place before the %(other)s goes on it."),
    "joins": _("Joins the %(card)s to the %(other)s in suit, so that they move as one."),
    "builds_suit": _("Builds towards a whole sequence, from the %(card)s down."),
    "completes": _("Completes the sequence from the %(card)s down."),
    "saves": _("Plays the %(card)s before the next card buries it."),
    "from_waste": _("Gets the %(card)s out of the waste."),
    "builds": _("Builds on the %(other)s with the %(card)s."),
    "on_the_way": _("This move is on the way to a win."),
    # Clearing
    "frees_next": _("Uncovers the %(card)s, which can follow it."),
    "frees_chain": _("Frees the %(card)s, which makes a chain with the %(other)s."),
    "leads_on": _("Leads on to the %(card)s."),
    "leads_on_twice": _("Leads on to the %(card)s, and then the %(other)s."),
    "frees_pair": _("Frees the %(card)s, to pair it with the %(other)s."),
    "digs_pair": _("Digs towards the %(card)s, to pair it with the %(other)s."),
    "frees_king": _("Frees the %(card)s, which needs no partner."),
    "digs_king": _("Digs towards the %(card)s, which needs no partner."),
    "king": _("The %(card)s needs no partner."),
    "uncovers_for_later": _("Frees the %(card)s for later."),
    "loosens": _("Takes one of the cards off the %(card)s."),
    "loosens_face_down": _("Takes one of the cards off a face-down card."),
    "thins_stock": _("Leaves two cards fewer to turn through."),
    "clears_place": _("Takes the %(card)s, the last card in its place."),
    # The stock
    "fetches_needed": _("Heads for the %(card)s, which the foundation needs."),
    "fetches_to_build": _("Heads for the %(card)s, to put it on the %(other)s."),
    "fetches_to_column": _("Heads for the %(card)s, to put it in an empty column."),
    "fetches_pair": _("Heads for the %(card)s, to pair it with the %(other)s."),
    "fetches_king": _("Heads for the %(card)s, which needs no partner."),
    "fetches_start": _("Heads for the %(card)s, which the %(other)s can follow."),
    "nothing_else": _("No card in play has anywhere new to go."),
    "no_pair": _("No two free cards make 13."),
    "no_neighbour": _("No free card is one above or below the %(card)s."),
    "place_in_stock": _("The %(card)s blocks the %(other)s, and its place is still in the stock."),
    "no_gain": _("No other move now frees a card for the foundation."),
    "no_gain_face_down": _("No other move now turns up a card or frees one for the foundation."),
    "avoids_knot": _("Playing the %(card)s now could leave the %(other)s stuck for good."),
    "avoids_own_knot": _("Playing the %(card)s now could leave it stuck for good."),
    "waits": _("The %(card)s could move, but the win leaves it where it is for now."),
    "passes_by": _("The %(card)s could be played, but the win lets it go by for now."),
    "keeps": _("Keeps the %(card)s for a later chain."),
    "pair_waits": _("The %(card)s and the %(other)s make 13, but the win keeps them for now."),
    # Proofs of a loss
    "knot": _("The %(card)s has nowhere to go, and the %(other)s is stuck under it."),
    "knot_over_place": _(
        "The %(card)s lies over its own place, the %(third)s, so the %(other)s never gets out."
    ),
    "lands_in_knot": _("The %(card)s now lies over the %(other)s, and has nowhere to go."),
    "leaves_knot": _("The %(card)s now has nowhere to go, and the %(other)s is stuck under it."),
    "no_partner": _("The %(card)s has no partner left that it can reach."),
    "stranded": _("No card is left that the %(card)s could follow."),
    "no_move": _("No useful move is left."),
    "cells_full": _("Every cell is full, and no useful move is left."),
    "last_cell": _("That takes the last free cell, and no useful move is left."),
    "no_progress": _("The moves that are left only lead round in circles."),
    "dead_end": _("After that, every try gets stuck within a few moves."),
    # What a losing move takes from a win
    "buries_playable": _("That buries the %(card)s, which could have been played."),
    "buries_needed": _("That buries the %(card)s, which the win makes a place for first."),
    "turns_too_soon": _("That goes to the stock too soon: the win plays the %(card)s first."),
    "home_too_soon": _("The win still needs the %(card)s, as a place for the %(other)s."),
    "takes_parent": _("That takes away the %(card)s, where the win puts the %(other)s."),
    "takes_cell": _("That takes the last free cell, which the win needs for the %(card)s."),
    "takes_column": _("That fills the empty column, which the win needs for the %(card)s."),
    "takes_place": _("That covers the %(card)s, where the win puts the %(other)s."),
    "covers_place": _("That buries the %(card)s deeper, and the win needs it for the %(other)s."),
    "covers_home": _("That buries the %(card)s, which the win first gets to the foundation."),
    "covers_mover": _("That puts more on the %(card)s, which the win moves first."),
    "place_for_unseen": _("The win needs the %(card)s as a place for a card still to come."),
    "column_for_unseen": _("That fills the empty column, which the win keeps for a later card."),
    "tangles": _("The %(card)s now lies over the %(other)s, which the foundation needs first."),
    "needs_cells": _("That fills a free cell, and the win needs them all for other cards."),
    "shifts_stock": _("Taking the %(card)s changes which cards come up on the next pass."),
    "wrong_place": _("The win puts the %(card)s on the %(other)s instead."),
    "takes_partner": _("The win needs the %(card)s as a partner for the %(other)s."),
    "takes_link": _("The win needs the %(card)s later, to lead on to the %(other)s."),
    "wrong_card": _("The win plays the %(card)s here, and keeps the %(other)s for later."),
    "spent_early": _("The %(card)s had to be kept for later."),
    "luck": _("Only luck could have told: from the cards seen, it was about as good a move."),
    # Hints without a winning move
    "is_won": _("The game is already won."),
    "lost": _("No win is left, whatever you play."),
    "guess": _("This is only a guess: the solver has no answer."),
    "no_guess": _("The solver has no answer, and no new move can be found."),
}


def sentence(reason: Reason, deck: Deck) -> str:
    """Cards are written as on their corners, such as 10♥ and K♠."""
    names = ("".join(_SIGNS.get(letter, letter) for letter in deck[at]) for at in reason.cards)
    named = dict(zip(("card", "other", "third"), names, strict=False))
    return str(SENTENCES[reason.code]) % named
