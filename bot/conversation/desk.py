"""What a job works with, and how it reads the repository."""

from dataclasses import dataclass

from bot.adapters.disk import YAML
from bot.adapters.git.branch import Branch
from bot.adapters.git.clone import BranchGone, Clone
from bot.adapters.github.models import PullRequest
from bot.adapters.github.remote import Remote
from bot.adapters.github.signing import Signer
from bot.commands.outcome import Refused
from bot.conversation.journal import Journal
from bot.engine.config import CONFIG_PATHS, Config, read_config
from bot.engine.model import Model
from bot.engine.refusal import Refusal
from bot.views.markdown import render
from bot.views.place import Place
from families.specification import Specification


@dataclass(frozen=True)
class Tips:
    default: str
    base: str
    head: str


@dataclass(frozen=True)
class Desk:
    remote: Remote
    clone: Clone
    journal: Journal
    model: Model
    max_cost: float
    trigger: str
    buttons: bool = True
    """False where a button on the check would start nothing, as in an Action."""

    async def fetch(self, pull: PullRequest | None) -> Tips:
        """With no pull request, all three tips are the default branch's."""
        name = self.remote.repository.default_branch
        refs = {"default": f"refs/heads/{name}"}
        if pull:
            # GitHub moves its own ref some time after a push, so the branch is the better source.
            own = pull.state == "open" and not pull.from_fork
            head = f"refs/heads/{pull.head.ref}" if own else f"refs/pull/{pull.number}/head"
            refs[f"heads/{pull.number}"] = head
            if pull.merged_at:  # the base now holds this work, so compare with an earlier state
                refs[f"bases/{pull.number}"] = pull.base.sha
            elif pull.state == "open" and pull.base.ref != name:
                refs[f"bases/{pull.number}"] = f"refs/heads/{pull.base.ref}"
        try:
            default, *others = await self.clone.fetch(refs)
        except BranchGone as gone:
            if pull:
                raise
            raise Refusal(
                f"A pull request needs a branch to merge into, and {name} has no commit yet. "
                "Add any file, such as a README, and ask again."
            ) from gone
        return Tips(default, base=(others[1:] or [default])[0], head=(others or [default])[0])

    async def config(self, commit: str) -> Config:
        return read_config(await self.clone.read(commit, CONFIG_PATHS, YAML))

    async def open(self, pull: PullRequest | None, command_id: str) -> tuple[Branch, Config]:
        """The branch to work on, as the first try at this job found it."""
        tips = await self.journal.pin("tips", await self.fetch(pull))
        if self.journal.resumed:
            await self.clone.obtain(vars(tips).values())
        config = await self.config(tips.default)
        default = self.remote.repository.default_branch
        branch = Branch(
            self.clone,
            name=pull.head.ref if pull else default,
            tip=tips.head,
            base_tip=tips.base,
            spec=await self.clone.specification(tips.head, config.folder),
            command_id=command_id,
            author=self.remote.bot.author,
            signer=Signer(self.remote, pull.base.ref if pull else default),
            obstacle=self.obstacle(pull),
        )
        return branch, config

    def obstacle(self, pull: PullRequest | None) -> str | None:
        """Why Drafthand will not push to this pull request, and what to do instead."""
        if pull is None:
            return "This changes a branch, so it works on a pull request, not on an issue."
        if pull.merged_at:
            return "This pull request is merged. `revert` opens one that takes it back."
        if pull.state != "open":
            return "This pull request is closed. Reopen it or open another, and ask there."
        if pull.from_fork:
            return (
                "Drafthand cannot push to a fork, so it has spent nothing. For the same result, "
                f"run `gh pr checkout {pull.number}` and this command in a terminal, or push the "
                "branch to this repository and ask in its pull request."
            )
        if pull.head.ref == self.remote.repository.default_branch:
            return (
                "This pull request's head is the default branch, where Drafthand never pushes. "
                "Open one from another branch, and ask there."
            )
        return None

    def place(self, head: str | None = None, spec: Specification | None = None) -> Place:
        return Place(self.trigger, self.remote.repository.html_url, head, spec)

    def explain(self, refusal: Refusal) -> str:
        return render(Refused(refusal.message, refusal.findings), self.place())
