"""Signed 12 KB deliveries, sent from another process so that the sandbox cannot delay them."""

import asyncio
import hmac
import json
import time
import uuid
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any
from urllib.parse import urlsplit

SIZE = 12_000


def signed(url: str, secret: str, payload: dict[str, Any]) -> bytes:
    """A whole HTTP request for a comment, grown to a real one's size with fields nobody reads."""
    filler = (SIZE - len(json.dumps(payload))) // 75
    links = {f"link_{n:03}_url": f"https://example.org/{uuid.uuid4()}" for n in range(filler)}
    body = json.dumps(payload | {"organization": links}).encode()
    head = [
        f"POST {urlsplit(url).path} HTTP/1.1",
        f"Host: {urlsplit(url).netloc}",
        "Content-Type: application/json",
        f"Content-Length: {len(body)}",
        "X-GitHub-Event: issue_comment",
        f"X-GitHub-Delivery: {uuid.uuid4()}",
        f"X-Hub-Signature-256: sha256={hmac.new(secret.encode(), body, 'sha256').hexdigest()}",
        "Connection: close",
    ]
    return "\r\n".join([*head, "", ""]).encode() + body


def send(url: str, requests: Sequence[bytes], *, at_once: bool) -> tuple[float, list[float]]:
    """When sending began, by `time.monotonic`, and the seconds until each was acknowledged."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as sender:
        return sender.submit(_send, url, requests, at_once).result()


def _send(url: str, requests: Sequence[bytes], at_once: bool) -> tuple[float, list[float]]:
    async def one(request: bytes) -> float:
        started = time.monotonic()
        reader, writer = await asyncio.open_connection(urlsplit(url).hostname, urlsplit(url).port)
        writer.write(request)
        status = await asyncio.wait_for(reader.readline(), 300)
        seconds = time.monotonic() - started
        await reader.read()
        writer.close()
        if not status.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"a delivery was answered with {status!r}")
        return seconds

    async def every() -> list[float]:
        if at_once:
            return await asyncio.gather(*map(one, requests))
        return [await one(request) for request in requests]

    return time.monotonic(), asyncio.run(every())
