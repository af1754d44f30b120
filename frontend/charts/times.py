"""Lays out the histogram of a day's times."""

from typing import Any

from django.utils.translation import gettext as _

from frontend.templatetags.kabale import clock
from leaderboards.boards.histogram import TimeBar

_MOST_TICKS = 5
# A bar of one player among thousands must still show.
_LOWEST_BAR = 0.025
_BASELINE, _TALLEST_BAR = 112, 88


def time_chart(bars: list[TimeBar], own_ms: int | None) -> dict[str, Any] | None:
    """Widths are in percent and heights in pixels, so that the labels are never stretched."""
    if sum(bar.count > 0 for bar in bars) < 2:
        return None
    tallest, slot = max(bar.count for bar in bars), 100 / len(bars)
    own = next((bar for bar in bars if own_ms is not None and bar.holds(own_ms)), None)
    drawn = []
    for n, bar in enumerate(bars):
        height = round(_TALLEST_BAR * max(_LOWEST_BAR, bar.count / tallest)) if bar.count else 0
        drawn.append(
            {
                "x": f"{(n + 0.06) * slot:.2f}%",
                "middle": f"{(n + 0.5) * slot:.2f}%",
                "y": _BASELINE - height,
                "height": height,
                "count": bar.count,
                "times": _times(bar),
                "is_own": bar is own,
                "is_rest": bar.to_ms is None,
            }
        )
    every = -(-len(bars) // _MOST_TICKS)
    ticks = [
        {"x": f"{n * slot:.2f}%", "label": clock(bars[n].from_ms)}
        for n in range(0, len(bars), every)
    ]
    return {"bars": drawn, "width": f"{0.88 * slot:.2f}%", "ticks": ticks}


def _times(bar: TimeBar) -> str:
    if bar.to_ms is None:
        return _("%(time)s or more") % {"time": clock(bar.from_ms)}
    return f"{clock(bar.from_ms)}–{clock(bar.to_ms)}"
