"""Runs each program named on the command line, and writes what it prints to <path>.out."""

import contextlib
import runpy
import sys
import traceback

for path in sys.argv[1:]:
    with open(f"{path}.out", "w", encoding="utf-8", newline="") as out, contextlib.redirect_stdout(out):
        try:
            runpy.run_path(path, run_name="__main__")
        except Exception:
            traceback.print_exc(file=out)
