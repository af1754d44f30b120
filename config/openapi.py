"""The API's OpenAPI description: stable names, and the errors that any route can give."""

from typing import Any

from ninja import NinjaAPI
from ninja.operation import Operation

import old_paths

_PROBLEM = {"$ref": "#/components/schemas/Problem"}
_FAULTS = {
    "type": "object",
    "required": ["detail"],
    "properties": {"detail": {"type": "array", "items": {"type": "object"}}},
}


class DescribedAPI(NinjaAPI):
    """Generated clients take their names from it, so a moved route keeps its operation id."""

    def get_openapi_operation_id(self, operation: Operation) -> str:
        view = operation.view_func
        module = old_paths.released_module(view.__module__, view.__name__)
        return f"{module}_{view.__name__}".replace(".", "_")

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
