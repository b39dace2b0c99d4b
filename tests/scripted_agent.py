"""A coding agent that follows a script. It shares no code with the SDK that it talks to.

`python scripted_agent.py FOLDER` reads its turns from FOLDER/script.json. Each step is the name
of a function here and its arguments. All that the agent is sent goes into FOLDER/heard.jsonl.
"""

import json
import subprocess
import sys
from pathlib import Path

FOLDER = Path(sys.argv[1])
KINDS = ("allow_always", "allow_once", "reject_once")


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def receive():
    line = sys.stdin.readline() or sys.exit()
    with (FOLDER / "heard.jsonl").open("a") as heard:
        heard.write(line)
    return json.loads(line)


def call(method, **parameters):
    send(id="call", method=method, params={"sessionId": "only", **parameters})
    return receive()


def write(path, content):
    call("fs/write_text_file", path=str(Path.cwd() / path), content=content)


def read(path, window=None):
    call("fs/read_text_file", path=str(Path.cwd() / path), **(window or {}))


def ask(kind, paths, offered=KINDS):
    """As real agents do, it declares the locations first and leaves them out of the request."""
    locations = [{"path": str(Path.cwd() / path)} for path in paths]
    start = {"toolCallId": "tool", "title": kind.title(), "kind": kind, "locations": locations}
    update = {"sessionUpdate": "tool_call", **start}
    send(method="session/update", params={"sessionId": "only", "update": update})
    options = [{"optionId": each, "name": each, "kind": each} for each in offered]
    call("session/request_permission", toolCall={"toolCallId": "tool"}, options=options)


def shell(command):
    subprocess.run(command, shell=True, check=True, stdout=sys.stderr, stdin=subprocess.DEVNULL)


def crash(words):
    sys.exit(words)


turns = iter(json.loads((FOLDER / "script.json").read_text()))
while request := receive():
    if request["method"] == "session/prompt":
        for name, *arguments in next(turns):
            globals()[name](*arguments)
    results = {
        "initialize": {"protocolVersion": 1},
        "session/new": {"sessionId": "only"},
        "session/prompt": {"stopReason": "end_turn"},
    }
    send(id=request["id"], result=results[request["method"]])
