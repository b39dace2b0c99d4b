"""A team's own playbooks, and its changes to the built-in ones."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import TypeVar

from bot.engine.config_file import ConfigFile, mistake
from bot.engine.playbook import SOURCES, Criterion, Playbook, built_in_playbooks
from families.findings import Finding
from families.registry import FAMILIES
from families.schema import Record
from families.values import Strings

PLAYBOOKS_FOLDER = ".github/drafthand"
MAX_PLAYBOOKS = 20
MAX_CRITERIA = 12
RESERVED_NAMES = ("all", "fix", "import")

_NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_NAME_ADVICE = "use up to 40 lower-case letters, digits and hyphens, starting with a letter"

R = TypeVar("R", bound=Record)


class TeamPlaybook(Playbook):
    """What a team's file holds. It is laid over the built-in playbook of that name, if any."""

    extra_instructions: str = ""
    drop_criteria: Strings = ()


def read_playbooks(files: Mapping[str, bytes], mistakes: list[Finding]) -> dict[str, Playbook]:
    playbooks = built_in_playbooks()
    paths: dict[str, str] = {}
    for path, content in sorted(files.items()):
        name = PurePosixPath(path).stem.lower()
        if problem := _naming_problem(path, name, paths):
            mistakes.append(mistake(path, problem))
            continue
        paths[name] = path
        base = playbooks.setdefault(name, Playbook(name=name))
        file = ConfigFile(TeamPlaybook, path, content, mistakes)
        if file.value is not None:
            playbooks[name] = _combined(base, file.value)
            _check_names(file, file.value, base)
            _check_whole(file, playbooks[name])
            _check_criteria(file, file.value, playbooks[name])
    return playbooks


def _naming_problem(path: str, name: str, taken: Mapping[str, str]) -> str | None:
    if str(PurePosixPath(path).parent) != PLAYBOOKS_FOLDER:
        return f"playbooks are not read from subfolders; move it to {PLAYBOOKS_FOLDER}/"
    if name in RESERVED_NAMES:
        return f'"{name}" already means something to Drafthand; rename the file'
    if not _NAME.fullmatch(name):
        return f"a playbook is named after its file; {_NAME_ADVICE}"
    if name in taken:
        return f'{taken[name]} also defines "{name}"; keep one of the two'
    if len(taken) >= MAX_PLAYBOOKS:
        return f"a repository can have {MAX_PLAYBOOKS} playbook files at most; remove some"
    return None


def _combined(base: Playbook, own: TeamPlaybook) -> Playbook:
    criteria = {criterion.id: criterion for criterion in base.criteria}
    for criterion in own.criteria:
        criteria[criterion.id] = _overlaid(criteria.get(criterion.id, criterion), criterion)
    playbook = _overlaid(base, own)
    return playbook.model_copy(
        update={
            "name": base.name,
            "instructions": f"{playbook.instructions}\n{own.extra_instructions}".strip(),
            "criteria": tuple(c for c in criteria.values() if c.id not in own.drop_criteria),
        }
    )


def _overlaid(base: R, own: R) -> R:
    given = own.model_fields_set & type(base).model_fields.keys()
    return base.model_copy(update={field: getattr(own, field) for field in given})


def _check_names(file: ConfigFile[TeamPlaybook], own: TeamPlaybook, base: Playbook) -> None:
    if own.name.lower() not in ("", base.name):
        file.report(("name",), f'the file\'s name makes this "{base.name}"; rename the file')
    file.check_names("requires", own.requires, "family", FAMILIES)
    file.check_names("outputs", own.outputs, "family", FAMILIES)
    file.check_names("context", own.context, "context source", SOURCES)
    file.check_names("context_review", own.context_review, "context source", SOURCES)
    built_in = [criterion.id for criterion in base.criteria]
    file.check_names("drop_criteria", own.drop_criteria, "built-in criterion", built_in)


def _check_whole(file: ConfigFile[TeamPlaybook], playbook: Playbook) -> None:
    if not playbook.outputs:
        file.report(("outputs",), "the playbook writes nothing; list at least one family")
    if not playbook.instructions:
        file.report(("instructions",), "the playbook has none; say what the model should write")
    if len(playbook.criteria) > MAX_CRITERIA:
        count = len(playbook.criteria)
        file.report(("criteria",), f"the playbook would have {count}; keep {MAX_CRITERIA} at most")


def _check_criteria(file: ConfigFile[TeamPlaybook], own: TeamPlaybook, playbook: Playbook) -> None:
    ids = [criterion.id for criterion in own.criteria]
    for criterion in (criterion for criterion in playbook.criteria if criterion.id in ids):
        index, *repeats = (index for index, id in enumerate(ids) if id == criterion.id)
        for repeat in repeats:
            file.report(("criteria", repeat, "id"), f'"{criterion.id}" is used twice; rename one')
        if not _NAME.fullmatch(criterion.id):
            file.report(("criteria", index, "id"), _NAME_ADVICE)
        if missing := [f for f in Criterion.model_fields if not getattr(criterion, f).strip()]:
            message = "a criterion needs a question and a description of each verdict"
            file.report(("criteria", index), f"{message}; add {', '.join(missing)}")
