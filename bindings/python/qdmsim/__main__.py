"""The `qdmsim` command."""

import signal
import sys

from ._native import _command


def main() -> int:
    """Runs the command in this process, and gives its exit status."""
    # The command handles Ctrl-C itself, and ends as a process that the signal killed.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _command(["qdmsim", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
