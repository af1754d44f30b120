"""A search of every legal move on the engine, against which the kernels' pruning is tested."""

from games.engine import is_won, legal_moves, play


def is_winnable(position, limit=20_000):
    """Whether any line wins, or None if more than `limit` positions would have to be seen."""
    seen, waiting = {_identity(position)}, [position]
    while waiting:
        position = waiting.pop()
        if is_won(position):
            return True
        if len(seen) > limit:
            return None
        # Foundation moves go on the stack last, so that they are tried first.
        for move in sorted(legal_moves(position), key=lambda move: move.target == "f"):
            after = play(position, move)
            if (identity := _identity(after)) not in seen:
                seen.add(identity)
                waiting.append(after)
    return False


def _identity(position):
    """Equal only for positions with the same future: the order of cells never matters."""
    variant, piles = position.variant, position.piles
    tableau = [piles[name] for name in variant.tableau]
    passes = position.redeals if variant.stock and variant.stock.passes else 0
    stock, waste = piles.get("s", ()), piles.get("w", ())
    if variant.family == "clearing":
        is_reachable = variant.play == "pairs" or variant.stock.passes != 1
        return tuple(tableau), stock, waste if is_reachable else waste[-1:], passes
    if not (stock and variant.stock.to == "columns"):
        tableau.sort()
    cells = frozenset(piles[name] for name in variant.cell_piles)
    taken_apart = piles["f"] if variant.take_back and "f" in piles else ()
    return tuple(tableau), cells, stock, waste, passes, position.face_down, taken_apart
