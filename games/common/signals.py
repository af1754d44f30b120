"""What features tell each other about runs. `accounts.signals` does the same for players.

A feature connects its listeners in its `receivers` module.
"""

from django.dispatch import Signal

# With `run` and `reason`, inside the transaction that ends the run. A receiver that fails undoes
# the ending, so this is only for what must always agree with the runs, such as the boards.
run_ending = Signal()
# With `run` and `reason`, after the commit. A receiver's failure is only logged. The process may
# stop before this is sent, so receivers must be able to catch up from the stored rows.
run_ended = Signal()
# With the queryset `runs`, inside the transaction in which a moderator ruled on them.
runs_reviewed = Signal()
# With `deal`, in the worker, after its survey is stored. See `games.copies`.
surveyed = Signal()
# Every quarter of an hour, in the worker. Receivers delete old rows, and may return how many.
cleaning_up = Signal()
