"""Reads a day's board: a page of it, and the viewer's own place in it."""

from collections.abc import Iterable
from datetime import date

from pydantic import BaseModel, Field

from accounts.models import Player
from leaderboards.boards.ranks import Listing, Row
from leaderboards.leagues import roster
from leaderboards.models import SORT_KEYS, Among, Board, League, Ordering, Result

NEIGHBOURS = 2


class Entry(BaseModel):
    rank: int
    name: str
    ms: int
    moves: int
    assisted: bool = Field(description="It had a hint, or followed a line that had been shown.")
    verified: bool = False
    run: str


class Standings(BaseModel):
    total: int
    entries: list[Entry]
    me: Entry | None = None
    around: list[Entry] = Field(
        default=[], description="The viewer's entry, with two on either side."
    )
    unlisted: Entry | None = Field(
        default=None,
        description="The viewer's win and the place that it would have, if they hide, or if `among`"
        " leaves it out.",
    )


def standings(
    *,
    game: str,
    day: date,
    limit: int,
    offset: int = 0,
    order: Ordering = Ordering.TIME,
    among: Among | League = Among.EVERYONE,
    viewer: Player | None = None,
) -> Standings:
    board = Board.objects.filter(daily__game=game, daily__date=day).defer("leaders").first()
    if board is None:
        return Standings(total=0, entries=[])
    if isinstance(among, League):
        return _of_league(board, among, order, slice(offset, offset + limit), viewer)

    listing = Listing(board.pk, order, among)
    entries = _entries(listing.rows(offset, limit), first_rank=offset + 1)
    own = listing.own(viewer.pk) if viewer else None
    # A win may have come in between these queries.
    last_seen = max(entries[-1].rank if entries else 0, own.rank if own and own.is_listed else 0)
    page = Standings(total=max(getattr(board, among), last_seen), entries=entries)
    if own is None:
        return page
    [entry] = _entries([own.row], own.rank)
    if not own.is_listed:
        page.unlisted = entry
        return page
    before, after = listing.before(own, NEIGHBOURS), listing.after(own, NEIGHBOURS)
    page.me, page.around = entry, _entries([*before, own.row, *after], own.rank - len(before))
    return page


def _of_league(
    board: Board, league: League, order: Ordering, shown: slice, viewer: Player | None
) -> Standings:
    """A league is small enough to be read whole."""
    names = roster.names_in(league)
    found = Result.objects.filter(board=board, player__in=list(names)).order_by(*SORT_KEYS[order])
    best: dict[int, Row] = {}
    figures = "ms", "moves", "assisted", "run__key", "has_tick"
    for player, *row in found.values_list("player", *figures):
        best.setdefault(player, Row._make([names[player], *row]))
    entries = _entries(best.values(), first_rank=1)
    page = Standings(total=len(entries), entries=entries[shown])
    if viewer and viewer.pk in best:
        at = list(best).index(viewer.pk)
        page.me, page.around = entries[at], entries[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1]
    return page


def _entries(rows: Iterable[Row], first_rank: int) -> list[Entry]:
    return [Entry(rank=rank, **row._asdict()) for rank, row in enumerate(rows, start=first_rank)]
