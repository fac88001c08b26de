"""`python -m planches`, for when the `planches` command is not on the path."""

import sys

from planches.cli import main

sys.exit(main())
