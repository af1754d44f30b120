"""Signals about players, for other apps. Each is sent inside the change's transaction."""

from django.dispatch import Signal

# With `player`.
renamed = Signal()
# With `player`, when `is_hidden` or `is_banned` has changed.
visibility_changed = Signal()
# With `guest`, `account` and `most`, before `merging`. A receiver with more than `most` rows to
# move moves that many, and returns True to be called again in another transaction.
merging_part = Signal()
# With `guest` and `account`. Receivers hand the guest's rows over, and the guest is then deleted.
merging = Signal()
# With `player` and `most`, ahead of the player's deletion. Receivers answer as to `merging_part`.
erasing_part = Signal()
# With `player`. Each receiver returns a dict of what it holds on them, ready for JSON. A
# list that grows with their play is given as an iterator, which reads a few rows at a time.
exporting = Signal()
