"""Messages that every page carries."""

from django.utils.translation import gettext as _

from games.engine.cards import RANKS
from games.engine.refusals import REASONS


def messages() -> dict[str, str]:
    refusals = {code: _(reason) for code, reason in REASONS.items()}
    grades = {f"grade_{grade}": name for grade, name in grade_names().items()}
    return refusals | grades | _cards() | _explanations() | _table() | _pages()


def grade_names() -> dict[int, str]:
    names = [_("Very easy"), _("Easy"), _("Medium"), _("Hard"), _("Very hard")]
    return dict(enumerate(names, start=1))


def _cards() -> dict[str, str]:
    ranks = [_("ace"), *map(str, range(2, 11)), _("jack"), _("queen"), _("king")]
    return {f"rank_{letter}": name for letter, name in zip(RANKS, ranks, strict=True)} | {
        "suit_C": _("clubs"),
        "suit_D": _("diamonds"),
        "suit_H": _("hearts"),
        "suit_S": _("spades"),
        "card": _("{rank} of {suit}"),
        "hidden_card": _("face-down card"),
        "pile_c": _("free cell {number}"),
        "pile_discards": _("the discards"),
        "pile_f": _("the foundation"),
        "pile_place": _("row {row}, place {number}"),
        "pile_s": _("the stock"),
        "pile_suit": _("the foundation for {suit}"),
        "pile_twin": _("foundation {number} for {suit}"),
        "pile_t": _("column {number}"),
        "pile_w": _("the waste"),
        "a_cell": _("a free cell"),
        "an_empty_column": _("an empty column"),
        "mark_cell": _("Any card"),
        "cards_left": _("{count} left"),
        "empty": _("empty"),
        "is_covered": _("covered"),
        "on_face_down": _("on {count} face down"),
    }


def _explanations() -> dict[str, str]:
    """The placeholders for cards and ranks are filled with signs, such as 2♥ and K."""
    return {
        "breaks_sequence": _("{card} is held down: {other} does not follow {parent}."),
        "cell_holds": _("{other} is in that cell, so {card} cannot go there."),
        "either": _("{one} or {other}"),
        "found": _("Face up: {cards}"),
        "is_under": _("{card} is still under {other}."),
        "leaves_alone": _("{card} leaves alone."),
        "must_wait": _("{card} must wait: its foundation takes {other} next."),
        "no_better": _("{card} has no better place."),
        "none_found": _("No {rank} is in view."),
        "not_next_to": _("{card} is not one above or below {other}."),
        "only_empty": _("{card} goes only in an empty column."),
        "only_on": _("{card} goes only on {other}."),
        "only_on_or_empty": _("{card} goes only on {other}, or in an empty column."),
        "only_rank": _("An empty column takes only {rank}, not {card}."),
        "pairs_with": _("{card} makes 13 only with {rank}."),
        "stays_home": _("{card} cannot come back."),
        "takes_any": _("An empty column takes any card."),
        "takes_next": _("This foundation takes {card} next."),
        "takes_one": _("A free cell takes any one card."),
        "takes_pairs": _("Kings, and pairs that make 13, end up here."),
        "takes_rank": _("An empty column takes only {rank}."),
        "too_many": _("{card} would take {count} cards, and there is room to move only {most}."),
    }


def _table() -> dict[str, str]:
    return {
        "go_back": _("Undo {count} moves"),
        "go_back_one": _("Undo 1 move"),
        "guess": _("A guess, not from the solver: {move}"),
        "hint": _("Hint: {move}"),
        "holding": _("Holding {card}."),
        "more_moves": _("More cards followed."),
        "move_onto": _("{card} onto {other}."),
        "move_pair": _("{card} with {other}."),
        "move_st": _("Deal a new row."),
        "move_sw": _("Turn the stock."),
        "move_to": _("{card} to {pile}."),
        "move_ws": _("Turn the waste over."),
        "no_guess": _("No new move can be found. Try undoing."),
        "no_hint_offline": _("A daily gives no hints without a connection."),
        "no_place": _("That card has nowhere to go."),
        "offline": _("Reconnecting… Play on: your moves are kept."),
        "offline_giving_up": _("Reconnecting… The game ends when the server hears of it."),
        "offline_won": _(
            "You did it! Reconnecting… The clock stops when the server has your moves."
        ),
        "overtaken": _("This game went on in another tab. It is up to date now."),
        "stuck": _("No useful move is left. The deal can be won: undo, and try another way."),
        "thinking": _("Thinking…"),
        "turned_up": _("Turned up: {cards}."),
        "undone": _("Move taken back."),
        "won": _("You won!"),
    }


def _pages() -> dict[str, str]:
    return {
        "assisted": _("hint"),
        "chart": _("Latest wins, from {best} to {worst}"),
        "connecting": _("Connecting to the server…"),
        "deal_facts": _("{grade}, par {par}"),
        "share_copied": _("Copied. Paste it anywhere: it shows no cards."),
        "link_copied": _("The link is copied."),
        "needs_connection": _(
            "A ranked run needs a connection to start, and the server cannot be reached."
        ),
        "no_deals_offline": _("No deals are stored yet. Connect once to get them."),
        "number_lost": _("Deal {number} cannot be won, whatever you play."),
        "number_unknown": _("The solver could not prove that deal {number} can be won."),
        "number_won": _("That link is to a deal of another game."),
        "of_total": _("of {total}"),
        "other_grade": _("No deal of that difficulty is in stock, so this is the nearest."),
        "practice_won": _("Practice won in {time}."),
        "preparing_deals": _("The first deals are being proved. The game starts by itself."),
        "resumed": _("This is the game that you had in progress. New game deals a fresh one."),
        "unreachable": _("The server cannot be reached. Check your connection and try again."),
        "winner": _("1 winner"),
        "winners": _("{total} winners"),
        "you": _("you"),
    }
