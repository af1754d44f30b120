"""Lets a curator see that warnings will reach them, before they leave the site to itself."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.admin.desk.pages import actor
from games.services import watchman


@require_POST
def send(request: HttpRequest) -> HttpResponse:
    address = actor(request).email
    if address not in watchman.recipients():
        messages.error(request, "Warnings do not go to you.")
    elif failure := watchman.send_test(address):
        messages.error(request, f"The mail could not be sent. {failure}")
    else:
        messages.success(request, f"The mail server took a test mail to {address}.")
    return redirect("admin:index")
