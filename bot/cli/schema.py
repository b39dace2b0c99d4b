"""`drafthand schema`: JSON Schemas, so that editors can complete and check the files."""

import json
import sys
from argparse import Namespace

from bot.engine.config_file import unknown
from families.editor import editor_schema
from families.registry import FAMILIES


def run(options: Namespace) -> int:
    if options.family is None:
        print(json.dumps({family: editor_schema(family) for family in FAMILIES}, indent=2))
    elif options.family in FAMILIES:
        print(json.dumps(editor_schema(options.family), indent=2))
    else:
        sys.exit(f"There is {unknown('family', options.family, FAMILIES)}")
    return 0
