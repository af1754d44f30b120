"""The steps that both families have: the stock, undoing, and the win."""

from django.utils.translation import gettext as _

from games.engine import Building, Position
from games.lessons.steps import Ask, Step, any_move, last_step, step, turns_stock


def turn(position: Position, then: Ask) -> Step:
    """Turning the stock, and then playing the card that comes up."""
    rules = position.variant.stock
    assert rules
    if rules.draw == 1:
        text = _("When you need another card, turn one from the stock to the waste.")
    else:
        text = _("When you need another card, turn the stock. It turns %(draw)d cards at a time.")
    if rules.passes == 1:
        done = _("You go through the stock only once, so look for other moves before you turn.")
    else:
        done = _("Each turn covers the top card of the waste, so look for other moves first.")
    ask = Ask(text % {"draw": rules.draw}, turns_stock, "stock")
    return step("stock", _("The stock"), position, ask, then, done=done)


def redeal(position: Position) -> Step:
    rules = position.variant.stock
    assert rules
    if rules.passes is None:
        done = _("You can go through the stock as often as you like.")
    else:
        done = _("You can go through the stock %(passes)d times in all.") % {"passes": rules.passes}
    ask = Ask(_("The stock is empty. Turn the waste over, to fill it again."), turns_stock, "stock")
    return step("redeal", _("Another pass"), position, ask, done=done)


def deal_row(position: Position) -> Step:
    text = _("When you run out of moves, deal from the stock: one card to every column.")
    done = _("The new cards cover your work, so deal late. Empty columns must be filled first.")
    if position.variant.stock and not position.variant.stock.fill_columns_first:
        text = _("When you run out of moves, deal from the stock.")
        done = _("The stock deals one card to each column, from the left, while it lasts.")
    return step("stock", _("The stock"), position, Ask(text, turns_stock, "stock"), done=done)


def undo(position: Position) -> Step:
    return step(
        "undo",
        _("Changing your mind"),
        position,
        Ask(_("Trying a move costs nothing. Make any move."), any_move),
        Ask(_("Now take it back."), None, "undo"),
        done=_("You can undo as far as you like. When you are stuck, Hint shows a move."),
    )


def win(position: Position) -> Step:
    variant = position.variant
    text = _("Win this little game by yourself.")
    if isinstance(variant, Building) and variant.foundations != "sequences":
        text += " " + _("As in a real game, cards now go to the foundations when that is safe.")
    return last_step(_("Your turn"), position, text, done=_("You know the rules now."))
