"""Run the command in the arguments, and print its seconds and peak megabytes."""

import os
import sys
import time

started = time.monotonic()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.monotonic() - started, usage.ru_maxrss / 1024)
sys.exit(os.waitstatus_to_exitcode(status))
