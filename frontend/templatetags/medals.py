"""Tags and filters that show medals."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from frontend.messages.medals import messages
from frontend.templatetags.kabale import stopwatch
from games.medals.awards import Award, Haul
from games.medals.times import MEDALS, Medal, Times

register = template.Library()


@register.simple_tag
def medal_icon(medal: Medal, named: bool = False) -> SafeString:
    """With `named`, a screen reader says which it is. Use that where no text beside it does."""
    role = format_html('role="img" aria-label="{}"', medal_word(f"medal_{medal}"))
    return format_html(
        '<svg class="medal" {}><use href="#medal-{}"/></svg>',
        role if named else SafeString('aria-hidden="true"'),
        medal,
    )


@register.filter
def medal_word(key: str) -> str:
    return messages()[key]


@register.filter
def by_medal(figures: Times | Haul) -> list[tuple[Medal, int]]:
    return [(medal, getattr(figures, medal)) for medal in MEDALS]


@register.filter
def award_notes(award: Award) -> list[str]:
    """How far off the next medal was, and the marks. `award.js` words them alike."""
    words = messages()
    notes = [words[mark] for mark in award.marks]
    if award.missed_by:
        # Rounded up, so that a miss is never shown as 0:00.00.
        gap = stopwatch(award.missed_by + 9)
        notes.insert(0, words[f"missed_{award.next_medal}"].format(time=gap))
    return notes
