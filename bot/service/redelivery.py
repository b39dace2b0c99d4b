"""Asks GitHub again for the deliveries that did not reach us."""

import logging
from collections import Counter
from datetime import UTC, datetime, timedelta

from bot.adapters.github.api import Api, GitHubError
from bot.adapters.github.deliveries import missed_deliveries, redeliver
from bot.service import metrics

log = logging.getLogger(__name__)

WINDOW = timedelta(days=7)  # Enterprise Server's; github.com keeps three days
_OVERLAP = timedelta(minutes=15)  # a delivery can be logged late
_MOST_REQUESTS = 5


class Redelivery:
    def __init__(self, app: Api) -> None:
        self._app = app
        self._since = datetime.now(UTC) - WINDOW
        self._requests: Counter[str] = Counter()

    async def sweep(self) -> None:
        started = datetime.now(UTC)
        missed = await missed_deliveries(self._app, self._since)
        self._requests = Counter({each.guid: self._requests[each.guid] + 1 for each in missed})
        for delivery in missed:
            if self._requests[delivery.guid] > _MOST_REQUESTS:
                continue
            try:
                await redeliver(self._app, delivery)
            except GitHubError as error:
                if error.may_pass:
                    raise
                log.warning("GitHub will not deliver %s again: %s", delivery.guid, error)
            else:
                log.info("Asked for a missed delivery", extra={"delivery": delivery.guid})
                metrics.REDELIVERIES.inc()
        self._since = started - _OVERLAP
