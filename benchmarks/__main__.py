"""Run the measurements and print them as a Markdown table."""

import os
import platform
import secrets
from argparse import ArgumentParser
from importlib import import_module

from benchmarks.peers import VERSIONS

MEASUREMENTS = [
    "checking",
    "serving",
    "load",
    "pacing",
    "repositories",
    "tokens",
    "importing",
    "scaling",
]


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(MEASUREMENTS)}; default: all")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: new")
    options = parser.parse_args()
    versions = ", ".join(f"{name} {version}" for name, version in VERSIONS.items())
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"Seed {options.seed}; {machine}; {versions}\n")
    print("| Work | Drafthand | Compared with | Goal | Met |\n|---|---|---|---|---|")
    for name in options.names or MEASUREMENTS:
        for row in import_module(f"benchmarks.{name}").measure(options.seed):
            met = {True: "yes", False: "**no**", None: ""}[row.met]
            print(f"| {row.work} | {row.ours} | {row.other} | {row.goal} | {met} |", flush=True)


if __name__ == "__main__":
    main()
