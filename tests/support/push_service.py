"""A push service on loopback, which also holds its browsers' keys and so reads what it gets.

It follows RFC 8291 and RFC 8292 by itself, and shares no code with the site's library.
"""

import json
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

SILENCE = None


def _encode(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _decode(text):
    return urlsafe_b64decode(text + "==")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


@dataclass
class Device:
    """One subscription. Set `status` and `headers` to choose the service's answer."""

    endpoint: str
    site_key: str
    status: int | None = 201
    headers: dict = field(default_factory=dict)
    pushes: list = field(default_factory=list)

    def __post_init__(self):
        self._private, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        public = self._private.public_key()
        self._public = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def subscription(self):
        keys = {"p256dh": _encode(self._public), "auth": _encode(self._auth)}
        return {"endpoint": self.endpoint, "keys": keys}

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._private.exchange(ec.ECDH(), _point(sender))
        info = b"WebPush: info\0" + self._public + sender
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])

    def check_token(self, authorization, origin):
        parts = dict(part.split("=") for part in authorization.removeprefix("vapid ").split(","))
        assert parts["k"] == self.site_key
        signed, _, signature = parts["t"].rpartition(".")
        halves = (int.from_bytes(_decode(signature)[at : at + 32]) for at in (0, 32))
        key = _point(_decode(self.site_key))
        key.verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(_decode(signed.split(".")[1]))
        assert claims["aud"] == origin
        assert time.time() < claims["exp"] <= time.time() + 24 * 3600
        assert claims["sub"].startswith(("mailto:", "https://"))


class PushService(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.closing = {}, threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def subscribe(self, site_key):
        path = f"/push/{secrets.token_urlsafe()}"
        self.devices[path] = Device(self.origin + path, site_key)
        return self.devices[path]

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        device.check_token(self.headers["Authorization"], self.server.origin)
        assert self.headers["Content-Encoding"] == "aes128gcm"
        device.pushes.append(device.decrypt(body) | {"ttl": int(self.headers["TTL"])})
        if device.status is SILENCE:
            self.server.closing.wait()
            return
        self.send_response(device.status)
        for name, value in {"Content-Length": "0", **device.headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass
