"""`python -m cvtutor`"""

import sys

if not sys.flags.safe_path:
    del sys.path[0]  # the current folder, whose files must not be imported in place of libraries

from cvtutor.cli import main

main()
