"""Endpoints about a repository itself: its description, its people and its rules."""

from starlette.responses import JSONResponse, Response

from bot.sandbox.github import payloads
from bot.sandbox.github.api.rest import Api, RepoRequest, page
from bot.sandbox.github.errors import Refusal

api = Api()

LEGACY_PERMISSIONS = {"maintain": "write", "triage": "read"}


@api.repo("GET /collaborators/{login}/permission")
def get_permission(request: RepoRequest) -> Response:
    login = request["login"]
    role = request.repo.roles.get(login, "read")
    if role is None:
        raise Refusal(404, f"{login} is not a user")
    permission = LEGACY_PERMISSIONS.get(role, role)
    return JSONResponse({"permission": permission, "role_name": role, "user": payloads.user(login)})


@api.repo("GET /rules/branches/{branch:path}")
def list_branch_rules(request: RepoRequest) -> Response:
    """Rulesets only: classic branch protection does not show here."""
    repo = request.repo
    source = {
        "ruleset_source_type": "Repository",
        "ruleset_source": repo.full_name,
        "ruleset_id": 1,
    }
    rules = ["required_signatures"] if request["branch"] in repo.signed_only else []
    return page(request, rules, lambda rule: {"type": rule, **source})
