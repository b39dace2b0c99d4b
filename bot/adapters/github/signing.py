"""Commits made through GitHub's API, which signs them. It cannot make a merge commit."""

from base64 import b64encode
from dataclasses import dataclass
from urllib.parse import quote

from bot.adapters.github.api import GitHubError
from bot.adapters.github.remote import Remote
from families.specification import Changes

_COMMIT = """
mutation Commit($input: CreateCommitOnBranchInput!) {
  createCommitOnBranch(input: $input) { commit { oid } }
}
"""


@dataclass
class Signer:
    remote: Remote
    base: str
    """The branch that the work will be merged into."""
    required: bool | None = None

    async def is_required(self) -> bool:
        """A rule on the base would let an unsigned commit be pushed, but never merged."""
        if self.required is None:
            path = f"{self.remote.path}/rules/branches/{quote(self.base)}"
            try:
                rules = [rule["type"] async for rule in self.remote.api.pages(path)]
            except GitHubError as error:
                if error.status not in (403, 404):  # a plan or a server that has no rulesets
                    raise
                rules = []
            self.required = "required_signatures" in rules
        return self.required

    async def commit(self, branch: str, expected: str, changes: Changes, message: str) -> str:
        """Add a commit to `branch`, if it is still at `expected`."""
        headline, _, body = message.partition("\n\n")
        repository = self.remote.repository.full_name
        additions = [
            {"path": path, "contents": b64encode(content).decode()}
            for path, content in changes.items()
            if content is not None
        ]
        deletions = [{"path": path} for path, content in changes.items() if content is None]
        data = await self.remote.api.graphql(
            _COMMIT,
            input={
                "branch": {"repositoryNameWithOwner": repository, "branchName": branch},
                "expectedHeadOid": expected,
                "message": {"headline": headline, "body": body},
                "fileChanges": {"additions": additions, "deletions": deletions},
            },
        )
        return str(data["createCommitOnBranch"]["commit"]["oid"])
