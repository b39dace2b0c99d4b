"""The `drafthand` program, run in this process: a new Python would take most of a test's time."""

import gc
import signal
from contextlib import ExitStack, chdir, redirect_stderr, redirect_stdout
from io import StringIO
from subprocess import CompletedProcess

import pytest

from bot.cli.main import main
from tests.cli.variables import only


def run_here(arguments, folder, variables):
    out, err = StringIO(), StringIO()
    with ExitStack() as afterwards:
        afterwards.callback(signal.signal, signal.SIGTERM, signal.getsignal(signal.SIGTERM))
        afterwards.callback(gc.enable)
        afterwards.callback(gc.unfreeze)
        with (
            only(variables),
            chdir(folder),
            redirect_stdout(out),
            redirect_stderr(err),
            pytest.raises(SystemExit) as stop,
        ):
            main(arguments)
    status = stop.value.code
    if isinstance(status, str):  # as Python does with it
        print(status, file=err)
        status = 1
    return CompletedProcess(arguments, status, out.getvalue(), err.getvalue())
