"""Answers with a file that may be too large to build in memory."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile

from django.conf import settings
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header

MOST_IN_MEMORY = 1_000_000
_BLOCK_BYTES = 256 * 1024


def download(parts: Iterable[str], *, name: str, content_type: str) -> HttpResponseBase:
    """All is written before any is sent, so a fault gives an error and not half a file."""
    # The system's own temporary folder may be in memory.
    file = SpooledTemporaryFile(MOST_IN_MEMORY, dir=str(settings.DATA_DIR))  # noqa: SIM115
    for part in parts:
        file.write(part.encode())
    is_small = file.tell() <= MOST_IN_MEMORY
    file.seek(0)
    response: HttpResponseBase
    if is_small:
        with file:
            response = HttpResponse(file.read(), content_type=content_type)
    else:
        response = FileResponse(file, content_type=content_type)
        response.block_size = _BLOCK_BYTES
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response
