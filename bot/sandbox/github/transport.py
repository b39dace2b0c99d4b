"""Git's smart HTTP protocol, with GitHub's authentication and branch protection."""

import re

from starlette.responses import Response

from bot.sandbox.github.auth import Token, grants
from bot.sandbox.github.errors import Refusal, not_found
from bot.sandbox.github.gateway import Incoming, route
from bot.sandbox.github.git import GitError
from bot.sandbox.github.pulls import notice_push
from bot.sandbox.github.records import Repository

ACCESS = {"git-upload-pack": "read", "git-receive-pack": "write"}
FLUSH = b"0000"
REPORT_BAND, MESSAGE_BAND = b"\1", b"\2"
REF_UPDATE = re.compile(rb"[0-9a-f]{40} [0-9a-f]{40} ([^\0\n]+)")

PROTECTED = """\
error: GH006: Protected branch update failed for {ref}.

- Changes must be made through a pull request.
"""
UNSIGNED = """\
error: GH013: Repository rule violations found for {ref}.

- Commits must have verified signatures.
"""


def advertise(incoming: Incoming) -> Response:
    service = incoming.call.query.get("service", "")
    repo, _ = _admit(incoming, service)
    refs = _run(incoming, repo, service, "--advertise-refs")
    heading = _packet(f"# service={service}\n".encode()) + FLUSH
    return Response(heading + refs, media_type=f"application/x-{service}-advertisement")


def fetch(incoming: Incoming) -> Response:
    repo, _ = _admit(incoming, "git-upload-pack")
    pack = _run(incoming, repo, "git-upload-pack")
    return Response(pack, media_type="application/x-git-upload-pack-result")


def push(incoming: Incoming) -> Response:
    repo, token = _admit(incoming, "git-receive-pack")
    with repo.lock:
        report = _rejection(repo, _updated_refs(incoming.content))
        if report is None:
            report = _run(incoming, repo, "git-receive-pack")
            notice_push(repo, token.login)
    return Response(report, media_type="application/x-git-receive-pack-result")


def _admit(incoming: Incoming, service: str) -> tuple[Repository, Token]:
    if service not in ACCESS:
        raise not_found()
    if not incoming.authorization.lower().startswith("basic "):
        raise Refusal(401, "Invalid username or token.")
    token = incoming.github.app.verify_token(incoming.authorization)
    repo = incoming.github.repository(incoming.repository_name, token)
    if not grants(token.permissions, "contents", ACCESS[service]):
        raise Refusal(403, "Write access to repository not granted.")
    return repo, token


def _run(incoming: Incoming, repo: Repository, service: str, *options: str) -> bytes:
    command = [service.removeprefix("git-"), "--stateless-rpc", *options, "."]
    protocol = incoming.http.headers.get("Git-Protocol", "")
    try:
        return repo.git.pipe(*command, stdin=incoming.content, GIT_PROTOCOL=protocol)
    except GitError as error:
        _, _, reason = str(error).rpartition("fatal: ")
        return _packet(f"ERR {reason}".encode())


def _updated_refs(request: bytes) -> list[str]:
    """A push is a packet for each ref, a flush, and then the objects."""
    refs, start = [], 0
    while length := int(request[start : start + 4], 16):
        if update := REF_UPDATE.match(request, start + 4, start + length):
            refs.append(update[1].decode())
        start += length
    return refs


def _rejection(repo: Repository, refs: list[str]) -> bytes | None:
    for ref in refs:
        branch = ref.removeprefix("refs/heads/")
        if branch in repo.protected:
            return _report(refs, PROTECTED.format(ref=ref), "protected branch hook declined")
        if branch in repo.signed_only:
            reason = "push declined due to repository rule violations"
            return _report(refs, UNSIGNED.format(ref=ref), reason)
    return None


def _report(refs: list[str], message: str, reason: str) -> bytes:
    lines = ["unpack ok\n", *(f"ng {ref} {reason}\n" for ref in refs)]
    status = b"".join(_packet(line.encode()) for line in lines) + FLUSH
    return _packet(MESSAGE_BAND + message.encode()) + _packet(REPORT_BAND + status) + FLUSH


def _packet(data: bytes) -> bytes:
    return b"%04x%b" % (len(data) + 4, data)


ROUTES = [
    route("git", ["GET"], "/{owner}/{repo}.git/info/refs", advertise),
    route("git", ["POST"], "/{owner}/{repo}.git/git-upload-pack", fetch),
    route("git", ["POST"], "/{owner}/{repo}.git/git-receive-pack", push),
]
