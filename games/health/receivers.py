from typing import Any

from django.dispatch import receiver

from games.common.signals import cleaning_up
from games.health import cleanup


@receiver(cleaning_up)
def _expired_sessions(**kwargs: Any) -> int:
    return cleanup.forget_expired_sessions()


@receiver(cleaning_up)
def _expired_transfer_codes(**kwargs: Any) -> int:
    return cleanup.forget_expired_transfer_codes()


@receiver(cleaning_up)
def _expired_cache_entries(**kwargs: Any) -> int:
    return cleanup.forget_expired_cache_entries()


@receiver(cleaning_up)
def _abandoned_guests(**kwargs: Any) -> int:
    return cleanup.forget_abandoned_guests()
