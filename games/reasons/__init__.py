"""Says why a move wins or loses, from the cards that the player has seen. It uses no solver."""

from games.reasons.losing import of_loss, of_mistake, of_refutation
from games.reasons.plan import seen_in
from games.reasons.reason import Reason
from games.reasons.sentences import sentence
from games.reasons.winning import of_move

__all__ = ["Reason", "of_loss", "of_mistake", "of_move", "of_refutation", "seen_in", "sentence"]
