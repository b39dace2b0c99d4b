"""The command line. Each command's code is imported only when it is the one being run."""

import sys
from argparse import ArgumentParser
from importlib import import_module
from io import TextIOWrapper

from bot.commands.catalogue import COMMANDS


def main() -> None:
    parser = build_parser()
    options, stray = parser.parse_known_args()
    # argparse gives up on words that follow an option, as in `generate brief --fresh shorter`.
    if stray and ("words" not in options or any(word.startswith("-") for word in stray)):
        parser.error(f"unrecognised arguments: {' '.join(stray)}")
    if stray:
        options.words += stray
    if options.command in (None, "help"):
        parser.print_help()
        return
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        sys.exit(import_module(f"bot.cli.{options.module}").run(options))
    except KeyboardInterrupt:
        sys.exit(130)


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="drafthand", description="Draft, check and review a typed product specification."
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, summary: str, module: str = "") -> ArgumentParser:
        command = commands.add_parser(name, help=summary, description=f"{summary}.")
        command.set_defaults(module=module or name)
        return command

    for shared in COMMANDS.values():
        if shared.in_terminal:
            command = add(shared.name, shared.summary, "terminal")
            command.usage = f"drafthand {shared.name} {shared.usage} [options]"
            command.set_defaults(flags=[], commit=not shared.writes, words=[])
            if shared.usage:
                command.add_argument("words", nargs="*", help="the arguments shown above")
            for flag in shared.flags:
                command.add_argument(flag, action="append_const", const=flag, dest="flags")
            if shared.writes:
                command.add_argument("--commit", action="store_true", help="commit the result")
            command.add_argument("--format", choices=["text", "json"], default="text")

    serve = add("serve", "Run the GitHub App")
    serve.add_argument("--host", default="127.0.0.1")
    serve.add_argument("--port", type=int, default=3000)
    demo = add("demo", "Play a product's story against a local stand-in for GitHub")
    demo.add_argument("--live", action="store_true", help="use the real model")
    demo.add_argument("--web", action="store_true", help="serve the pull request as a page")
    demo.add_argument("--port", type=int, default=0, help="for --web; by default, a free one")
    demo.add_argument("--folder", help="where to leave the repository; by default, a new one")
    add("doctor", "Check the App's set-up, and say how to mend it")
    action = add("action", "Handle the event of a GitHub Actions run")
    action.add_argument("job", nargs="?", default="respond", choices=["respond", "build", "commit"])
    schema = add("schema", "Print a family's JSON Schema, for completion in editors")
    schema.add_argument("family", nargs="?", help="by default, all of them in one object")
    return parser
