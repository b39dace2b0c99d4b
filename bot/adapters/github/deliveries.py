"""The App's log of webhook deliveries. GitHub itself never tries one again."""

from datetime import datetime

from bot.adapters.github.api import Api
from bot.adapters.github.models import Payload

_LOG = "/app/hook/deliveries"
_HOPELESS = (400, 413)  # we read these and would refuse them again


class Delivery(Payload):
    id: int
    guid: str
    """The same for every try."""
    delivered_at: datetime
    status_code: int
    status: str


async def latest_delivery(app: Api) -> Delivery | None:
    entries = await app.get(_LOG, per_page=1)
    return Delivery.model_validate(entries[0]) if entries else None


async def missed_deliveries(app: Api, since: datetime) -> list[Delivery]:
    """Those of which no try has arrived, oldest first."""
    failed: dict[str, Delivery] = {}
    arrived: set[str] = set()
    # GitHub's own filter for failures leaves out those that never connected.
    async for entry in app.pages(_LOG):
        delivery = Delivery.model_validate(entry)
        if delivery.delivered_at < since:
            break
        if 200 <= delivery.status_code < 300 or delivery.status_code in _HOPELESS:
            arrived.add(delivery.guid)
        else:
            failed[delivery.guid] = delivery
    missed = (delivery for guid, delivery in failed.items() if guid not in arrived)
    return sorted(missed, key=lambda delivery: delivery.id)


async def redeliver(app: Api, delivery: Delivery) -> None:
    await app.send("POST", f"{_LOG}/{delivery.id}/attempts")  # the queue drops a repeat
