"""Passkeys. Options and credentials are in WebAuthn's own JSON forms."""

from datetime import datetime
from typing import Annotated, Any, Literal

from django.http import Http404, HttpRequest
from ninja import Field, Schema

from accounts.api.common import (
    SIGNED_IN_ONLY,
    SIGNED_OUT_ONLY,
    Arrival,
    Merge,
    Password,
    account_of,
    arrival,
    require_signed_out,
)
from accounts.security import Problem, Router
from accounts.signin import passkeys, signing

router = Router(tags=["accounts"])

Base64 = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")]


class Attestation(Schema):
    clientDataJSON: Base64  # noqa: N815
    attestationObject: Base64  # noqa: N815


class Assertion(Schema):
    clientDataJSON: Base64  # noqa: N815
    authenticatorData: Base64  # noqa: N815
    signature: Base64
    userHandle: Base64  # noqa: N815


class Credential(Schema):
    id: Base64
    rawId: Base64  # noqa: N815
    type: Literal["public-key"]


class NewPasskey(Credential):
    response: Attestation
    name: str = Field(min_length=1, max_length=40)


class UsedPasskey(Credential, Merge):
    response: Assertion


class Passkey(Schema):
    id: int
    name: str = Field(alias="data.name")
    created_at: datetime
    last_used_at: datetime | None


@router.get("/account/passkeys", response={200: list[Passkey], 401: Problem})
def list_passkeys(request: HttpRequest) -> Any:
    """The signed-in player's passkeys."""
    return passkeys.owned_by(account_of(request))


@router.post("/account/passkeys/options", response={200: dict[str, Any], **SIGNED_IN_ONLY})
def begin_adding_passkey(request: HttpRequest, body: Password) -> dict[str, Any]:
    """Options for `navigator.credentials.create`."""
    player = account_of(request)
    signing.require_password(request, player, body.password)
    return passkeys.begin_adding(request, player)


@router.post("/account/passkeys", response={200: list[Passkey], **SIGNED_IN_ONLY})
def add_passkey(request: HttpRequest, body: NewPasskey) -> Any:
    """Stores the credential that was made from the last options, under a name."""
    player = account_of(request)
    passkeys.add(request, player, name=body.name, credential=body.model_dump(exclude={"name"}))
    return passkeys.owned_by(player)


@router.delete(
    "/account/passkeys/{int:number}", response={200: list[Passkey], 401: Problem, 404: Problem}
)
def remove_passkey(request: HttpRequest, number: int) -> Any:
    """Removes the passkey with that `id`, and lists the rest."""
    owned = passkeys.owned_by(account_of(request))
    if not owned.filter(pk=number).delete()[0]:
        raise Http404("You have no such passkey.")
    return owned


@router.post("/session/passkey/options", response={200: dict[str, Any], 429: Problem})
def begin_signing_in_with_passkey(request: HttpRequest) -> dict[str, Any]:
    """Options for `navigator.credentials.get`."""
    return passkeys.begin_signing_in(request)


@router.post("/session/passkey", response={200: Arrival, **SIGNED_OUT_ONLY})
def sign_in_with_passkey(request: HttpRequest, body: UsedPasskey) -> Arrival:
    """Signs in with the answer to the last options, and merges the browser's guest."""
    require_signed_out(request)
    player = passkeys.sign_in(request, body.model_dump(exclude={"merge"}), body.merge)
    return arrival(request, player, body)
