"""Controls have two names: ours, which bindings are saved under, and the one that the player sees."""

import pygame

from components.controls import Bindings
from systems.sdl import printed_on_key


def _constants(prefix: str) -> dict[int, str]:
    names = (name.removeprefix(prefix) for name in sorted(dir(pygame)) if name.startswith(prefix))
    return {
        getattr(pygame, prefix + name): name for name in names if name not in ("INVALID", "MAX", "UNKNOWN")
    }


KEYS = _constants("KSCAN_")
BUTTONS = _constants("CONTROLLER_BUTTON_")
AXES = _constants("CONTROLLER_AXIS_")  # each is two controls, such as LEFTX- and LEFTX+


def is_analogue(name: str) -> bool:
    return name.endswith(("+", "-"))


def key_label(bindings: Bindings, name: str) -> str:
    scancode = getattr(pygame, f"KSCAN_{name}", 0)
    printed = printed_on_key(scancode).upper() or name
    return bindings.key_labels.get(name) or bindings.key_labels.get(printed, printed)


def pad_label(bindings: Bindings, name: str, pad_name: str) -> str:
    makes = (each.labels for each in bindings.makes if any(word in pad_name.lower() for word in each.names))
    return next(makes, {}).get(name) or bindings.pad_labels.get(name, name)
