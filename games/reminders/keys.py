"""The site's VAPID keys. They are in the database, so all processes and backups have them."""

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid, b64urlencode

from games.models.reminder import PushKey


def site_key() -> PushKey:
    """Makes the keys if there are none. Of several processes, the first to store its own wins."""
    if stored := PushKey.objects.filter(pk=1).first():
        return stored
    made = Vapid()
    made.generate_keys()
    point = made.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    pair = {"private": made.private_pem().decode(), "public": b64urlencode(point)}
    return PushKey.objects.get_or_create(pk=1, defaults=pair)[0]
