"""Messages that only lessons and courses need."""

from django.utils.translation import gettext as _


def messages() -> dict[str, str]:
    return _gestures() | {
        "find_move": _("Find the move that wins."),
        "loses": _("That loses the game."),
        "loses_nothing": _("That does no harm, but there is a better move."),
        "next": _("Continue"),
        "not_this_step": _("That is allowed, but this step asks for another move."),
        "right": _("Well done!"),
        "show_trap": _("What is the trap?"),
        "trap": _("The trap: {move}"),
        "try_again": _("Try once more"),
    }


def _gestures() -> dict[str, str]:
    press_d = _("Press D.")
    return {
        "how_arrow_keys": press_d,
        "how_arrow_mouse": _("Click the arrow beside the stock."),
        "how_arrow_touch": _("Tap the arrow beside the stock."),
        "how_drag_keys": _("Space picks a card up, and puts it down."),
        "how_drag_mouse": _("Drag it there with the mouse."),
        "how_drag_touch": _("Drag it there with your finger."),
        "how_pair_keys": _("Go to each with the arrow keys, and press Enter."),
        "how_pair_mouse": _("Click one, then the other."),
        "how_pair_touch": _("Tap one, then the other."),
        "how_picks": _("Choose {card}, and then its place."),
        "how_stock_keys": press_d,
        "how_stock_mouse": _("Click the stock, which is lit up."),
        "how_stock_touch": _("Tap the stock, which is lit up."),
        "how_tap_keys": _("Go to {card} with the arrow keys, and press Enter."),
        "how_tap_mouse": _("Click {card}, and it finds its place."),
        "how_tap_touch": _("Tap {card}, and it finds its place."),
        "how_undo_keys": _("Press Z."),
        "how_undo_mouse": _("Click Undo."),
        "how_undo_touch": _("Tap Undo."),
    }
