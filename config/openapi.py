"""Adds to the API's description the refusals that no route makes by itself."""

from typing import Any

from ninja import NinjaAPI

_PROBLEM = {"$ref": "#/components/schemas/Problem"}
_FAULTS = {
    "type": "object",
    "required": ["detail"],
    "properties": {"detail": {"type": "array", "items": {"type": "object"}}},
}


class DescribedAPI(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> Any:
        schema = super().get_openapi_schema(**options)
        for methods in schema["paths"].values():
            for operation in methods.values():
                for status, (meaning, body) in _shared_refusals(operation).items():
                    content = {"application/json": {"schema": body}}
                    refusal = {"description": meaning, "content": content}
                    operation["responses"].setdefault(status, refusal)
        return schema


def _shared_refusals(operation: dict[str, Any]) -> dict[int, tuple[str, object]]:
    found: dict[int, tuple[str, object]] = {503: ("The site is too busy.", _PROBLEM)}
    if operation["parameters"] or "requestBody" in operation:
        found[422] = "Fields are missing or malformed.", _FAULTS
    if operation["parameters"]:
        found[404] = "There is no such thing.", _PROBLEM
    if "requestBody" in operation:
        found[400] = "The body is not JSON.", _PROBLEM
        found[413] = "The body is too large.", _PROBLEM
    if "security" in operation:
        found[403] = "The CSRF token is missing or wrong.", _PROBLEM
        found[409] = "`X-Player` names another player, or a repeat is still waiting.", _PROBLEM
        found[429] = "Too many in a short time.", _PROBLEM
    return found
