"""Reads and writes the short text frames of moves and acks (RFC 6455, section 5.2).

It bypasses Autobahn. `docs/programmers/benchmarks.md` shows that the load target needs that.
"""

_WHOLE_TEXT, _MASKED = 0x81, 0x80
_LONGEST = 125
_HEAD = 6  # two bytes and the mask


def read(data: bytes) -> bytes | None:
    """The text, if the data is exactly one short frame of ASCII from a client."""
    length = len(data) - _HEAD
    if not 0 < length <= _LONGEST or data[0] != _WHOLE_TEXT or data[1] != _MASKED | length:
        return None
    mask = (data[2:_HEAD] * (length // 4 + 1))[:length]
    text = (int.from_bytes(data[_HEAD:]) ^ int.from_bytes(mask)).to_bytes(length)
    return text if text.isascii() else None


def write(text: str) -> bytes | None:
    """None if the text is too long for a short frame."""
    payload = text.encode()
    return bytes([_WHOLE_TEXT, len(payload)]) + payload if len(payload) <= _LONGEST else None
