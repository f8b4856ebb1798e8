"""The `cvtutor` command."""

import os
import sys


def main() -> None:
    try:
        from cvtutor.cli.commands import dispatch  # here, so that an early Ctrl+C is quiet too
        from cvtutor.processes import SAFE_PATH

        os.environ.update(SAFE_PATH)
        sys.exit(dispatch())
    except KeyboardInterrupt:
        sys.exit(130)
