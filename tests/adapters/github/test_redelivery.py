"""Which deliveries are asked for again."""

from datetime import UTC, datetime, timedelta

from bot.service.redelivery import Redelivery

LOG = "/app/hook/deliveries"


def delivery(id, guid, status, days_ago=0):
    time = datetime.now(UTC) - timedelta(days=days_ago)
    return {
        "id": id,
        "guid": guid,
        "status": "",
        "status_code": status,
        "delivered_at": time.isoformat(),
    }


async def test_only_recent_ones_that_never_arrived_are_asked_for_oldest_first(github, api):
    log = [
        delivery(7, "timed out", 504),
        delivery(6, "mended", 202),
        delivery(5, "too large", 413),
        delivery(4, "mended", 502),
        delivery(3, "refused by GitHub", 0),
        delivery(2, "never connected", 0, days_ago=2),
        delivery(1, "too old", 0, days_ago=8),
    ]
    github.get(LOG).respond(json=log)
    github.post(f"{LOG}/3/attempts").respond(422)
    asked = github.post(path__regex="attempts").respond(202)

    await Redelivery(api).sweep()

    assert [call.request.url.path.split("/")[-2] for call in asked.calls] == ["2", "7"]


async def test_one_that_keeps_failing_is_not_asked_for_without_end(github, api):
    github.get(LOG).respond(json=[delivery(1, "blocked by a proxy", 403)])
    asked = github.post(f"{LOG}/1/attempts").respond(202)
    redelivery = Redelivery(api)

    for _ in range(8):
        await redelivery.sweep()

    assert asked.call_count == 5
