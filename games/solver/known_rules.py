"""Says whether the compiled code knows every rule of a variant."""

from games.engine import Building, Variant


def is_known(variant: Variant) -> bool:
    if variant.stock and not variant.stock.fill_columns_first:
        return False
    return not isinstance(variant, Building) or not (
        variant.lift in ("single", "sequence_by_cells")
        or variant.face_down
        or variant.filled_cells
        or (variant.copies > 1 and variant.foundations != "sequences")
    )
