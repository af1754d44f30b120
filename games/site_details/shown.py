"""The details as this process shows them. They are in memory, so that a page costs no query."""

import hashlib
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from urllib.parse import quote

from django.conf import settings
from django.utils import timezone
from django.utils.translation import get_language

from accounts import site_name
from games.models.site_details import SiteDetails

REFRESH_SECONDS = 5


@dataclass(frozen=True)
class Text:
    language: str
    words: str


@dataclass(frozen=True)
class Details:
    contact: str = ""
    announcements: dict[str, str] = field(default_factory=dict)
    announced_until: datetime | None = None
    privacy_texts: dict[str, str] = field(default_factory=dict)
    changed_at: datetime | None = None

    @property
    def contact_url(self) -> str:
        return self.contact if "://" in self.contact else f"mailto:{quote(self.contact, '@+')}"

    @property
    def announcement(self) -> Text | None:
        return _for_the_reader(self.announcements)

    @property
    def announcement_key(self) -> str:
        """What a browser remembers when it dismisses this announcement, in any language."""
        same = sorted(self.announcements.items()), self.announced_until
        return hashlib.sha256(repr(same).encode()).hexdigest()[:12]

    @property
    def privacy(self) -> Text | None:
        return _for_the_reader(self.privacy_texts)

    @property
    def version(self) -> str:
        """Changes whenever a page would, also when the announcement expires."""
        return f"{self.changed_at} {bool(self.announcements)}"

    @property
    def offline_version(self) -> str:
        """Changes again once every process has the details, as a browser may have asked two."""
        lately = timezone.now() - timedelta(seconds=3 * REFRESH_SECONDS)
        return f"{self.changed_at} {self.changed_at and self.changed_at > lately}"


_details = Details()


def details() -> Details:
    return _details


def refresh_details() -> None:
    """Each web process calls it as it starts, and then every `REFRESH_SECONDS`."""
    show(SiteDetails.objects.first() or SiteDetails())


def show(row: SiteDetails) -> None:
    global _details
    is_over = row.announced_until is not None and row.announced_until <= timezone.now()
    # The name is first, so that no page is cached under the new version with the old name.
    site_name.use(row.name)
    _details = Details(
        contact=row.contact,
        announcements={} if is_over else row.announcement,
        announced_until=row.announced_until,
        privacy_texts=row.privacy,
        changed_at=row.changed_at,
    )


def _for_the_reader(texts: dict[str, str]) -> Text | None:
    """In the page's language, or else in the first of the site's languages that has one."""
    languages = get_language(), *dict(settings.LANGUAGES)
    return next((Text(code, texts[code]) for code in languages if code in texts), None)
