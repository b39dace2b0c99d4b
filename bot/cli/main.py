"""The command line. Each command's code is imported only when it is the one being run."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from shutil import which

from bot.commands.catalogue import COMMANDS

_WITHOUT_GIT = ("check", "doctor", "schema")
_FLAGS = {
    "--fresh": "start from nothing, and replace the file",
    "--force": "restore files even if they have been edited since",
}


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    if options.command not in _WITHOUT_GIT and not which("git"):
        sys.exit("Drafthand needs git. Install it, and put it on the PATH.")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = import_module(f"bot.cli.{options.module}").run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 141
    sys.exit(status)


def _parse(arguments: Sequence[str]) -> Namespace:
    parser = build_parser()
    name, *rest = arguments or ["help"]
    if name == "help":
        name, rest = rest[0] if rest else "--help", ["--help"]
    if name in COMMANDS and not COMMANDS[name].in_terminal:
        parser.error(f"{name} works only in a pull request: comment /drafthand {name} there")
    options, stray = parser.parse_known_args([name, *rest])
    # argparse gives up on words that follow an option, as in `generate brief --fresh shorter`.
    if stray and ("words" not in options or any(word.startswith("-") for word in stray)):
        parser.error(f"unrecognised arguments: {' '.join(stray)}")
    if stray:
        options.words += stray
    return options


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="drafthand", description="Draft, check and review a typed product specification."
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def add(name: str, summary: str, *formats: str, module: str = "") -> ArgumentParser:
        command = commands.add_parser(name, help=summary, description=f"{summary}.")
        command.set_defaults(module=module or name)
        if formats:
            command.add_argument(
                "--format", choices=formats, default=formats[0], help="how to print the result"
            )
        return command

    for shared in COMMANDS.values():
        if shared.in_terminal:
            command = add(shared.name, shared.summary, "text", "json", module="terminal")
            command.usage = " ".join(f"drafthand {shared.name} {shared.usage} [options]".split())
            command.set_defaults(flags=[], commit=not shared.writes, words=[])
            if shared.usage:
                command.add_argument("words", nargs="*", help="the arguments shown above")
            for flag in shared.flags:
                command.add_argument(
                    flag, action="append_const", const=flag, dest="flags", help=_FLAGS.get(flag)
                )
            if shared.writes:
                command.add_argument("--commit", action="store_true", help="commit the result")

    serve = add("serve", "Run the GitHub App")
    serve.add_argument("--host", default="127.0.0.1", help="by default, %(default)s")
    serve.add_argument("--port", type=_port, default=3000, help="by default, %(default)s")
    demo = add("demo", "Play a product's story against a local stand-in for GitHub")
    demo.add_argument("--live", action="store_true", help="use the real model")
    demo.add_argument("--web", action="store_true", help="serve the pull request as a page")
    demo.add_argument("--port", type=_port, default=0, help="for --web; by default, a free one")
    demo.add_argument("--folder", help="where to leave the repository; by default, a new one")
    add("doctor", "Check the App's set-up, and say how to mend it", "text", "json")
    action = add("action", "Handle the event of a GitHub Actions run")
    action.add_argument("job", nargs="?", default="respond", choices=["respond", "build", "commit"])
    schema = add("schema", "Print a family's JSON Schema, for completion in editors", "json")
    schema.add_argument("family", nargs="?", help="by default, all of them in one object")
    return parser


def _port(typed: str) -> int:
    if not (typed.isdecimal() and int(typed) < 2**16):
        raise ArgumentTypeError("give a number up to 65535")
    return int(typed)
