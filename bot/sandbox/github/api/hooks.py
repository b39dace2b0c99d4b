"""Endpoints for the App's webhook: its address, what was delivered, and delivering it again."""

from starlette.responses import JSONResponse, Response

from bot.sandbox.github.api.rest import Api, links, page_size
from bot.sandbox.github.gateway import Incoming
from bot.sandbox.github.records import Json, find
from bot.sandbox.github.webhooks import UNREACHABLE, Delivery

api = Api()

STATUS_FILTERS = {"success": range(200, 400), "failure": range(400, 600)}


@api.app("GET /app/hook/config")
def get_config(request: Incoming) -> Response:
    config = {"content_type": "json", "insecure_ssl": "0", "secret": "********"}
    return JSONResponse({"url": request.github.app.webhook_url, **config})


@api.app("GET /app/hook/deliveries")
def list_deliveries(request: Incoming) -> Response:
    """Newest first. The "failure" filter misses deliveries that never connected, as on GitHub."""
    query, size = request.call.query, page_size(request)
    statuses = STATUS_FILTERS.get(query.get("status", ""), range(600))
    cursor = float(query.get("cursor", "inf"))
    found = [each for each in _attempted(request) if each.status in statuses and each.id <= cursor]
    more = {"next": found[size].id} if len(found) > size else {}
    return JSONResponse(list(map(_show, found[:size])), headers=links(request, "cursor", more))


@api.app("POST /app/hook/deliveries/{id:int}/attempts")
def redeliver(request: Incoming) -> Response:
    request.github.webhooks.redeliver(find(_attempted(request), request.http.path_params["id"]))
    return JSONResponse({}, 202)


def _attempted(request: Incoming) -> list[Delivery]:
    attempted = [each for each in request.github.webhooks.deliveries if each.status is not None]
    return sorted(attempted, key=lambda each: each.id, reverse=True)


def _show(delivery: Delivery) -> Json:
    if delivery.status == UNREACHABLE:
        outcome = "failed to connect to host"
    elif delivery.status in range(200, 300):
        outcome = "OK"
    else:
        outcome = f"Invalid HTTP Response: {delivery.status}"
    return {
        "id": delivery.id,
        "guid": delivery.guid,
        "delivered_at": delivery.created_at,
        "redelivery": delivery.redelivery,
        "status": outcome,
        "status_code": delivery.status,
        "event": delivery.event,
        "action": delivery.action,
        "installation_id": delivery.payload["installation"]["id"],
        "repository_id": delivery.payload["repository"]["id"],
    }
