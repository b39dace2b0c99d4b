"""A session with any coding agent that speaks the Agent Client Protocol on its standard streams."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import TypeVar, cast

import acp
from acp import schema
from pydantic import ValidationError

from bot.adapters.coding.client import Client
from bot.adapters.coding.processes import minutes_allowed, read_log, running
from bot.engine.refusal import Refusal

T = TypeVar("T")
Ask = Callable[[str], Awaitable[None]]

_FILES = schema.FileSystemCapabilities(read_text_file=True, write_text_file=True)
_MINUTES_TO_START = 3  # it may have to download itself


@asynccontextmanager
async def agent_session(command: Sequence[str], root: Path, client: Client) -> AsyncIterator[Ask]:
    """Gives a function that sends a prompt and waits until the agent's turn is over."""
    turn_minutes = minutes_allowed()
    with TemporaryFile() as log:

        async def answer(request: Awaitable[T], minutes: float = _MINUTES_TO_START) -> T:
            try:
                return await asyncio.wait_for(request, minutes * 60)
            except TimeoutError:
                problem = f"had not finished after {minutes:g} minutes, and was stopped"
            except ConnectionError:
                problem = "exited before it had finished"
            except ValidationError:
                problem = "gave an answer that is not in the Agent Client Protocol"
            except acp.RequestError as error:
                problem = f"reported an error: {error}" + f" {error.data}" * bool(error.data)
            last_words = read_log(log).strip()[-500:]
            raise Refusal(f"The agent {problem}." + f" It wrote: {last_words}" * bool(last_words))

        async with (
            running(command, root, log, talks=True) as process,
            acp.connect_to_agent(cast(acp.Client, client), process.stdin, process.stdout) as agent,
        ):
            offer = schema.ClientCapabilities(fs=_FILES)
            hello = await answer(agent.initialize(acp.PROTOCOL_VERSION, offer))
            if hello.protocol_version != acp.PROTOCOL_VERSION:
                raise Refusal(
                    f"The agent speaks version {hello.protocol_version} of the Agent Client "
                    f"Protocol, and Drafthand speaks version {acp.PROTOCOL_VERSION}."
                )
            session = await answer(agent.new_session(str(root), mcp_servers=[]))

            async def ask(text: str) -> None:
                prompt = schema.TextContentBlock(type="text", text=text)
                turn = await answer(agent.prompt(session.session_id, [prompt]), turn_minutes)
                if turn.stop_reason in ("refusal", "cancelled"):
                    raise Refusal(f"The agent ended its turn with: {turn.stop_reason}.")

            yield ask
