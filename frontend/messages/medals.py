"""The words for medals and marks, which both templates and scripts use."""

from django.utils.translation import gettext as _


def messages() -> dict[str, str]:
    return {
        "gold": _("Gold"),
        "silver": _("Silver"),
        "bronze": _("Bronze"),
        "medal_gold": _("Gold medal"),
        "medal_silver": _("Silver medal"),
        "medal_bronze": _("Bronze medal"),
        "missed_gold": _("{time} short of gold"),
        "missed_silver": _("{time} short of silver"),
        "missed_bronze": _("{time} short of bronze"),
        "under_par": _("Under par"),
        "no_undo": _("No undo"),
        "personal_best": _("Personal best"),
        "no_medal": _("This win earns no medal."),
        "no_medal_assisted": _("Only a win without help earns a medal."),
        "no_medal_held": _("Any medal waits for the review."),
    }
