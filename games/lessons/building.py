"""The steps that teach a building game. One that the rules have no room for raises `UnfitError`."""

from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _

from games.engine import Position
from games.lessons import common
from games.lessons.endgames import Endgames
from games.lessons.layout import UnfitError
from games.lessons.steps import Ask, Step, finishes_a_suit, moves, sign, step


def goal(cards: Endgames) -> Step:
    variant = cards.variant
    if variant.foundations == "sequences":
        *sequence, ace = cards.last(13)
        # With another suit's worth in play, this is not yet the win.
        more = [cards.last(1, cards.suits[-1])] if len(variant.pack) > len(cards.ranks) else []
        text = _("Build each suit from king down to ace. This one lacks only its ace.")
        return step(
            "goal",
            _("The goal"),
            cards.of(sequence, [ace], *more),
            Ask(text, finishes_a_suit, "tap"),
            done=_("A whole suit leaves by itself. You win when all have left."),
        )
    king, queen, jack, ten = cards.last(4)
    text = _(
        "Get every card to the foundations, the lit piles. Each takes one suit, in order. "
        "After %(other)s comes %(card)s."
    )
    done = [_("Each foundation runs from ace to king.")] if not cards.beak else []
    done.append(_("You win when all the cards are there."))
    if variant.take_back:
        done.append(_("A card can be dragged back from its foundation."))
    position = cards.of(*[[king], [queen], [jack]][-len(variant.tableau) :])
    text %= {"card": sign(jack), "other": sign(ten)}
    ask = Ask(text, moves(jack, "foundation"), "tap", variant.foundation_piles)
    return step("goal", _("The goal"), position, ask, done=" ".join(done))


def build(cards: Endgames) -> Step:
    queen, jack = cards.last(3)[1:]
    parent = cards.parent(queen)
    rule = {
        "suit": _("In a column, a card goes on the next higher card of its own suit."),
        "alternate": _("In a column, a card goes on the next higher card of the other colour."),
        "any": _("In a column, a card goes on the next higher card of any suit."),
    }[cards.variant.build]
    if cards.variant.lift == "single":
        rule += " " + _("Cards move one at a time.")
    task = _("Put %(card)s on %(other)s.") % {"card": sign(queen), "other": sign(parent)}
    return step(
        "build",
        _("Columns"),
        cards.of([jack, queen], [parent]),
        Ask(f"{rule} {task}", moves(queen, "card"), "drag"),
        done=_("That freed %(card)s. While you hold a card, the places that take it light up.")
        % {"card": sign(jack)},
    )


def turn_up(cards: Endgames) -> Step:
    if not cards.hides_cards:
        raise UnfitError("every card is face up")
    jack, ten = cards.last(4)[2:]
    text = _("Some cards lie face down. Move %(card)s away, to see what is under it.")
    return step(
        "turn_up",
        _("Hidden cards"),
        cards.of([ten, jack], [cards.parent(jack)], hidden=1),
        Ask(text % {"card": sign(jack)}, moves(jack)),
        done=_("A card turns up as soon as nothing lies on it."),
    )


def lift(cards: Endgames) -> Step:
    variant = cards.variant
    if variant.lift == "single":
        raise UnfitError("cards move one at a time")
    queen, jack, ten = cards.last(4)[1:]
    if variant.lift == "group":
        lifted = [jack, cards.last(1, cards.suits[-1])[0]]
        rule = _("Any face-up card can move, taking along all the cards on top of it.")
        done = _("Only the card that you pick up has to fit. The others can be in any order.")
    else:
        suit = jack[1] if variant.lift == "suit_sequence" else cards.parent(jack)[1]
        lifted = [queen, jack[0] + suit]
        rule = _("Cards in sequence move together.")
        done = {
            "sequence": _("A sequence can be of any length. Cards out of order move one by one."),
            "suit_sequence": _("Only a sequence in one suit moves together."),
            "sequence_by_space": _(
                "A long sequence needs room: you can move one card more than there are free cells, "
                "and twice as many for each other empty column."
            ),
            "sequence_by_cells": _(
                "Cards in sequence move together: one more than there are free cells."
            ),
        }[variant.lift]
    parent = cards.parent(lifted[0])
    task = _("Put %(card)s on %(other)s.") % {"card": sign(lifted[0]), "other": sign(parent)}
    under = jack if jack not in lifted else ten
    needs_room = variant.lift == "sequence_by_space" and not variant.cells
    position = cards.of([under, *lifted], [parent], gaps=int(needs_room))
    ask = Ask(f"{rule} {task}", moves(lifted[0], "card"))
    return step("lift", _("Several cards at once"), position, ask, done=done)


def cell(cards: Endgames) -> Step:
    king, queen, jack = cards.last(3)
    if cards.variant.empty_column == "any":
        # With no column empty, a tap chooses the cell.
        position, card, under = cards.of([queen, king], gaps=None), king, queen
    else:
        position, card, under = cards.of([king, jack, queen]), queen, jack
    text = _("A free cell holds any one card. %(card)s lies on %(other)s, so park it in a cell.")
    text %= {"card": sign(card), "other": sign(under)}
    return step(
        "cell",
        _("Free cells"),
        position,
        Ask(text, moves(card, "cell"), lit=cards.variant.cell_piles),
        *_then_home(cards, under),
        done=_("A card can leave its cell for a column or a foundation. Keep some cells free."),
    )


