from django import forms
from django.conf import settings

from games.admin.lists import GRADES
from games.curation import orders
from games.engine import get_variant


def games_on_offer() -> list[tuple[str, str]]:
    return [(game, get_variant(game).name) for game in settings.GAMES]


class LineField(forms.CharField):
    def to_python(self, value: object) -> str:
        return " ".join((super().to_python(value) or "").split())


class DayForm(forms.Form):
    day = forms.DateField(input_formats=["%Y-%m-%d"])


class DealForm(forms.Form):
    deal = forms.IntegerField(min_value=1, max_value=2**63 - 1)


class TitleForm(forms.Form):
    title = LineField(max_length=60, required=False)
    every_variant = forms.BooleanField(required=False)


class VoidForm(forms.Form):
    reason = LineField(max_length=200)


class RejectForm(forms.Form):
    note = LineField(max_length=500)


class SearchForm(forms.Form):
    seconds = forms.TypedChoiceField(
        label="Time",
        choices=[(seconds, f"{seconds} seconds") for seconds in orders.SEARCH_SECONDS],
        coerce=int,
        initial=orders.SEARCH_SECONDS[1],
    )


class OrderForm(forms.Form):
    game = forms.ChoiceField(label="Variant", choices=games_on_offer)
    grade = forms.TypedChoiceField(
        choices=[(grade, f"{grade} {name}") for grade, name in GRADES.items()],
        coerce=int,
        initial=3,
    )
    count = forms.IntegerField(
        label="How many", min_value=1, max_value=orders.MOST_DEALS, initial=5
    )
