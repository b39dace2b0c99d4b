"""A repository's settings: `.github/drafthand.yml`, and the playbooks in `.github/drafthand/`."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from bot.engine.config_file import ConfigError, ConfigFile, mistake
from bot.engine.playbook import Playbook, built_in_playbooks
from bot.engine.team_playbooks import PLAYBOOKS_FOLDER, read_playbooks
from families.findings import Finding
from families.schema import Record
from families.values import Strings

__all__ = ["CONFIG_PATHS", "Coding", "Config", "ConfigError", "is_config", "read_config"]

SETTINGS_PATHS = (".github/drafthand.yml", ".github/drafthand.yaml")
CONFIG_PATHS = (*SETTINGS_PATHS, PLAYBOOKS_FOLDER)
MAX_ATTEMPTS = 5


def _relative(path: str) -> str:
    if path.startswith(("/", "~")) or ".." in path.split("/"):
        raise ValueError("this leads out of the repository; give a path inside it")
    return path


def _safe_folder(folder: str) -> str:
    if not folder.isprintable() or re.search(r'[\\:*?"<>|]', folder):
        raise ValueError("this is not a plain path; write it like docs/specifications")
    parts = PurePosixPath(_relative(folder)).parts
    # Windows and macOS take ".GIT", ".git." and "git~1" to mean ".git".
    names = [part.casefold().rstrip(". ") for part in parts]
    if not names or not all(names):
        raise ValueError("the specification needs a folder of its own; name one, such as specs")
    if any(re.fullmatch(r"\.git(hub)?|git(hub)?~\d", name) for name in names):
        raise ValueError("Drafthand never writes in .git or .github; choose another folder")
    return "/".join(parts)


def _attempts(attempts: object) -> object:
    if str(attempts) not in map(str, range(1, MAX_ATTEMPTS + 1)):
        raise ValueError(f"give a whole number from 1 to {MAX_ATTEMPTS}")
    return attempts


def _command(words: object) -> object:
    if not words or (isinstance(words, str) and len(words.split()) > 1):
        raise ValueError("no shell runs this; list the program and its arguments, as [make, test]")
    return words


class Coding(Record):
    """How `implement` starts a coding agent and builds its work, and where the agent may write."""

    agent: Annotated[Strings, BeforeValidator(_command)]
    build: Annotated[Strings, BeforeValidator(_command)]
    paths: Annotated[Strings, AfterValidator(lambda paths: tuple(map(_relative, paths)))] = ("**",)


class Settings(Record):
    folder: Annotated[str, AfterValidator(_safe_folder)] = "specifications"
    attempts: Annotated[int, BeforeValidator(_attempts)] = 3
    language: str = ""
    principles: Strings = ()
    web_search: bool = False
    all: Strings = ("brief", "market", "requirements", "journeys", "domain", "roadmap")
    coding: Coding | None = None


class Config(Settings):
    """The settings, with the playbooks if the repository has changed any."""

    team_playbooks: Mapping[str, Playbook] | None = None

    @property
    def playbooks(self) -> Mapping[str, Playbook]:
        return self.team_playbooks or built_in_playbooks()


def is_config(path: str) -> bool:
    return path in SETTINGS_PATHS or _is_playbook(path)


def read_config(files: Mapping[str, bytes]) -> Config:
    """Read whichever of `files` are configuration, or raise `ConfigError` with every mistake."""
    mistakes: list[Finding] = []
    own = {path: content for path, content in files.items() if _is_playbook(path)}
    config = Config.model_construct(team_playbooks=read_playbooks(own, mistakes) if own else None)
    paths = [path for path in SETTINGS_PATHS if path in files]
    if len(paths) > 1:
        mistakes.append(mistake(paths[1], f"{paths[0]} exists as well; keep one of the two"))
    if paths:
        file = ConfigFile(Settings, paths[0], files[paths[0]], mistakes)
        if file.value is not None:
            config = config.model_copy(update=dict(file.value))
            if "all" in file.value.model_fields_set:
                _check_order(file, config)
    if mistakes:
        raise ConfigError(mistakes)
    return config


def _is_playbook(path: str) -> bool:
    return path.startswith(f"{PLAYBOOKS_FOLDER}/") and path.lower().endswith((".yml", ".yaml"))


def _check_order(file: ConfigFile[Settings], config: Config) -> None:
    playbooks = config.playbooks
    file.check_names("all", config.all, "playbook", playbooks)
    if not config.all:
        file.report(("all",), "`generate all` would do nothing; list at least one playbook")
    listed = [playbooks[name] for name in dict.fromkeys(config.all) if name in playbooks]
    for playbook in listed:
        for family in playbook.requires:
            writer = next((other for other in listed if family in other.outputs), playbook)
            if listed.index(writer) > listed.index(playbook):
                message = f'"{playbook.name}" requires {family}; list it after "{writer.name}"'
                file.report(("all", config.all.index(playbook.name)), message)
