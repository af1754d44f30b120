"""How large a request may be."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse

LARGEST_BODY = 64 * 1024
# Room for a file a little past the importer's own limit, whose refusal says more.
LARGEST_IMPORT_BODY = 24 * 1024 * 1024
IMPORT_PATH = "/admin/games/dealimport/"

View = Callable[[HttpRequest], HttpResponse]


def largest_body(path: str) -> int:
    return LARGEST_IMPORT_BODY if path.startswith(IMPORT_PATH) else LARGEST_BODY


def refusal(path: str) -> dict[str, str]:
    what = "a file of deals holds 10 MB" if path.startswith(IMPORT_PATH) else "a body holds 64 kB"
    return {"detail": f"The request is too large: {what} at most."}


def refuse_large_bodies(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > largest_body(request.path_info):
            return JsonResponse(refusal(request.path_info), status=413)
        return get_response(request)

    return middleware
