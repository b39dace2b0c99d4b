"""How documents announce a requirement, a story or its criteria, in the languages they come in."""

import re
from dataclasses import dataclass
from typing import Literal

Priority = Literal["must", "should", "could"]

REQUIREMENT = (
    r"requirements?|requisitos?|requerimientos?|requisiti|exigences?|anforderung(?:en)?"
    r"|требовани[ея]|вимог[аи]|yêu cầu|需求|要求|要件|요구 ?사항"
)
_STORY = (
    r"user ?stor(?:y|ies)|story|historia(?: de usuario)?|história(?: d[eo] usuário)?"
    r"|récit utilisateur|пользовательская история|用户故事|用戶故事|使用者故事"
    r"|ユーザー?ストーリー?|(?:사용자|유저) 스토리"
)
_SCENARIO = r"sc[eé]nario|escenario|cenário|szenario|сценарий|场景|場景|情境|シナリオ|시나리오"
_ACCEPTANCE = (
    r"accept[ae]|acepta|aceit|akzeptanz|abnahme|при[её]мк|验收|驗收|受け?入|인수|수락|수용"
)
_PRIORITY = r"priori[td]\w*|приоритет|[优優]先[级級度]|優先順位|우선 ?순위"
_PRIORITIES: dict[Priority, str] = {
    "must": r"p[01]|must(?:[ -]have)?|critical|high|alta|高",
    "should": r"p2|should(?:[ -]have)?|medium|m[eé]dia|中",
    "could": r"p[3-9]|could(?:[ -]have)?|low|baja|baixa|低",
}

_LEAD = r"(?:\[[ xX]\] )?[^\w~`\"'(“]{0,4}?_{0,2}"  # a tick box, an emoji, emphasis
_NUMBER = r"[A-Z]{0,4}-?\d+(?:[.-]\d+)*[a-z]?(?![a-z\d])"
_NOTE = r"[*_]?[(\[\uff08][^)\]\uff09]*[)\]\uff09][*_]?"
_SEPARATOR = r"(?:[:\uff1a|\u2013\u2014]|[-.](?!\S))"
_CODE = r"(?P<prefix>[A-Z]{1,8})(?:(?:[-_][A-Z][A-Za-z0-9]*)*[-_\u2011]| ?)[A-Z]{0,2}\d+[a-zA-Z]?"
_CODED = re.compile(
    rf"{_LEAD}(?P<name>{_CODE}(?:[.-]\d+[a-z]?|[.-][A-Za-z]+\d*(?=[:\uff1a]))*)(?![A-Za-z\d])[]*_]*"
    rf"(?P<note>(?:\s*{_NOTE}|\s*[^\w\s\x00-\x7f\uff1a\u2013\u2014]+)*)"
    rf"\s*(?P<separator>{_SEPARATOR})?[*_]*\s*(?P<rest>.*)"
)
_TITLE = rf"\s*{_SEPARATOR}?\s*(?P<rest>.*)"
_HEADINGS = {
    form: re.compile(rf"{_LEAD}(?:[\d.]+ )?{pattern}", re.IGNORECASE)
    for form, pattern in {
        "numbered": rf"(?P<name>(?:{REQUIREMENT}) ?#?(?P<number>{_NUMBER})){_TITLE}",
        "named": rf"(?P<name>{REQUIREMENT})(?<!s)(?P<number>)\s*[:\uff1a]\s*(?P<rest>.*)",
        "story": rf"(?P<name>(?:{_STORY}|US)[ -]?#?(?P<number>{_NUMBER})){_TITLE}",
    }.items()
}
_ANY_NUMBERED = re.compile(rf"(?P<name>(?:\w+ ){{0,2}}?\w*?(?P<number>{_NUMBER})){_TITLE}")
_TICK_BOX = re.compile(r"^\[[ xX]\] ")
_PRIORITY_NOTE = re.compile(
    rf"[*_]?[(\[\uff08](?:[^():\uff1a]{{1,20}}[:\uff1a](?= ?P\d)|(?:{_PRIORITY})[:\uff1a]?)? ?"
    rf"({'|'.join(_PRIORITIES.values())})[)\]\uff09][*_]?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Label:
    """`FR-001` is coded, `Requirement 1` numbered, and `Requirement: Sign in` named."""

    form: str
    name: str
    """What the document calls it."""
    short: str
    rest: str
    note: str = ""
    prefix: str = ""


def coded(text: str, *, set_apart: bool) -> Label | None:
    """Text that opens with an id. Unless that is `set_apart`, a colon or a dash must follow it."""
    found = _CODED.match(text)
    if not (found and (set_apart or found["separator"])):
        return None
    name, note = found["name"], found["note"].strip()
    return Label("coded", name, name, found["rest"], note, found["prefix"])


def announced(heading: str) -> Label | None:
    """A heading that says in so many words that a requirement or a story follows."""
    for form, pattern in _HEADINGS.items():
        if found := pattern.match(heading):
            if form == "named":
                name = found["rest"] or found["name"]
                return Label(form, name, name, found["rest"])
            short = f"{'us' if form == 'story' else 'req'}-{found['number']}"
            return Label(form, found["name"], short, found["rest"])
    return None


def by_position(heading: str) -> Label:
    """A label for a heading that only its contents show to be a requirement."""
    if found := _ANY_NUMBERED.match(heading):
        return Label("numbered", found["name"], f"req-{found['number']}", found["rest"])
    return Label("numbered", heading, heading, heading)


def split_priority(title: str) -> tuple[str, Priority | None]:
    """`Sign in (Priority: P1)` is `Sign in` and `must`."""
    if found := _PRIORITY_NOTE.search(title):
        return " ".join(title.replace(found[0], " ").split()), priority(found[1])
    return title, None


def split_cells(row: str) -> tuple[str, Priority | None]:
    """`Members pay. | Must` is `Members pay.` and `must`."""
    cells = row.split(" | ")
    if len(said := [cell for cell in cells[1:] if priority(cell)]) != 1:
        return row, None
    return " | ".join(cell for cell in cells if cell not in said), priority(said[0])


def without_marker(criterion: str, number: int) -> str:
    """A tick box, or a first cell that only counts the rows, is no part of its words."""
    return _TICK_BOX.sub("", criterion).removeprefix(f"{number} | ")


def unbracketed(note: str) -> str:
    return note.strip("*_")[1:-1] if re.fullmatch(_NOTE, note) else note


def priority(text: str) -> Priority | None:
    """The priority, if that is all that `text` says."""
    said = text.strip(" .").lower()
    return next((name for name, words in _PRIORITIES.items() if re.fullmatch(words, said)), None)


about_requirements = re.compile(REQUIREMENT, re.IGNORECASE).search
about_a_story = re.compile(rf"{_STORY}|objective", re.IGNORECASE).search
about_priority = re.compile(_PRIORITY, re.IGNORECASE).search
about_acceptance = re.compile(rf"{_ACCEPTANCE}|^(?:{_SCENARIO})s?[:\uff1a]?$", re.IGNORECASE).search
names_a_scenario = re.compile(rf"(?:{_SCENARIO}) ?[\d.]*\s*{_SEPARATOR}\s*(?=\S)", re.I).match
