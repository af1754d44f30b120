"""Messages of the reminder's setting and offer."""

from django.utils.translation import gettext as _

from accounts.site_name import site_name


def messages() -> dict[str, str]:
    return {
        "reminder_denied": _(
            "Notifications are blocked for this site. Allow them in the browser’s settings."
        ),
        "reminder_elsewhere": _("It goes to another device. Turn it off and on to move it here."),
        "reminder_failed": _("The browser could not set up notifications. Try again later."),
        "reminder_install": _(
            "On an iPhone or iPad, first choose Share, then Add to Home Screen, and open %(site)s"
            " from there."
        )
        % {"site": site_name()},
        "reminder_not_allowed": _("A reminder needs your permission to show notifications."),
        "reminder_of_start": _("You will be reminded ten minutes before the start."),
        "reminder_on": _("At {time}, unless you have played. It stops after a week unanswered."),
        "reminder_unsupported": _("This browser cannot show reminders."),
    }
