"""What the bundle's program runs."""

import multiprocessing
import sys

from game.cli import main

multiprocessing.freeze_support()  # medal times are worked out by a copy of this program
sys.exit(main())
