"""The Messages and Chat Completions protocols, from the server's side."""

import json
from collections.abc import Iterator, Mapping

from starlette.responses import JSONResponse, Response

from bot.sandbox.model_schemas import Json, schema_objection
from bot.sandbox.model_script import OVERLOADED, ModelRequest, Reply

CHARACTERS_PER_TOKEN = 4
CHARACTERS_PER_EVENT = 400
MIN_CACHED_TOKENS = 1024
MAX_BREAKPOINTS = 4
FINISH_REASONS = {"end_turn": "stop", "max_tokens": "length", "refusal": "content_filter"}


def tokens(text: str) -> int:
    return -(-len(text) // CHARACTERS_PER_TOKEN)


def objection(request: ModelRequest) -> str | None:
    """Why the Messages API would answer 400 to this request, if it would."""
    last = request.body["messages"][-1]
    if missing := {"model", "max_tokens"} - request.body.keys():
        return f"{min(missing)}: Field required"
    if any(block["type"] == "text" and not block["text"].strip() for block in request.blocks):
        return "Text content blocks must contain non-whitespace text."
    if sum("cache_control" in block for block in request.blocks) > MAX_BREAKPOINTS:
        return f"A maximum of {MAX_BREAKPOINTS} blocks with cache_control may be provided."
    if last["role"] == "assistant" and not request.searches:
        return "This model does not support assistant message prefill."
    if request.schema and request.searches:
        return "Citations cannot be combined with output_config.format."
    return schema_objection(request.schema) if request.schema else None


def input_usage(request: ModelRequest, cache: set[int]) -> Json:
    """Estimate the input tokens, reading from and adding to a cache of prompt prefixes."""
    prefix = hash(json.dumps([request.body["model"], request.body.get("tools"), request.schema]))
    total = read = cached = 0
    for block in request.blocks:
        text = block.get("text", "")
        prefix, total = hash((prefix, text)), total + tokens(text)
        if prefix in cache:
            read = cached = total
        if "cache_control" in block and total >= MIN_CACHED_TOKENS:
            cache.add(prefix)
            cached = total
    return {
        "input_tokens": total - cached,
        "cache_creation_input_tokens": cached - read,
        "cache_read_input_tokens": read,
    }


def message_response(
    request: ModelRequest, reply: Reply, usage: Json, search_results: Mapping[str, str]
) -> Response:
    text = str(reply.content)
    content: list[Json] = [{"type": "thinking", "thinking": "Scripted.", "signature": "scripted"}]
    usage = usage | {"output_tokens": tokens(text)}
    if request.searches:
        content += _search_blocks(search_results)
        usage["server_tool_use"] = {"web_search_requests": 1, "web_fetch_requests": 0}
    if text:
        citations = _citations(search_results) if request.searches else []
        content.append({"type": "text", "text": text, "citations": citations})
    message = {
        "id": "msg_scripted",
        "type": "message",
        "role": "assistant",
        "model": request.body["model"],
        "content": content,
        "stop_reason": reply.stop,
        "stop_sequence": None,
        "usage": usage,
    }
    if not request.body.get("stream"):
        return JSONResponse(message)
    events = (f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in _events(message, reply))
    return Response("".join(events), media_type="text/event-stream")


def chat_response(request: ModelRequest, reply: Reply) -> Response:
    """Chat Completions, not streamed. A reply that breaks is a body that stops half-way."""
    text = str(reply.content)
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": text},
        "finish_reason": FINISH_REASONS.get(reply.stop, "stop"),
    }
    usage = {"prompt_tokens": tokens(request.text), "completion_tokens": tokens(text)}
    body = json.dumps({"model": request.body["model"], "choices": [choice], "usage": usage})
    sent = body[: len(body) // 2] if reply.breaks_with else body
    return Response(sent, media_type="application/json")


def _search_blocks(results: Mapping[str, str]) -> list[Json]:
    found = [
        {"type": "web_search_result", "url": url, "title": title, "encrypted_content": "scripted"}
        for url, title in results.items()
    ]
    call = {"id": "srvtoolu_scripted", "name": "web_search", "input": {"query": "scripted"}}
    return [
        {"type": "server_tool_use", **call},
        {"type": "web_search_tool_result", "tool_use_id": call["id"], "content": found},
    ]


def _citations(results: Mapping[str, str]) -> list[Json]:
    place = {"type": "web_search_result_location", "cited_text": "", "encrypted_index": "scripted"}
    return [place | {"url": url, "title": title} for url, title in results.items()]


def _events(message: Json, reply: Reply) -> Iterator[Json]:
    usage = message["usage"] | {"output_tokens": 1, "server_tool_use": None}
    opening: Json = message | {"content": [], "stop_reason": None, "usage": usage}
    yield {"type": "message_start", "message": opening}
    yield {"type": "ping"}
    for index, block in enumerate(message["content"]):
        blank, deltas = _in_pieces(block)
        yield {"type": "content_block_start", "index": index, "content_block": block | blank}
        for delta in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    if reply.breaks_with == "error":
        yield OVERLOADED.body
    if reply.breaks_with is None:
        ending = {"stop_reason": reply.stop, "stop_sequence": None}
        yield {"type": "message_delta", "delta": ending, "usage": message["usage"]}
        yield {"type": "message_stop"}


def _in_pieces(block: Json) -> tuple[Json, list[Json]]:
    """The fields that a block starts without, and the deltas that then fill them."""
    match block["type"]:
        case "thinking":
            fields = ("thinking", "signature")
            return dict.fromkeys(fields, ""), [{"type": f"{f}_delta", f: block[f]} for f in fields]
        case "server_tool_use":
            arguments = json.dumps(block["input"])
            return {"input": {}}, [{"type": "input_json_delta", "partial_json": arguments}]
        case "text":
            starts = range(0, len(block["text"]), CHARACTERS_PER_EVENT)
            pieces = (block["text"][start : start + CHARACTERS_PER_EVENT] for start in starts)
            deltas = [{"type": "citations_delta", "citation": c} for c in block["citations"]]
            deltas += [{"type": "text_delta", "text": piece} for piece in pieces]
            return {"text": "", "citations": []}, deltas
    return {}, []
