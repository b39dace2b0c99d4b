"""Runs jobs as the App, with each repository's own token and clone."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from bot.adapters.git.clone import Clone
from bot.adapters.github.api import Api, Connection
from bot.adapters.github.app import App
from bot.adapters.github.remote import Remote
from bot.adapters.model.connect import connect
from bot.adapters.model.settings import ModelSettings
from bot.commands.catalogue import COMMANDS
from bot.conversation.desk import Desk
from bot.conversation.jobs import CommandJob, Job
from bot.conversation.journal import Journal
from bot.conversation.respond import handle
from bot.conversation.status import react
from bot.service.settings import ServiceSettings

_JOBS_PER_INSTALLATION = 20  # so that a busy one cannot starve the others
_REMEMBERED_REACTIONS = 1000


class Worker:
    def __init__(self, settings: ServiceSettings, models: ModelSettings) -> None:
        self._settings = settings
        self._models = models
        self._model = connect(models)
        self._connection = Connection(settings.github_api_url)
        self.app = App(self._connection, settings.app_id, settings.private_key.get_secret_value())
        self._access: dict[tuple[int, int], tuple[Api, Clone]] = {}
        self._reactions: dict[tuple[str, str], asyncio.Task[None]] = {}
        self._slots: dict[int, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(_JOBS_PER_INSTALLATION)
        )

    def acknowledge(self, job: Job) -> None:
        """React to a command now, however long its line is."""
        if isinstance(job, CommandJob) and (job.origin, job.id) not in self._reactions:
            api, _ = self._access_for(job)
            self._reactions[job.origin, job.id] = asyncio.create_task(self._welcome(api, job))
            if len(self._reactions) > _REMEMBERED_REACTIONS:
                del self._reactions[next(iter(self._reactions))]

    async def work(self, job: Job, journal: Journal) -> Sequence[Job]:
        self.acknowledge(job)  # the process that took the delivery may have died before it could
        api, clone = self._access_for(job)
        async with self._slots[job.installation]:
            remote = Remote(api, job.repository, await self.app.bot(api), resumed=journal.resumed)
            trigger, limit = self._settings.command, self._models.max_cost
            return await handle(job, Desk(remote, clone, journal, self._model, limit, trigger))

    async def close(self) -> None:
        await self._model.close()
        await self._connection.close()

    async def _welcome(self, api: Api, job: CommandJob) -> None:
        await react(api, job)
        if job.name in COMMANDS and COMMANDS[job.name].asks_model:
            await self._model.warm_up()  # its SDK loads while the job fetches

    def _access_for(self, job: Job) -> tuple[Api, Clone]:
        # Keyed by installation too: a clone is never served to one that did not fetch it.
        key = job.installation, job.repository.id
        if key not in self._access:
            api = self.app.api_for(*key)
            path = self._settings.data_dir.resolve() / "clones" / f"{key[0]}-{key[1]}.git"
            self._access[key] = api, Clone(path, job.repository.clone_url, api.token)
        api, clone = self._access[key]
        clone.url = job.repository.clone_url  # repositories get renamed
        return api, clone
