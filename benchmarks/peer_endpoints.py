"""The endpoints that pr-agent reads and Drafthand does not, added to the sandbox for it."""

import base64

from starlette.responses import JSONResponse, Response

from bot.sandbox.github import payloads
from bot.sandbox.github.api.rest import Api, RepoRequest
from bot.sandbox.github.errors import not_found

REVIEW = """\
review:
  estimated_effort_to_review_[1-5]: 1
  relevant_tests: "No"
  key_issues_to_review: []
  security_concerns: "No"
"""

api = Api()


@api.repo("GET /pulls/{number:int}")
def pull(request: RepoRequest) -> Response:
    issue = f"{request.repo.api_url}/issues/{request['number']}"
    more = {"issue_url": issue, "changed_files": 1}
    return JSONResponse(payloads.pull(request.repo, request.pull) | more)


@api.repo("GET")
def repository(request: RepoRequest) -> Response:
    return JSONResponse(payloads.repository(request.repo))


@api.repo("GET /pulls/{number:int}/commits")
def commits(request: RepoRequest) -> Response:
    url = f"{request.repo.html_url}/commit/{request.pull.head_sha}"
    return JSONResponse(
        [{"sha": request.pull.head_sha, "html_url": url, "commit": {"message": "Work"}}]
    )


@api.repo("DELETE /issues/comments/{id:int}")
def delete_comment(request: RepoRequest) -> Response:
    return Response(status_code=204)


@api.repo("GET /commits/{branch}")
def commit(request: RepoRequest) -> Response:
    sha = request.repo.branches.get(request["branch"], request["branch"])
    return JSONResponse({"sha": sha, "commit": {"tree": {"sha": sha}}})


@api.repo("GET /pulls/{number:int}/files")
def files(request: RepoRequest) -> Response:
    change = {"filename": "notes.py", "status": "added", "additions": 1, "deletions": 0}
    return JSONResponse([change | {"changes": 1, "patch": "@@ -0,0 +1 @@\n+print()"}])


@api.repo("GET /contents/{path:path}")
def contents(request: RepoRequest) -> Response:
    if request["path"] != "notes.py":
        raise not_found()
    content = base64.b64encode(b"print()\n").decode()
    return JSONResponse({"type": "file", "encoding": "base64", "content": content})


@api.repo("GET /compare/{span:path}")
def compare(request: RepoRequest) -> Response:
    return JSONResponse({"merge_base_commit": {"sha": request["span"].partition("...")[0]}})


@api.repo("GET /branches/{branch:path}")
def branch(request: RepoRequest) -> Response:
    name = request["branch"]
    return JSONResponse({"name": name, "commit": {"sha": request.repo.branches[name]}})


@api.repo("GET /languages")
def languages(request: RepoRequest) -> Response:
    return JSONResponse({"Python": 1})


@api.repo("GET /issues/{number:int}/labels")
def labels(request: RepoRequest) -> Response:
    return JSONResponse([])


@api.repo("PUT /issues/{number:int}/labels")
def set_labels(request: RepoRequest) -> Response:
    return JSONResponse([])
