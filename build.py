"""`python build.py` is `planches build`."""

import sys

from planches.cli import main

if __name__ == "__main__":
    sys.exit(main(["build", *sys.argv[1:]]))
