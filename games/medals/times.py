"""A daily's medal times, as pages and the API read them."""

from typing import Literal, get_args

from pydantic import BaseModel

from games.models import Daily, MedalTimes

Medal = Literal["gold", "silver", "bronze"]
# The best first.
MEDALS: tuple[Medal, ...] = get_args(Medal)


class Times(BaseModel):
    """The longest time, in ms, that earns each medal."""

    gold: int
    silver: int
    bronze: int


def of(daily: Daily) -> Times | None:
    """None until a worker has reckoned them."""
    row = MedalTimes.objects.filter(deal=daily.deal_id).values(*MEDALS).first()
    return Times.model_validate(row) if row else None
