"""The steps that teach a clearing game. One that the rules have no room for raises `UnfitError`."""

from collections.abc import Callable, Iterator
from functools import partial

from django.utils.translation import gettext as _

from games.engine import Position
from games.lessons import common
from games.lessons.layout import UnfitError
from games.lessons.remains import Remains
from games.lessons.steps import Ask, Step, moves, sign, step


def goal(cards: Remains) -> Step:
    if cards.is_pairs:
        return _first_pair(cards)
    eight, seven = cards.card("8"), cards.card("7")
    places = cards.places[:3]
    text = _(
        "Clear the table, by playing cards one rank above or below the top card of the waste. "
        "Here %(card)s goes on %(other)s."
    )
    return step(
        "goal",
        _("The goal"),
        cards.of(places, [(cards.free(places)[-1], "8")], "Q3", w="7"),
        Ask(text % {"card": sign(eight), "other": sign(seven)}, moves(eight), "tap"),
        done=_("Suits do not matter. You win when the table is empty."),
    )


def _first_pair(cards: Remains) -> Step:
    six, seven = cards.card("6"), cards.card("7")
    text = _("Clear the table, by removing pairs that add up to 13. Pair %(card)s with %(other)s.")
    return step(
        "goal",
        _("The goal"),
        _pair(cards, "67", others="KA"),
        Ask(text % {"card": sign(six), "other": sign(seven)}, moves(six), "pair"),
        done=_("Suits do not matter. You win when the table is empty."),
    )


def _pair(cards: Remains, letters: str, others: str) -> Position:
    """Two free cards. In a layout that never has two, the second is on the waste."""
    try:
        places = cards.with_free(2)
    except UnfitError:
        places = cards.places[:2]
        return cards.of(places, [(cards.free(places)[-1], letters[0])], others, w=letters[1])
    return cards.of(places, [*zip(cards.free(places)[-2:], letters, strict=True)], others)


def courts(cards: Remains) -> Step:
    if not cards.is_pairs:
        raise UnfitError("ranks are not added")
    text = _("An ace counts 1, a jack 11 and a queen 12. Find the pair.")
    try:
        places = cards.with_free(3)
        position = cards.of(places, [*zip(cards.free(places), "J52", strict=False)], "849")
    except UnfitError:
        position = _pair(cards, "J2", others="84")
    ask = Ask(text, moves(cards.card("J")))
    done = _("A jack pairs with a 2, and a queen with an ace.")
    return step("courts", _("Counting"), position, ask, done=done)


def king(cards: Remains) -> Step:
    card, places = cards.card("K"), cards.places[:3]
    free = cards.free(places)
    if cards.is_pairs:
        text = _("A king counts 13, so it needs no partner.")
        position = cards.of(places, [(free[-1], "K")], "49")
        ask = Ask(text, moves(card), "tap")
        return step("king", _("Kings"), position, ask, done=_("Remove a king whenever you can."))
    if cards.variant.wrap:
        text, wanted, other = _("King and ace are neighbours."), "A", "7"
        done = _("The ranks form a ring, so a run of cards can go round the corner.")
    else:
        text, wanted, other = _("King and ace are not neighbours."), "Q", "A"
        done = _("Only a queen goes on a king, and only a 2 on an ace.")
    position = cards.of(places, [(free[-1], wanted)], other + "5", w="K")
    task = _("Play the card that goes on %(card)s.") % {"card": sign(card)}
    ask = Ask(f"{text} {task}", moves(cards.card(wanted)))
    return step("king", _("Kings"), position, ask, done=done)


def cover(cards: Remains) -> Step:
    places, piles = cards.with_cover()
    if cards.is_pairs:
        first, second, waste = "3", "K", "T"
        task = _("Pair %(card)s with %(other)s on the waste.")
    else:
        first, second, waste = "5", "4", "6"
        task = _("Put %(card)s on %(other)s.")
    task %= {"card": sign(cards.card(first)), "other": sign(cards.card(waste))}
    if cards.variant.covered_face_down:
        done = _("A card turns up as soon as nothing lies on it.")
    else:
        done = _("Look at the covered cards too, and choose the moves that free them.")
    tops = [*zip(piles, (first, second), strict=True)]
    rule = _("A card is free when no other card lies on it.")
    return step(
        "cover",
        _("Free cards"),
        cards.of(places, tops, "9528JQ" if cards.is_pairs else "9Q2J8A", w=waste),
        Ask(f"{rule} {task}", moves(cards.card(first))),
        Ask(_("Now play the card that you freed."), moves(cards.card(second))),
        done=done,
    )


def stock(cards: Remains) -> Step:
    rules = cards.variant.stock
    assert rules
    places, turned = cards.places[:2], min(rules.draw, cards.stock_size, 5)
    nine, match, useless = cards.card("9"), "4" if cards.is_pairs else "T", "Q35A7"
    has_more = rules.draw == turned < cards.stock_size
    if cards.is_pairs and rules.top_face_up and has_more:
        # A face-up stock is played from, so the match must not show before the turn.
        waiting = match + useless[:turned]
        text = _("The top cards of the stock and the waste can be paired too. Remove %(card)s.")
    else:
        waiting = useless[-1] * has_more + match + useless[: turned - 1]
        text = _("Now %(card)s has a match. Play it.")
    position = cards.of(places, [(cards.free(places)[-1], "9")], "6", s=waiting, w="2")
    return common.turn(position, Ask(text % {"card": sign(nine)}, moves(nine)))


def redeal(cards: Remains) -> Step:
    places = cards.places[:1]
    return common.redeal(cards.of(places, [], "9", w="42" if cards.is_pairs else "T2"))


def endings(cards: Remains) -> Iterator[Callable[[], Position]]:
    """Positions to win, the largest first."""
    return (partial(_ending, cards, size) for size in (6, 3))


def _ending(cards: Remains, size: int) -> Position:
    """Takes the cards off in some legal order, and gives them the ranks that allow it."""
    places = cards.places[:size]
    left, waste = places.copy(), ""
    tops: list[tuple[str, str]] = []
    ranks = iter(["94", "QA", "58", "3T", "J2", "67"] if cards.is_pairs else "56789T")
    while left:
        free, letters = cards.free(left), next(ranks)
        taken = [free[len(free) // 3], *free[len(free) // 3 + 1 :][-1:]][: len(letters)]
        tops += zip(taken, letters, strict=False)
        waste = letters[len(taken) :] + waste
        for name in taken:
            left.remove(name)
    return cards.of(places, tops, "", w=waste if cards.is_pairs else "4")
