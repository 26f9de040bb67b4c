"""`python -m game` is the same as `rampage`."""

import sys

from game.cli import main

sys.exit(main())
