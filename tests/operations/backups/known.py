"""What every release's backup holds. Older backups hold it too, so it never changes."""

from datetime import UTC, datetime

MADE_AT = datetime(2026, 12, 1, 12, tzinfo=UTC)
GUEST, ACCOUNT = "Quick Åsa", "Calm Søren"
EMAIL, PASSWORD = "calm@example.org", "seven of clubs"
LEAGUE, NOTE = "Fika ♣", "The first deal ♥"
COOKIES = {GUEST: "g" * 32, ACCOUNT: "a" * 32, "curator": "c" * 32}
