"""Telling the player, once, that a default control has given way to one of their own."""

from game.desktop.stack import ScreenStack
from game.saves.profile import with_clashes_told
from game.saves.settings import Clash
from game.saves.store import Store
from game.screens.settings.actions import ACTIONS, tables_of
from systems.input.devices import Devices

WHERE = {
    "keys": "on the keyboard",
    "buttons": "on the gamepad",
    "left_keys": "on the left of a shared keyboard",
    "right_keys": "on the right of a shared keyboard",
}


def tell_of_clashes(stack: ScreenStack, store: Store) -> None:
    untold = [clash for clash in store.settings.clashes if _key(clash) not in store.profile.clashes_told]
    for setting in WHERE:
        if lines := [_in_words(clash, stack.devices) for clash in untold if clash.setting == setting]:
            stack.notices.mention(" ".join([*lines, "See OPTIONS, CONTROLS."]))
    if untold:
        store.change(with_clashes_told(map(_key, untold)))


def _key(clash: Clash) -> str:
    return f"{clash.setting} {clash.action} {clash.control}"


def _in_words(clash: Clash, devices: Devices) -> str:
    on_pad, bound = clash.setting == "buttons", tables_of(devices.bindings)[clash.setting][clash.action]
    left = f"has only {devices.label_of(bound[0], on_pad)}" if bound else "is unbound"
    kept = f"Your {ACTIONS[clash.holder]} stays on {devices.label_of(clash.control, on_pad)}"
    return f"{kept}, so {ACTIONS[clash.action]} {left} {WHERE[clash.setting]}."
