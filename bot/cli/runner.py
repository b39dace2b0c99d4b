"""A GitHub Actions run as a host: the job that its event asks for, and a desk to do it at."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import Field, FilePath, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.adapters.git.clone import Clone
from bot.adapters.github.api import Api, Connection
from bot.adapters.github.app import Bot
from bot.adapters.github.remote import Remote
from bot.adapters.github.tokens import Token
from bot.adapters.model.connect import connect
from bot.adapters.model.settings import ModelSettings
from bot.cli.environment import from_environment
from bot.conversation.desk import Desk
from bot.conversation.events import job_for
from bot.conversation.jobs import Job
from bot.conversation.journal import Journal
from bot.service.settings import Trigger

_ACTIONS = "github-actions"


class Runner(BaseSettings):
    """What GitHub and `action.yml` tell a step."""

    model_config = SettingsConfigDict(env_ignore_empty=True, hide_input_in_errors=True)

    event_name: str = Field(alias="GITHUB_EVENT_NAME")
    event_path: FilePath = Field(alias="GITHUB_EVENT_PATH")
    token: SecretStr = Field(alias="GITHUB_TOKEN")
    api_url: str = Field("https://api.github.com", alias="GITHUB_API_URL")
    run_id: str = Field("0", alias="GITHUB_RUN_ID")
    attempt: int = Field(1, alias="GITHUB_RUN_ATTEMPT")
    summary_path: Path | None = Field(None, alias="GITHUB_STEP_SUMMARY")
    app_slug: str = Field(_ACTIONS, alias="DRAFTHAND_APP_SLUG")
    """Whose token it is. A token cannot ask."""
    trigger: Trigger = Field("/drafthand", alias="DRAFTHAND_COMMAND")

    @property
    def is_rerun(self) -> bool:
        return self.attempt > 1

    @property
    def pushes_start_workflows(self) -> bool:
        return self.app_slug != _ACTIONS

    def job(self) -> Job | None:
        return job_for(self.event_name, self.event_path.read_bytes(), self.run_id, self.trigger)

    @asynccontextmanager
    async def desk(self, job: Job) -> AsyncIterator[Desk]:
        """With a bare clone of its own, so that the workflow needs no checkout."""
        models = from_environment(ModelSettings)
        model, connection = connect(models), Connection(self.api_url)
        api = Api(connection, Token.fixed(self.token.get_secret_value()))
        login = f"{self.app_slug}[bot]"
        try:
            bot = Bot(login, (await api.get(f"/users/{login}"))["id"])
            remote = Remote(api, job.repository, bot, resumed=self.is_rerun)
            with TemporaryDirectory(prefix="drafthand-", ignore_cleanup_errors=True) as folder:
                clone = Clone(Path(folder), job.repository.clone_url, api.token)
                yield Desk(
                    remote, clone, Journal(), model, models.max_cost, self.trigger, buttons=False
                )
        finally:
            await model.close()
            await connection.close()

    def report(self, markdown: str) -> None:
        """Add to the job summary, which needs no token."""
        if self.summary_path:
            with self.summary_path.open("a", encoding="utf-8") as summary:
                summary.write(f"{markdown}\n\n")
