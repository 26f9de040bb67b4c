"""Libraries that need care as they are imported."""

import importlib
import os
import sys


def import_lxml() -> None:
    """Mesa loads the system's libxml2, an older one. Left alone, lxml would then call half of that."""
    if sys.platform == "linux":
        usual = sys.getdlopenflags()
        sys.setdlopenflags(usual | getattr(os, "RTLD_DEEPBIND", 0))
        try:
            importlib.import_module("lxml.etree")
        finally:
            sys.setdlopenflags(usual)
