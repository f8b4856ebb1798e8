"""The `cvtutor` command."""

import sys


def main() -> None:
    try:
        from cvtutor.cli.commands import dispatch  # here, so that an early Ctrl+C is quiet too

        sys.exit(dispatch())
    except KeyboardInterrupt:
        sys.exit(130)
