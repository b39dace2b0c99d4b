"""The ways GitHub says no."""

from collections.abc import Mapping, Sequence

BODY_LIMIT = 65_536


class Refusal(Exception):
    def __init__(
        self,
        status: int,
        message: str,
        errors: Sequence[object] = (),
        headers: Mapping[str, str] | None = None,
        graphql_type: str | None = None,
    ) -> None:
        """GraphQL reports a refusal that has a `graphql_type` under `errors`, with status 200."""
        super().__init__(status, message, *errors)
        self.status = status
        self.message = message
        self.errors = errors
        self.headers = headers
        self.graphql_type = graphql_type


def not_found() -> Refusal:
    return Refusal(404, "Not Found", graphql_type="NOT_FOUND")


def invalid(resource: str, field: str, message: str) -> Refusal:
    error = {"resource": resource, "code": "custom", "field": field, "message": message}
    return Refusal(422, "Validation Failed", [error])


def unprocessable(message: str) -> Refusal:
    """Reviews are refused with bare strings, where other resources get objects."""
    return Refusal(422, "Unprocessable Entity", [message])


def check_length(resource: str, field: str, text: str | None, limit: int = BODY_LIMIT) -> None:
    if text and len(text) > limit:
        raise invalid(resource, field, f"{field} is too long (maximum is {limit} characters)")


def check_text(resource: str, field: str, text: str, limit: int = BODY_LIMIT) -> None:
    if not text.strip():
        raise invalid(resource, field, f"{field} cannot be blank")
    check_length(resource, field, text, limit)
