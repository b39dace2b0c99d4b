"""The two optional calls before a draft: a review of its context, and a search of the web."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.engine.answers import STOPS, UnusableAnswer, closed_object, list_of, one_of, read_answer
from bot.engine.context import Assignment, Context, from_outside, from_specification
from bot.engine.material import context_text
from bot.engine.model import Answer, ModelError, Request, Turn
from bot.engine.playbook import SOURCES, Playbook
from bot.engine.prompts import guidance_text, paragraphs, request_text, system_prompt
from bot.engine.trace import Tracer
from families.specification import Specification

_DESCRIPTIONS = {
    "intent": "the creator's own description of the product",
    "coherence": "a computed list of what the specification leaves uncovered",
    "discussion": "what people have said on this pull request",
    "documents": "the repository's README and documents",
}
# Chinese and Japanese put no space after an address, so their punctuation ends one too.
_ADDRESS = re.compile(r'https?://[^\s<>"`|\\\u3001-\u3011\uff01-\uff1f]+', re.IGNORECASE)


@dataclass(frozen=True)
class Preparation:
    """What stays the same for every output of a run."""

    sources: frozenset[str]
    outside: Context
    addresses: frozenset[str]  # the only ones that a new source may have

    def context(self, spec: Specification, assignment: Assignment) -> Context:
        return self.outside | from_specification(self.sources, spec, assignment.today)


@dataclass(frozen=True)
class _Review:
    add: list[str]


async def prepare(
    playbook: Playbook, spec: Specification, assignment: Assignment, model: Tracer, cited: Set[str]
) -> Preparation:
    """`cited` holds the specification's sources, each by its address or, if it has none, its id."""
    sources = playbook.reads
    outside = await from_outside(sources, assignment.sources) | Context(assignment.material)
    context = outside | from_specification(sources, spec, assignment.today)
    if added := await _review(playbook, context, assignment, model):
        sources |= added
        outside |= await from_outside(added, assignment.sources)
        context = outside | from_specification(sources, spec, assignment.today)
    addresses = addresses_in([assignment.guidance, *context.material.values()]) | cited
    if found := await _search(playbook, context, assignment, model):
        # The notes are a model's words, so only the results themselves vouch for an address.
        addresses |= {result.address for result in found.sources}
        results = "\n".join(f"{result.address} {result.title}" for result in found.sources)
        outside |= Context({"search notes": found.text, "search results": results})
    return Preparation(sources, outside, addresses)


def addresses_in(texts: Iterable[str]) -> frozenset[str]:
    """Each web address, with and without the punctuation that may only be around it."""
    addresses = set()
    for text in texts:
        for address in _ADDRESS.findall(text.replace("](", " ")):
            addresses.add(address)
            while not address[-1].isalnum():
                addresses.add(address := address[:-1])
    return frozenset(addresses)


async def _review(
    playbook: Playbook, context: Context, assignment: Assignment, model: Tracer
) -> frozenset[str]:
    offered = [s for s in SOURCES if s in playbook.context_review and s not in playbook.reads]
    if not offered:
        return frozenset()
    menu = "\n".join(f"- {s}: {_DESCRIPTIONS.get(s, 'that family')}" for s in offered)
    question = paragraphs(request_text(playbook, assignment, context), f"You may add:\n{menu}")
    request = Request(
        key=f"{playbook.name}/context",
        role="judge",
        system=system_prompt("context_review", assignment.config),
        context=context_text(context.material),
        turns=(Turn("user", question),),
        schema={"title": "context_review", **closed_object(add=list_of(one_of(offered)))},
    )
    try:
        wanted = read_answer(TypeAdapter(_Review), await model.ask(request)).add
    except ModelError as error:
        model.note(f"The context review failed, so the usual context was used: {error}")
        return frozenset()
    added = [source for source in offered if source in map(str.lower, wanted)]
    model.note(f"The context review added {', '.join(added) or 'nothing'}.")
    return frozenset(added)


async def _search(
    playbook: Playbook, context: Context, assignment: Assignment, model: Tracer
) -> Answer | None:
    if not (playbook.research and assignment.config.web_search):
        return None
    request = Request(
        key=f"{playbook.name}/search",
        role="drafter",
        system=system_prompt("research", assignment.config),
        context=context_text(context.material),
        turns=(Turn("user", paragraphs(playbook.research, guidance_text(assignment))),),
        search=True,
    )
    try:
        answer = await model.ask(request)
        if answer.stop != "complete":
            raise UnusableAnswer(STOPS[answer.stop])
    except ModelError as error:
        model.note(f"The web search failed, so the draft was written without it: {error}")
        return None
    return answer
