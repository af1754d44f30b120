"""Messages for the account pages. `done_…` is shown when a form has gone through."""

from django.utils.translation import gettext as _


def messages() -> dict[str, str]:
    return {
        "done_signed_up": _("Your account is ready."),
        "done_signed_in": _("You are signed in."),
        "done_signed_out": _("You are signed out."),
        "done_renamed": _("Your name is changed."),
        "done_hidden": _("You are now hidden from the public boards."),
        "done_shown": _("You are back on the public boards."),
        "done_confirmed": _("The address {email} is confirmed."),
        "done_password": _("Your password is changed, and other browsers are signed out."),
        "done_passkey_added": _("The passkey is added."),
        "done_passkey_removed": _("The passkey is removed."),
        "done_merged": _("The guest’s games are now yours."),
        "done_moved": _("The guest has moved to this browser."),
        "done_deleted": _("All your data is deleted."),
        "done_reset_asked": _("If that address has an account, it will get an email."),
        "mail_sent": _("Look in your inbox for an email with a link."),
        "mail_filed": _("Email is saved on the server: ask whoever runs the site for yours."),
        "mail_failed": _("The email could not be sent just now. Try again later."),
        "sign_in_unanswered": _(
            "No answer came, but it may have gone through. Sign in again, and your games are there."
        ),
        "sign_up_unanswered": _(
            "No answer came, but the account may have been made. Try to sign in: your history is"
            " then there. If that fails, sign up again."
        ),
        "transfer_unanswered": _(
            "No answer came. Keep this page open, and press the button again."
        ),
        "show_password": _("Show"),
        "hide_password": _("Hide"),
        "passkey_cancelled": _("No passkey was used. Try again when you are ready."),
        "passkey_exists": _("This device already has a passkey for your account."),
        "code_lasts": _("Works once, for {time} more."),
    }
