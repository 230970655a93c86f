"""Run an unchanged program, and its child processes, with the drop-in as htmldate."""

import os
import subprocess
import sys
from pathlib import Path

_USAGE = "usage: python -m htmldate_compat (SCRIPT | -m MODULE | -c CODE) [ARGUMENT ...]"


def main() -> None:
    if sys.argv[1:2] in ([], ["-h"], ["--help"]):
        print(_USAGE, file=sys.stdout if sys.argv[1:] else sys.stderr)
        sys.exit(0 if sys.argv[1:] else 2)
    # An alias in sys.modules would be lost in spawned children; the environment is not.
    shim = str(Path(__file__).with_name("_shim"))
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (shim, os.environ.get("PYTHONPATH"))))
    command = [sys.executable, *sys.argv[1:]]
    if os.name == "nt":  # where exec would return to the shell at once
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


if __name__ == "__main__":
    main()