def gap(cards: Endgames) -> Step:
    king, queen, jack = cards.last(3)
    if cards.variant.empty_column == "any":
        column, rule = [king, jack, queen], _("An empty column takes any card.")
    elif cards.beak:
        rule = _("An empty column takes only the rank below the beak: here a %(rank)s.")
        column, rule = [queen, king], rule % {"rank": sign(king[0])}
    else:
        column, rule = [queen, king], _("An empty column takes only a king.")
    task = _("Move %(card)s to one.") % {"card": sign(column[-1])}
    position = cards.of(column, gaps=1)
    gaps = tuple(name for name in cards.variant.tableau if not position.piles[name])
    return step(
        "gap",
        _("Empty columns"),
        position,
        Ask(f"{rule} {task}", moves(column[-1], "gap"), lit=gaps),
        done=_("Empty columns give you room to dig, so they are worth working for."),
    )


def beak(cards: Endgames) -> Step:
    if not cards.beak:
        raise UnfitError("there is no beak")
    *rest, card = cards.last(12)
    columns = [rest[:6], rest[6:]] if len(cards.variant.tableau) > 2 else [rest]
    text = _(
        "The marked card, %(beak)s, is the beak. Every foundation starts with its rank, "
        "so its suit must wait for it. Move %(card)s off it."
    )
    done = _(
        "Here the foundations run from %(first)s up to king, and on from ace to %(last)s. "
        "Each deal has its own beak."
    )
    return step(
        "beak",
        _("The beak"),
        cards.of([cards.beak, card], *columns),
        Ask(text % {"beak": sign(cards.beak), "card": sign(card)}, moves(card)),
        *_then_home(cards, cards.beak),
        done=done % {"first": sign(cards.ranks[0]), "last": sign(cards.ranks[-1])},
    )


def wrap(cards: Endgames) -> Step:
    king = "K" + cards.suits[0]
    ace = cards.parent(king)
    task = _("Put %(card)s on %(other)s.") % {"card": sign(king), "other": sign(ace)}
    return step(
        "wrap",
        _("Round the corner"),
        cards.of(["Q" + king[1], king], [ace]),
        Ask(_("A king goes on an ace.") + " " + task, moves(king, "card")),
        done=_("The ranks form a ring, so a column can go on from ace to king."),
    )


def stock(cards: Endgames) -> Step:
    rules = cards.variant.stock
    if rules is None:
        raise UnfitError("there is no stock")
    if rules.to == "columns":
        dealt = cards.last(min(cards.stock_size, len(cards.variant.tableau), len(cards.ranks) - 1))
        # The columns are filled from a second set of cards, where there is one.
        has_second = len(cards.variant.pack) > len(cards.ranks)
        first = cards.last(1, cards.suits[-1]) if has_second else cards.last(13)[-1:]
        return common.deal_row(cards.of(first, gaps=None, s=dealt))
    turned = min(rules.draw, cards.stock_size, 5)
    if cards.variant.foundations == "sequences":
        # No card goes to a foundation alone, so the turned card needs one to lie on.
        wanted, *rest = cards.last(turned + 2)[1:]
        column = cards.parent(wanted)
    else:
        column, *rest, wanted = cards.last(turned + 2)
    if turned < rules.draw or turned == cards.stock_size:
        stock = [wanted, *rest[1:]]
    else:
        stock = [rest[0], wanted, *rest[1:]]
    text = _("The top card of the waste can be played. Play %(card)s.") % {"card": sign(wanted)}
    return common.turn(cards.of([column], s=stock), Ask(text, moves(wanted)))


def redeal(cards: Endgames) -> Step:
    king, queen, jack = cards.last(3)
    return common.redeal(cards.of([king], w=[jack, queen][-cards.stock_size :]))


def endings(cards: Endgames) -> Iterator[Callable[[], Position]]:
    """Positions to win, the one that takes most thought first."""
    king, queen, jack = cards.last(3)
    if cards.variant.foundations == "sequences":
        suit = cards.last(13)
        yield lambda: cards.of(suit[:4] + suit[7:9], suit[9:] + suit[4:7])
        yield lambda: cards.of(suit[:-1], suit[-1:])
        return

    def two_knots() -> Position:
        parent = cards.parent(queen)
        others = [suit for suit in cards.suits if suit not in (queen[1], parent[1])]
        knots = [cards.last(2, suit)[::-1] for suit in others[:2]]
        return cards.of([jack, queen], [*next(iter(knots), []), parent], *knots[1:], gaps=1)

    yield two_knots
    yield lambda: cards.of([queen, king])
    yield lambda: cards.of([king, queen, jack])


def _then_home(cards: Endgames, card: str) -> list[Ask]:
    if cards.variant.foundations == "sequences":
        return []
    text = _("Now send %(card)s to its foundation.") % {"card": sign(card)}
    return [Ask(text, moves(card, "foundation"))]
