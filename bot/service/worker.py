"""Runs jobs as the App, with each repository's own token and clone, until they are done."""

import asyncio
import logging
import random
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache

from bot.adapters.github.api import Api, Connection, GitHubError
from bot.adapters.github.app import App
from bot.adapters.github.remote import Remote
from bot.adapters.model.connect import connect
from bot.adapters.model.settings import ModelSettings
from bot.commands.catalogue import COMMANDS
from bot.conversation.desk import Desk
from bot.conversation.jobs import CommandJob, Job
from bot.conversation.journal import Journal
from bot.conversation.respond import abandon, handle
from bot.conversation.status import react
from bot.service import metrics
from bot.service.clones import Clones
from bot.service.logs import current_job
from bot.service.settings import ServiceSettings
from bot.service.turn import Turn

log = logging.getLogger(__name__)

_JOBS_PER_INSTALLATION = 20  # so that a busy one cannot starve the others
_REMEMBERED_REACTIONS = 1000
_REACTION_SECONDS = 20
_OUTAGE_SECONDS = 3600
_TRIES = 12
_TRIES_TO_SAY_SO = 3


class Worker:
    def __init__(self, settings: ServiceSettings, models: ModelSettings) -> None:
        self._trigger = settings.command
        self._max_cost = models.max_cost
        self._model = connect(models)
        self._connection = Connection(settings.github_api_url, patience=_OUTAGE_SECONDS)
        self.app = App(self._connection, settings.app_id, settings.private_key.get_secret_value())
        self.clones = Clones(
            settings.data_dir / "clones", settings.cache_megabytes * 10**6, _OUTAGE_SECONDS
        )
        self._api_for = cache(self.app.api_for)
        self._reactions: dict[tuple[str, str], asyncio.Task[None]] = {}
        self._slots: dict[int, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(_JOBS_PER_INSTALLATION)
        )

    def acknowledge(self, job: CommandJob) -> asyncio.Task[None]:
        """React to a command now, however long its line is."""
        comment = job.origin, job.id
        if comment not in self._reactions:
            self._reactions[comment] = asyncio.create_task(self._welcome(job))
            if len(self._reactions) > _REMEMBERED_REACTIONS:
                del self._reactions[next(iter(self._reactions))]
        return self._reactions[comment]

    async def work(self, turn: Turn) -> Sequence[Job]:
        job = turn.job
        current_job.set(job)
        # The process that took the delivery may have died before it could react.
        reaction = self.acknowledge(job) if isinstance(job, CommandJob) else None
        following = await self._persist(turn)
        seconds = time.time() - turn.arrived
        metrics.LATENCY.labels(metrics.label(job)).observe(seconds)
        log.info("Ended %s, %.1f s after it arrived", metrics.label(job), seconds)
        if reaction:
            await asyncio.wait([reaction], timeout=_REACTION_SECONDS)
        return following

    async def close(self) -> None:
        for reaction in self._reactions.values():
            reaction.cancel()
        await self._model.close()
        await self._connection.close()

    async def _persist(self, turn: Turn) -> Sequence[Job]:
        """Tries are counted before they start, since one may take the process down with it."""
        job = turn.job
        while True:
            journal = await turn.journal()
            tries = journal.earlier.get("tries", 0) + 1
            if tries > _TRIES + _TRIES_TO_SAY_SO:
                break
            await asyncio.sleep(_pause(tries))
            try:
                async with self._slots[job.installation] if job.waits else nullcontext():
                    await journal.save("tries", tries)
                    return await self._try(turn, journal, giving_up=tries > _TRIES)
            except GitHubError as error:
                log.warning("Try %d failed. %s", tries, error)
                if error.status in (403, 404, 410):  # we may no longer speak there
                    break
            except Exception:
                log.exception("Try %d failed", tries)
            metrics.TRIES.labels(metrics.label(job), "failed").inc()
        log.error("Dropped the job without an answer")
        metrics.TRIES.labels(metrics.label(job), "dropped").inc()
        return []

    async def _try(self, turn: Turn, journal: Journal, *, giving_up: bool) -> Sequence[Job]:
        job, api = turn.job, self._api(turn.job)
        remote = Remote(api, job.repository, await self.app.bot(api), resumed=journal.resumed)
        model = metrics.Metered(self._model)
        following: Sequence[Job] = []
        with self.clones.use(job, api.token) as clone:
            desk = Desk(remote, clone, journal, model, self._max_cost, self._trigger)
            if giving_up:
                log.error("Giving up after %d tries", _TRIES)
                await abandon(job, desk)
            else:
                following = await handle(job, desk, turn, metrics.observe)
        metrics.TRIES.labels(metrics.label(job), "abandoned" if giving_up else "done").inc()
        return following

    async def _welcome(self, job: CommandJob) -> None:
        await react(self._api(job), job)
        if job.name in COMMANDS and COMMANDS[job.name].asks_model:
            await self._model.warm_up()  # its SDK loads while the job fetches

    def _api(self, job: Job) -> Api:
        return self._api_for(job.installation, job.repository.id)


def _pause(tries: int) -> float:
    """Random, so that a job that kills the process does not always take the same others along."""
    return random.uniform(0, min(2 ** (tries - 3), 300)) if tries > 3 else 0
