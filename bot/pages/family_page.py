"""A family as a page to read, and a page for each decision."""

from bot.markup import inline, link, prose
from bot.pages import diagrams
from bot.pages.atlas import COHERENCE, INDEX, Atlas, Sheet, decision_path, family_path
from bot.pages.items import Writer, tags
from bot.pages.text import blocks, bullets, heading_for, section, table
from families.brief import Brief
from families.decisions import Decision
from families.document import Document
from families.domain import Domain, Resource
from families.journeys import Journey
from families.market import Market
from families.registry import FAMILIES
from families.requirements import Requirements
from families.roadmap import Roadmap
from families.rules.rule import folded
from families.schema import Item, sections

_CARDS = {"requirements", "journeys", "resources", "releases", "competitors"}
_MOST_COMPARED = 12


def navigation(atlas: Atlas, here: str) -> str:
    """One line of links to every main page."""
    families = {heading_for(name): family_path(name) for name in FAMILIES if name in atlas.sheets}
    return _menu(atlas, here, {"Overview": INDEX, **families, "Coherence": COHERENCE})


def source_link(atlas: Atlas, here: str, path: str) -> str:
    name = path.rpartition("/")[2]
    return link(name, atlas.route(here, name))


def family_page(atlas: Atlas, document: Document, sheet: Sheet) -> str:
    writer = Writer(atlas, sheet.path)
    sheets = atlas.sheets[document.family]
    source = source_link(atlas, sheet.path, document.path)
    top = blocks(navigation(atlas, sheet.path), f"# {heading_for(document.family)}")
    if document.value is None:
        causes = bullets(f"Line {each.line}: {inline(each)}" for each in document.findings)
        return blocks(
            top, f"> [!WARNING]\n> {source} cannot be read, so none of it is shown.", causes
        )
    numbered = {f"Page {number}": each.path for number, each in enumerate(sheets, start=1)}
    headed = len(sections(type(document.value))) > 1
    return blocks(
        top,
        f"{summary(document.family)} To change this page, edit {source}.",
        _menu(atlas, sheet.path, numbered) if len(sheets) > 1 else "",
        _opening(writer, document) if sheet is sheets[0] else "",
        *(_section(writer, name, items, headed) for name, items in sheet.items.items()),
        "" if sheet.items else "*Nothing is listed yet.*",
    )


def summary(family: str) -> str:
    return FAMILIES[family].__doc__ or ""


def decision_page(atlas: Atlas, decision: Decision) -> str:
    writer = Writer(atlas, decision_path(decision))
    chosen = [option for option in decision.options if folded(option) == folded(decision.choice)]
    options = [
        f"**{inline(option)}** (chosen)" if option in chosen else inline(option)
        for option in decision.options
    ]
    replaced = writer.links(atlas.successors(decision))
    shown = ("title", "context", "options", "choice", "consequences")
    return blocks(
        navigation(atlas, writer.here),
        f"# {inline(decision.label)}",
        f"> [!NOTE]\n> This no longer holds. See {replaced}." if replaced else "",
        tags(decision),
        section("## Context", prose(decision.context)),
        section("## Options", bullets(options)),
        "" if chosen else section("## Choice", prose(decision.choice)),
        section("## Consequences", prose(decision.consequences)),
        section("## Record", writer.facts(decision, shown)),
    )


def _menu(atlas: Atlas, here: str, pages: dict[str, str]) -> str:
    return " · ".join(
        f"**{name}**" if path == here else f"[{name}]({atlas.route(here, path)})"
        for name, path in pages.items()
    )


def _opening(writer: Writer, document: Document) -> str:
    """A family's header fields, or its picture as a whole."""
    match document.value:
        case Brief(product=product, problem=problem):
            return blocks(f"## {inline(product)}", prose(problem))
        case Market() as market:
            dates = {"Recorded": market.recorded, "Next review": market.next_review}
            dated = bullets(f"*{name}:* {day}" for name, day in dates.items() if day)
            return blocks(dated, _comparison(writer, market))
        case Requirements() as requirements:
            return diagrams.goal_map(requirements, writer.atlas)
        case Domain() as domain:
            return diagrams.domain_model(domain, writer.atlas)
        case Roadmap() as roadmap:
            return diagrams.timeline(roadmap, writer.atlas)
    return ""


def _comparison(writer: Writer, market: Market) -> str:
    """Capabilities against competitors, while that fits a screen. Each card has its own too."""
    rated = [competitor for competitor in market.competitors if competitor.ratings]
    if not 0 < len(rated) <= _MOST_COMPARED:
        return ""
    levels = [{rating.capability: rating.level for rating in each.ratings} for each in rated]
    rows = [
        [writer.links([capability.id]), *(level.get(capability.id) or "" for level in levels)]
        for capability in market.capabilities
    ]
    return table(["Capability", *(writer.links([each.id]) for each in rated)], rows)


def _section(writer: Writer, name: str, items: list[Item], headed: bool) -> str:
    heading, level = (f"## {heading_for(name)}", "###") if headed else ("", "##")
    if name in _CARDS:
        return blocks(heading, *(writer.card(item, level, _diagram(item)) for item in items))
    if decisions := [item for item in items if isinstance(item, Decision)]:
        rows = [_decision_row(writer, decision) for decision in decisions]
        return table(["Decision", "Choice", "Date", "Superseded by"], rows)
    return blocks(heading, bullets(map(writer.entry, items)))


def _diagram(item: Item) -> str:
    if isinstance(item, Journey):
        return diagrams.journey_path(item)
    return diagrams.life_cycle(item) if isinstance(item, Resource) else ""


def _decision_row(writer: Writer, decision: Decision) -> list[str]:
    return [
        link(decision.label, writer.atlas.route(writer.here, decision_path(decision))),
        inline(decision.choice),
        str(decision.decided or ""),
        writer.links(writer.atlas.successors(decision)),
    ]
