"""Runs each Python program in a fork of this process. runner.ts describes the protocol."""

import base64
import contextlib
import io
import os
import random
import resource
import signal
import sys
import traceback
import typing  # Loaded once here, and not again in each fork.

MAX_BYTES = 2 << 30


def reply(output: str, error: str) -> None:
    parts = (base64.b64encode(text.encode(errors="replace")).decode() for text in (output, error))
    print(*parts, flush=True)


def run(source: bytes, milliseconds: int) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    signal.setitimer(signal.ITIMER_REAL, milliseconds / 1000)
    random.seed(0)
    sys.stdin = io.StringIO()
    output, error = io.StringIO(), ""
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
            exec(compile(source, "program.py", "exec"), {"__name__": "__main__"})
    except BaseException:
        error = traceback.format_exc()
    signal.setitimer(signal.ITIMER_REAL, 0)
    reply(output.getvalue(), error)


for line in sys.stdin:
    limit, _, encoded = line.partition(" ")
    if os.fork() == 0:
        run(base64.b64decode(encoded), int(limit))
        os._exit(0)
    if (code := os.waitstatus_to_exitcode(os.wait()[1])) != 0:
        reply("", "timed out" if code == -signal.SIGALRM else f"ended with code {code}")
